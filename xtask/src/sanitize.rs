use anyhow::Result;
use xshell::{Shell, cmd};

/// Valgrind would hide AVX-512, and so never run that back end.
pub(crate) fn run(shell: &Shell) -> Result<()> {
    // Naming the target keeps the sanitizer out of build scripts and macros.
    let host = cmd!(shell, "rustc --print host-tuple").read()?;
    let test = cmd!(
        shell,
        "cargo test --package gridwave-bfs --tests --target {host} --target-dir target/sanitize"
    );
    // A test asks for more memory than there is, and expects an error.
    let test = test.env("ASAN_OPTIONS", "allocator_may_return_null=1");
    Ok(test.env("RUSTC_BOOTSTRAP", "1").env("RUSTFLAGS", "-Zsanitizer=address").run()?)
}
