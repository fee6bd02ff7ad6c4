use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{python, snapshots};

pub(crate) fn run(shell: &Shell) -> Result<()> {
    snapshots::require_none_pending(shell)?;
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo clippy --locked --workspace --all-targets --all-features -- -D warnings")
        .run()?;
    cmd!(shell, "cargo test --locked --workspace --exclude gridwave-py --all-features")
        .env("INSTA_UPDATE", "no")
        .run()?;
    python::check(shell)
}
