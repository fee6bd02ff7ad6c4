//! The npm package and the page.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Cmd, Shell, cmd};

use crate::{cross, tools};

const PACKAGE: &str = "crates/gridwave-wasm";
const TARGET: &str = "wasm32-unknown-unknown";
const TARBALL: &str = concat!("target/web/gridwave-", env!("CARGO_PKG_VERSION"), ".tgz");
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

/// Inlining less than usual takes a fifth off the download, and little off the speed.
const FLAGS: [&str; 5] = [
    "-Ctarget-feature=+simd128",
    "-Cllvm-args=-inline-threshold=40",
    "-Cllvm-args=-inlinehint-threshold=70",
    "-Cno-vectorize-slp",
    "-Cllvm-args=-unroll-runtime=false",
];

/// What to do after the build.
#[derive(clap::Args)]
pub(crate) struct Options {
    /// Lint the TypeScript; test the packed package outside the checkout, and the page in Chromium
    #[arg(long)]
    test: bool,
    /// Serve the page on this computer, and open it
    #[arg(long)]
    serve: bool,
}

pub(crate) fn run(shell: &Shell, options: &Options) -> Result<()> {
    build(shell)?;
    println!("The page is target/web/index.html, and the package is {TARBALL}.");
    if options.test {
        test(shell)?;
    }
    if options.serve {
        script(shell, "serve").run()?;
    }
    Ok(())
}

pub(crate) fn bench(shell: &Shell, arguments: &[OsString], caller: &Path) -> Result<()> {
    build(shell)?;
    let outside = shell.create_temp_dir()?;
    let scripts = install_package(shell, outside.path())?;
    shell.change_dir(caller);
    Ok(cmd!(shell, "node {scripts}/bench/main.js {arguments...}").run()?)
}

/// One of the scripts in `package.json`.
fn script<'a>(shell: &'a Shell, name: &str) -> Cmd<'a> {
    cmd!(shell, "{NPM} --prefix {PACKAGE} run --silent {name} --")
}

fn install_tools(shell: &Shell) -> Result<()> {
    tools::require(shell, NPM, "Node.js, of which version 20.19 or later is needed")?;
    let _guard = shell.push_dir(PACKAGE);
    Ok(cmd!(shell, "{NPM} install --no-save --prefer-offline --no-audit --no-fund").run()?)
}

fn build(shell: &Shell) -> Result<()> {
    install_tools(shell)?;
    cross::cargo(shell, "build", TARGET)?
        .args(["--package", "gridwave-wasm", "--package", "gridwave-wasm-maps", "--profile", "web"])
        .env("RUSTFLAGS", FLAGS.join(" "))
        .run()?;
    let dist = format!("{PACKAGE}/dist");
    for folder in ["target/web", "target/js", &dist] {
        shell.remove_path(folder)?;
    }
    let modules = ["gridwave_wasm", "gridwave_wasm_maps"]
        .map(|name| format!("target/cross/{TARGET}/web/{name}.wasm"));
    cmd!(shell, "cargo run --locked --package gridwave-bindgen -- {modules...} target/js {dist}")
        .run()?;
    script(shell, "build").run()?;
    let _guard = shell.push_dir(PACKAGE);
    Ok(cmd!(shell, "{NPM} pack --silent --pack-destination ../../target/web").run()?)
}

/// Installs the packed package in `folder`, beside the compiled tests and benchmarks, and returns
/// where those are.
fn install_package(shell: &Shell, folder: &Path) -> Result<PathBuf> {
    let root = shell.current_dir();
    let scripts = folder.join("scripts");
    script(shell, "build:scripts").arg("--outDir").arg(&scripts).run()?;
    shell.write_file(folder.join("package.json"), r#"{ "type": "module" }"#)?;
    let _guard = shell.push_dir(folder);
    // Given a folder, npm links to it.
    let tools = ["easystarjs", "esbuild", "pathfinding", "playwright-core", "vite"]
        .map(|name| root.join(PACKAGE).join("node_modules").join(name));
    cmd!(shell, "{NPM} install --silent --offline --ignore-scripts {root}/{TARBALL} {tools...}")
        .run()?;
    Ok(scripts)
}

fn test(shell: &Shell) -> Result<()> {
    script(shell, "lint").run()?;
    cmd!(shell, "cargo clippy --locked --package gridwave-bindgen -- -D warnings").run()?;
    let outside = shell.create_temp_dir()?;
    let scripts = install_package(shell, outside.path())?;
    let answers =
        cmd!(shell, "cargo run --locked --package gridwave-wasm --example answers").read()?;
    shell.write_file(outside.path().join("answers.json"), answers)?;
    let mut tests = shell.read_dir(scripts.join("tests"))?;
    tests.retain(|path| path.to_string_lossy().ends_with(".test.js"));

    let root = shell.current_dir();
    let _guard = shell.push_dir(outside.path());
    Ok(cmd!(shell, "node --expose-gc --test --test-reporter=spec {tests...}")
        .env("GRIDWAVE_ROOT", root)
        .run()?)
}
