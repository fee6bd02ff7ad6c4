//! Builds what would be published, and tries it outside the checkout. Nothing is published.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::python;

/// The libraries, and then the command.
const CRATES: [&str; 6] = [
    "gridwave-grid",
    "gridwave-bfs",
    "gridwave-fleet",
    "gridwave-io",
    "gridwave-problems",
    "gridwave-cli",
];

pub(crate) fn run(shell: &Shell) -> Result<()> {
    let (root, outside) = (shell.current_dir(), shell.create_temp_dir()?);
    let (outside, dist) = (outside.path(), root.join("target/dist"));
    shell.remove_path(&dist)?;
    // Alone, a library gets no feature that another member asks for.
    for name in &CRATES[..5] {
        for features in ["--no-default-features", "--all-features"] {
            cmd!(shell, "cargo test --quiet --package {name} {features}").run()?;
        }
    }
    let packages = CRATES.map(|name| format!("--package={name}"));
    cmd!(shell, "cargo package --locked {packages...}").run()?;
    let python = python::environment(shell, &outside.join("venv"))?;
    cmd!(shell, "{python} -m pip install --quiet maturin numpy").run()?;
    cmd!(shell, "{python} -m maturin build --release --manifest-path crates/gridwave-py/Cargo.toml --out {dist}").run()?;
    cmd!(
        shell,
        "{python} -m maturin sdist --manifest-path crates/gridwave-py/Cargo.toml --out {dist}"
    )
    .run()?;

    // These only show that a build works, so they are quick ones that share their dependencies.
    shell.change_dir(outside);
    shell.set_var("CARGO_TARGET_DIR", outside.join("target"));
    shell.set_var("CARGO_PROFILE_DEV_OPT_LEVEL", "0");
    shell.set_var("MATURIN_PEP517_ARGS", "--profile dev");
    let url = format!("file://{}", root.display());
    try_command(shell, &root, &from_packages(shell, &root)?)?;
    try_command(shell, &root, &["--locked", "--git", &url, "gridwave-cli"].map(String::from))?;

    let built = |extension: &str| -> Result<PathBuf> {
        shell
            .read_dir(&dist)?
            .into_iter()
            .find(|path| path.to_string_lossy().ends_with(extension))
            .context("nothing was built")
    };
    for source in [
        built(".whl")?,
        built(".tar.gz")?,
        format!("git+{url}#subdirectory=crates/gridwave-py").into(),
    ] {
        cmd!(shell, "{python} -m pip install --quiet --force-reinstall --no-deps {source}")
            .run()?;
        let script = "import gridwave; assert gridwave.Grid([[1, 1]]).distances((0, 0))[0, 1] == 1";
        cmd!(shell, "{python} -c {script}").run()?;
    }
    println!("The crates are in target/package, and the wheel and sdist in target/dist.");
    Ok(())
}

/// Unpacks the crates, and returns the arguments that install from them alone.
fn from_packages(shell: &Shell, root: &Path) -> Result<Vec<String>> {
    let mut arguments = Vec::new();
    for name in CRATES {
        let package = format!("{name}-{}", env!("CARGO_PKG_VERSION"));
        cmd!(shell, "tar -xzf {root}/target/package/{package}.crate").run()?;
        let folder = shell.current_dir().join(package).display().to_string();
        arguments.extend(match name {
            "gridwave-cli" => ["--path".into(), folder],
            _ => ["--config".into(), format!("patch.crates-io.{name}.path={folder:?}")],
        });
    }
    Ok(arguments)
}

fn try_command(shell: &Shell, root: &Path, source: &[String]) -> Result<()> {
    let home = shell.current_dir().join("installed");
    cmd!(shell, "cargo install --quiet --debug --force --root {home} {source...}").run()?;
    let answer =
        cmd!(shell, "{home}/bin/gridwave escape {root}/maps/office.txt --summary").read()?;
    ensure!(answer.starts_with("Out in"), "the installed command said {answer:?}");
    Ok(())
}
