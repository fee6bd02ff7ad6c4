//! Runs the kernels' tests where an ordinary run cannot look.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{ci, cross, tools};

const TESTS: [&str; 4] = ["--package", "gridwave-bfs", "--test", "it"];

/// Looks for reads and writes out of bounds, on every back end that the processor has.
pub(crate) fn sanitize(shell: &Shell) -> Result<()> {
    prepare(shell, 25);
    // Naming the target keeps the sanitizer out of build scripts and macros.
    let host = cmd!(shell, "rustc --print host-tuple").read()?;
    let test = cross::cargo(shell, "test", &host)?.args(TESTS);
    // A test asks for more memory than there is, and expects an error.
    let test = test.env("ASAN_OPTIONS", "allocator_may_return_null=1");
    Ok(test.env("RUSTC_BOOTSTRAP", "1").env("RUSTFLAGS", "-Zsanitizer=address").run()?)
}

/// The emulator shows that the answers are right with NEON. It says nothing of speed.
pub(crate) fn on_arm(shell: &Shell) -> Result<()> {
    tools::require(shell, "qemu-aarch64", "Debian's qemu-user")?;
    tools::require(shell, "aarch64-linux-gnu-gcc", "Debian's gcc-aarch64-linux-gnu")?;
    prepare(shell, 10);
    let test = cross::cargo(shell, "test", "aarch64-unknown-linux-gnu")?
        .args(TESTS)
        .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc")
        .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER", "qemu-aarch64")
        .env("QEMU_LD_PREFIX", "/usr/aarch64-linux-gnu");
    Ok(test.run()?)
}

/// Keeps the build short, and tries `percent` of the random cases unless the caller has chosen.
fn prepare(shell: &Shell, percent: u32) {
    ci::prepare(shell);
    if shell.var_os("GRIDWAVE_PERCENT").is_none() {
        shell.set_var("GRIDWAVE_PERCENT", percent.to_string());
    }
}
