use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{python, snapshots};

pub(crate) fn run(shell: &Shell) -> Result<()> {
    snapshots::require_none_pending(shell)?;
    shell.set_var("INSTA_UPDATE", "no");
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo clippy --locked --workspace --all-targets --all-features -- -D warnings")
        .run()?;
    for name in ["grid", "bfs", "io", "problems"] {
        cmd!(shell, "cargo clippy --package gridwave-{name} --no-default-features -- -D warnings")
            .run()?;
    }
    cmd!(shell, "cargo doc --no-deps --all-features").env("RUSTDOCFLAGS", "-D warnings").run()?;
    cmd!(
        shell,
        "cargo test --workspace --exclude gridwave-py --exclude gridwave-benches --all-features"
    )
    .run()?;
    python::check(shell)
}
