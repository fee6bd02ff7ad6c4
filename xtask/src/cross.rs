//! Compilers for other targets.

use std::path::PathBuf;

use anyhow::{Result, bail};
use xshell::{Cmd, Shell, cmd};

/// The oldest Rust that the crates support, which conda-forge has for every target used here.
const CONDA_RUST: &str = "1.94.0";

/// Runs a cargo command for `target`, with its files in `target/cross`.
pub(crate) fn cargo<'a>(shell: &'a Shell, command: &str, target: &str) -> Result<Cmd<'a>> {
    let rustc = compiler(shell, target)?;
    let cargo = cmd!(shell, "cargo {command} --locked --target {target} --target-dir target/cross");
    Ok(cargo.env("RUSTC", rustc))
}

/// A compiler that has `target`: the usual one, through rustup, or else conda-forge's.
fn compiler(shell: &Shell, target: &str) -> Result<PathBuf> {
    let has_target = |rustc: &PathBuf| {
        let folder = cmd!(shell, "{rustc} --print target-libdir --target {target}").read();
        folder.is_ok_and(|folder| shell.path_exists(folder))
    };
    let usual = PathBuf::from("rustc");
    let prefix = shell.current_dir().join("target/toolchain");
    let conda = prefix.join("bin/rustc");
    if let Some(found) = [&usual, &conda].into_iter().find(|rustc| has_target(rustc)) {
        return Ok(found.clone());
    }
    if cmd!(shell, "rustup target add {target}").run().is_ok() && has_target(&usual) {
        return Ok(usual);
    }
    let verb = if conda.exists() { "install" } else { "create" };
    let install = cmd!(
        shell,
        "micromamba {verb} --yes --quiet --prefix {prefix} --channel conda-forge rust={CONDA_RUST} rust-std-{target}={CONDA_RUST}"
    );
    if install.run().is_ok() && has_target(&conda) {
        return Ok(conda);
    }
    bail!("Rust's {target} target is missing; add it with `rustup target add {target}`")
}
