//! Writes `NAME.js` and `NAME_bg.wasm` for a compiled module.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [module, folder, name] = &arguments[..] else {
        bail!("usage: gridwave-bindgen MODULE FOLDER NAME")
    };
    Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)
}
