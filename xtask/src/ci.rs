use anyhow::Result;
use xshell::{Shell, cmd};

use crate::snapshots;

pub(crate) fn run(shell: &Shell) -> Result<()> {
    snapshots::require_none_pending(shell)?;
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo clippy --locked --workspace --all-targets --all-features -- -D warnings")
        .run()?;
    cmd!(shell, "cargo test --locked --workspace --all-features")
        .env("INSTA_UPDATE", "no")
        .run()?;
    Ok(())
}
