use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{python, snapshots};

pub(crate) fn run(shell: &Shell) -> Result<()> {
    snapshots::require_none_pending(shell)?;
    prepare(shell);
    cmd!(shell, "cargo fmt --all --check").run()?;
    // Only the npm package needs the generator's many dependencies, so its tests lint it.
    let members = ["--workspace", "--exclude=gridwave-bindgen"];
    cmd!(shell, "cargo clippy --locked {members...} --all-targets --all-features -- -D warnings")
        .run()?;
    // None of the first three turns on a feature of another, so one run checks them all bare.
    for names in [&["grid", "bfs", "io"][..], &["problems"]] {
        let packages = names.iter().map(|name| format!("--package=gridwave-{name}"));
        cmd!(shell, "cargo clippy {packages...} --no-default-features -- -D warnings").run()?;
    }
    cmd!(shell, "cargo doc --no-deps --all-features").env("RUSTDOCFLAGS", "-D warnings").run()?;
    cmd!(shell, "cargo test --workspace --all-features").args(untested()).run()?;
    python::check(shell)
}

/// Keeps a build for tests short, and lets no snapshot be written.
pub(crate) fn prepare(shell: &Shell) {
    shell.set_var("CARGO_INCREMENTAL", "0");
    shell.set_var("CARGO_PROFILE_DEV_DEBUG", "false");
    shell.set_var("INSTA_UPDATE", "no");
}

/// The arguments that leave out the members with no Rust tests, which would be built for nothing.
/// The Python package stays: it builds nothing, and its wheel then finds the features that it needs.
pub(crate) fn untested() -> [String; 5] {
    ["wasm", "wasm-maps", "bindgen", "benches", "criterion"]
        .map(|name| format!("--exclude=gridwave-{name}"))
}
