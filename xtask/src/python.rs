//! The Python package's checks and benchmarks, each in an environment of its own.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

const PACKAGE: &str = "crates/gridwave-py";

/// Makes an environment if there is none, and returns its interpreter.
pub(crate) fn environment(shell: &Shell, folder: &Path) -> Result<PathBuf> {
    let python = folder.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    if !python.exists() {
        cmd!(shell, "python3 -m venv {folder}").run()?;
        // For dependency groups.
        cmd!(shell, "{python} -m pip install --quiet pip>=25.1").run()?;
    }
    Ok(python)
}

/// An interpreter that has one of the dependency groups, and the package as built with `options`.
fn install(shell: &Shell, group: &str, options: &[&str]) -> Result<PathBuf> {
    let python = environment(shell, &shell.current_dir().join("target/python").join(group))?;
    cmd!(
        shell,
        "{python} -m pip install --quiet --group {PACKAGE}/pyproject.toml:{group} maturin numpy"
    )
    .run()?;
    let wheels = shell.create_temp_dir()?;
    let wheels = wheels.path();
    cmd!(
        shell,
        "{python} -m maturin build {options...} --manifest-path {PACKAGE}/Cargo.toml --out {wheels}"
    )
    .run()?;
    cmd!(shell, "{python} -m pip install --quiet --force-reinstall --no-deps --no-index --find-links {wheels} gridwave").run()?;
    Ok(python)
}

pub(crate) fn check(shell: &Shell) -> Result<()> {
    // With the features of the Rust tests, the searches need not be compiled again.
    let of_bfs = ["_force", "mint", "ndarray", "serde"].map(|name| format!("gridwave-bfs/{name}"));
    let features = format!("--features=gridwave-grid/generate,{}", of_bfs.join(","));
    let python = install(shell, "check", &["--profile=dev", &features])?;
    cmd!(shell, "{python} -m ruff format --check").run()?;
    cmd!(shell, "{python} -m ruff check").run()?;
    cmd!(shell, "{python} -m mypy --strict --untyped-calls-exclude dask {PACKAGE}/python").run()?;
    cmd!(shell, "{python} -m mypy.stubtest gridwave").run()?;
    Ok(cmd!(shell, "{python} -m pytest {PACKAGE}/tests").run()?)
}

pub(crate) fn bench(shell: &Shell, arguments: &[OsString], caller: &Path) -> Result<()> {
    let (python, root) = (install(shell, "bench", &["--release"])?, shell.current_dir());
    cmd!(
        shell,
        "cargo build --release --package gridwave-benches --example one_search --example baselines"
    )
    .run()?;
    shell.change_dir(caller);
    Ok(cmd!(shell, "{python} {root}/benches/python/compare.py {root}/target/release/examples/one_search {arguments...}").run()?)
}
