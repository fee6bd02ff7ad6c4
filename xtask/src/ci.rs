use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{python, snapshots};

pub(crate) fn run(shell: &Shell) -> Result<()> {
    snapshots::require_none_pending(shell)?;
    shell.set_var("INSTA_UPDATE", "no");
    cmd!(shell, "cargo fmt --all --check").run()?;
    // Only the npm package needs the generator's many dependencies, so its tests lint it.
    let members = ["--workspace", "--exclude=gridwave-bindgen"];
    cmd!(shell, "cargo clippy --locked {members...} --all-targets --all-features -- -D warnings")
        .run()?;
    for name in ["grid", "bfs", "io", "problems"] {
        cmd!(shell, "cargo clippy --package gridwave-{name} --no-default-features -- -D warnings")
            .run()?;
    }
    cmd!(shell, "cargo doc --no-deps --all-features").env("RUSTDOCFLAGS", "-D warnings").run()?;
    cmd!(shell, "cargo test --workspace --all-features").args(untested()).run()?;
    python::check(shell)
}

/// The arguments that leave out the members with no Rust tests, which would be built for nothing.
pub(crate) fn untested() -> [String; 6] {
    ["py", "wasm", "wasm-maps", "bindgen", "benches", "criterion"]
        .map(|name| format!("--exclude=gridwave-{name}"))
}
