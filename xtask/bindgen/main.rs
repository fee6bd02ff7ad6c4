//! Turns the two compiled modules into the npm package's WebAssembly files and their scripts.

mod panics;
mod split;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use walrus::{Module, RawCustomSection};
use wasm_bindgen_cli_support::Bindgen;

/// The exports that `init` loads: grids, tile maps, their edits, distances and paths.
const CORE: &str = "memory search_new grid_distances grid_path \
    grid_new grid_with_moves grid_with_wrap grid_with_costs grid_with_agent grid_copy \
    grid_rows grid_cols grid_unit grid_parts grid_from_cells grid_is_open grid_cost grid_to_array \
    grid_set_open grid_set_cost tilemap_new tilemap_tile tilemap_to_array tilemap_set_tile \
    mover_new mover_grid mover_prepare mover_follow \
    __wbg_search_free __wbg_grid_free __wbg_tilemap_free __wbg_mover_free";

/// Lets `init.ts` put the extras behind the exports that wasm-bindgen's script calls.
const HOOK: &str = "export function useExports(exports) { wasm = exports; }";

fn main() -> Result<()> {
    let arguments = Vec::from_iter(std::env::args_os().skip(1).map(PathBuf::from));
    let [searches, maps, scripts, dist] = &arguments[..] else {
        bail!("usage: gridwave-bindgen SEARCHES MAPS SCRIPTS DIST")
    };
    let (searches, maps) =
        (bind(searches, scripts, "native")?, bind(maps, scripts, "native_maps")?);
    writeln!(fs::OpenOptions::new().append(true).open(scripts.join("native.js"))?, "{HOOK}")?;

    // wasm-bindgen's own names have two underscores, and those that free a class `wbg` too.
    let is_core = |name: &str| {
        name.starts_with("__") && !name.starts_with("__wbg_")
            || CORE.split(' ').any(|core| core == name)
    };
    let [core, extras] = split::split(&searches, is_core)?;
    let mut whole = Module::from_buffer(&searches)?;
    whole.customs.add(RawCustomSection { name: "maps".into(), data: maps.clone() });
    fs::create_dir_all(dist)?;
    for (name, module) in
        [("gridwave", whole.emit_wasm()), ("search", core), ("extras", extras), ("maps", maps)]
    {
        fs::write(dist.join(name).with_extension("wasm"), module)?;
    }
    Ok(())
}

/// Writes the script `NAME.js`, and gives the module that goes with it.
fn bind(module: &Path, folder: &Path, name: &str) -> Result<Vec<u8>> {
    let mut bound = Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate_output()?;
    fs::create_dir_all(folder)?;
    fs::write(folder.join(name).with_extension("js"), bound.js())?;
    let module = bound.wasm_mut();
    panics::trap_at_once(module);
    walrus::passes::gc::run(module);
    Ok(module.emit_wasm())
}
