//! Compares the libraries' API with that of the release.

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

/// The commit whose API must keep working.
const RELEASE: &str = "70b4089";
/// The checker reads rustdoc's JSON, so a new compiler may need a newer one.
const CHECKER: &str = "0.51.0";

pub(crate) fn run(shell: &Shell) -> Result<()> {
    let has_release = cmd!(shell, "git cat-file -e {RELEASE}").quiet().run().is_ok();
    ensure!(has_release, "commit {RELEASE} is missing; fetch it with `git fetch --unshallow`");
    let version = cmd!(shell, "cargo semver-checks --version").ignore_stderr().read();
    if !version.is_ok_and(|version| version.ends_with(CHECKER)) {
        // Optimising it takes far longer than running it.
        let unoptimised = ["--debug", "--config", r#"profile.dev.package."*".opt-level=0"#];
        cmd!(shell, "cargo install --locked {unoptimised...} cargo-semver-checks@{CHECKER}")
            .env("CARGO_PROFILE_DEV_DEBUG", "false")
            .run()?;
    }
    let packages =
        ["grid", "bfs", "io", "problems"].map(|name| format!("--package=gridwave-{name}"));
    // Otherwise both versions of every library would build their own dependencies.
    shell.set_var("CARGO_BUILD_BUILD_DIR", shell.current_dir().join("target/semver-checks/build"));
    // Before version 1, a new minor version may break its users. Here none may.
    Ok(cmd!(
        shell,
        "cargo semver-checks --baseline-rev {RELEASE} --release-type minor {packages...}"
    )
    .run()?)
}
