//! Programs that a chore needs.

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

/// Fails, saying where to get `program`, unless it runs.
pub(crate) fn require(shell: &Shell, program: &str, source: &str) -> Result<()> {
    let version = cmd!(shell, "{program} --version").ignore_stderr().read();
    ensure!(version.is_ok(), "`{program}` is missing; it comes with {source}");
    Ok(())
}
