use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::ci;

pub(crate) fn review(shell: &Shell) -> Result<()> {
    if cmd!(shell, "cargo insta --version").quiet().ignore_stderr().read().is_err() {
        cmd!(shell, "cargo install --locked cargo-insta").run()?;
    }
    Ok(cmd!(shell, "cargo insta test --workspace --all-features --review")
        .args(ci::untested())
        .run()?)
}

pub(crate) fn require_none_pending(shell: &Shell) -> Result<()> {
    let pending =
        [pending(shell, Path::new("crates"))?, pending(shell, Path::new("xtask"))?].concat();
    ensure!(
        pending.is_empty(),
        "snapshots await review; run `cargo xtask snapshots`: {pending:#?}"
    );
    Ok(())
}

fn pending(shell: &Shell, folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for path in shell.read_dir(folder)? {
        let name = path.to_string_lossy();
        if name.ends_with(".snap.new") || name.ends_with(".pending-snap") {
            found.push(path);
        } else if path.is_dir() && !path.ends_with("node_modules") {
            found.extend(pending(shell, &path)?);
        }
    }
    Ok(found)
}
