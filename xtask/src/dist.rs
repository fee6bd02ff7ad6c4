//! Builds what would be published, and tries it outside the checkout. Nothing is published.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::{ci, python};

const BARE: &str = "--no-default-features";
const FULL: &str = "--all-features";

/// Each crate, and the features that it is tested with.
const CRATES: [(&str, &[&str]); 6] = [
    ("gridwave-grid", &[BARE, FULL]),
    ("gridwave-bfs", &[BARE, FULL]),
    ("gridwave-fleet", &[FULL]),
    ("gridwave-io", &[BARE, FULL]),
    ("gridwave-problems", &[FULL]),
    ("gridwave-cli", &[FULL]),
];

/// Searches, and reads a raster with the part that is written in C.
const SCRIPT: &str = "import sys, gridwave
assert gridwave.Grid([[1, 1]]).distances((0, 0))[0, 1] == 1
gridwave.read(sys.argv[1])";

pub(crate) fn run(shell: &Shell) -> Result<()> {
    let (root, outside) = (shell.current_dir(), shell.create_temp_dir()?);
    let outside = outside.path();
    let python = python::environment(shell, &outside.join("venv"))?;
    let packages = CRATES.map(|(name, _)| format!("--package={name}"));
    // The tests below build them.
    cmd!(shell, "cargo package --locked --no-verify {packages...}").run()?;
    let [wheel, sdist] = build_for_python(shell, &python)?;

    // These builds only show that a package is whole, so they are not optimised, and share their
    // dependencies. `cargo xtask ci` tries all of the random cases.
    ci::prepare(shell);
    shell.change_dir(outside);
    shell.set_var("CARGO_TARGET_DIR", outside.join("target"));
    shell.set_var("CARGO_PROFILE_DEV_LTO", "off");
    shell.set_var("RUSTFLAGS", "-Copt-level=0");
    shell.set_var("MATURIN_PEP517_ARGS", "--profile dev");
    shell.set_var("GRIDWAVE_PERCENT", "1");

    let url = format!("file://{}", root.display());
    let raster = root.join("crates/gridwave-io/tests/rasters/zstd.tif");
    let install = ["-m", "pip", "install", "--quiet"];
    // With nothing on the path, there is no Rust.
    let nothing = shell.create_dir("nothing")?;
    cmd!(shell, "{python} {install...} --only-binary=:all: {wheel}").env("PATH", nothing).run()?;
    cmd!(shell, "{python} -c {SCRIPT} {raster}").run()?;
    for source in [sdist, format!("git+{url}#subdirectory=crates/gridwave-py").into()] {
        cmd!(shell, "{python} {install...} --force-reinstall --no-deps {source}").run()?;
        cmd!(shell, "{python} -c {SCRIPT} {raster}").run()?;
    }

    test_crates(shell, &root)?;
    try_command(shell, &root, &["--path", &format!("crates/{}", folder("gridwave-cli"))])?;
    try_command(shell, &root, &["--git", &url, "gridwave-cli"])?;
    println!("The crates are in target/package, and the wheel and sdist in target/dist.");
    Ok(())
}

/// The wheel and the sdist.
fn build_for_python(shell: &Shell, python: &Path) -> Result<[PathBuf; 2]> {
    let dist = shell.current_dir().join("target/dist");
    shell.remove_path(&dist)?;
    cmd!(shell, "{python} -m pip install --quiet maturin[zig]").run()?;
    let package = ["--manifest-path=crates/gridwave-py/Cargo.toml", "--out=target/dist"];
    // Zig links against an old C library, so that the wheel runs on other systems than this one.
    // maturin then checks that it does.
    let manylinux = ["--zig", "--compatibility=manylinux2014"];
    let portable = if cfg!(target_os = "linux") { &manylinux[..] } else { &[] };
    cmd!(shell, "{python} -m maturin build --release --locked {portable...} {package...}")
        .env("CARGO_ZIGBUILD_PYTHON_PATH", python)
        .run()?;
    cmd!(shell, "{python} -m maturin sdist {package...}").run()?;
    let built = |extension: &str| -> Result<PathBuf> {
        let mut files = shell.read_dir(&dist)?.into_iter();
        files.find(|path| path.to_string_lossy().ends_with(extension)).context("nothing was built")
    };
    Ok([built(".whl")?, built(".tar.gz")?])
}

fn folder(name: &str) -> String {
    format!("{name}-{}", env!("CARGO_PKG_VERSION"))
}

/// Unpacks the crates into a workspace in which they stand in for the registry's, and tests them.
fn test_crates(shell: &Shell, root: &Path) -> Result<()> {
    let _inside = shell.push_dir(shell.create_dir("crates")?);
    let mut manifest =
        "[workspace]\nresolver = '3'\nmembers = ['gridwave-*']\n[patch.crates-io]\n".to_owned();
    for (name, _) in CRATES {
        let folder = folder(name);
        cmd!(shell, "tar -xzf {root}/target/package/{folder}.crate").run()?;
        manifest += &format!("{name}.path = '{folder}'\n");
    }
    shell.write_file("Cargo.toml", manifest)?;
    shell.copy_file(root.join("Cargo.lock"), "Cargo.lock")?;
    // Alone, a crate gets no feature that another member asks for.
    for (name, sets) in CRATES {
        // The judges' largest inputs would take longer than optimising does.
        let flags = format!("-Copt-level={}", u8::from(name == "gridwave-problems"));
        for features in sets {
            cmd!(shell, "cargo test --quiet --package {name} {features}")
                .env("RUSTFLAGS", &flags)
                .run()?;
        }
    }
    Ok(())
}

fn try_command(shell: &Shell, root: &Path, source: &[&str]) -> Result<()> {
    let home = shell.current_dir().join("installed");
    cmd!(shell, "cargo install --quiet --locked --debug --force --root {home} {source...}")
        .run()?;
    let answer =
        cmd!(shell, "{home}/bin/gridwave escape {root}/maps/office.txt --summary").read()?;
    ensure!(answer.starts_with("Out in"), "the installed command said {answer:?}");
    Ok(())
}
