use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

/// What libFuzzer needs to see which branches an input takes.
const COVERAGE: &str = "--cfg fuzzing -C debug-assertions -C passes=sancov-module \
    -C llvm-args=-sanitizer-coverage-level=4 -C llvm-args=-sanitizer-coverage-inline-8bit-counters \
    -C llvm-args=-sanitizer-coverage-pc-table -C llvm-args=-sanitizer-coverage-trace-compares";

/// Fuzzes each folder of `fuzz/seeds`, or those named. What it learns and finds goes to `target/fuzz`.
pub(crate) fn run(shell: &Shell, targets: &[String], seconds: u32) -> Result<()> {
    let (host, work) =
        (cmd!(shell, "rustc --print host-tuple").read()?, shell.current_dir().join("target/fuzz"));
    cmd!(
        shell,
        "cargo build --release --package gridwave-fuzz --target {host} --target-dir {work}"
    )
    .env("RUSTFLAGS", COVERAGE)
    .run()?;

    let mut folders = shell.read_dir("fuzz/seeds")?;
    folders.retain(|folder| {
        targets.is_empty() || targets.iter().any(|target| folder.ends_with(target))
    });
    ensure!(folders.len() >= targets.len(), "a target is the name of a folder in fuzz/seeds");
    for seeds in folders {
        let (name, seconds) = (seeds.file_name().unwrap_or_default(), seconds.to_string());
        let corpus = shell.create_dir(work.join("corpus").join(name))?;
        // A ROS map's picture is looked for from here.
        let _guard = shell.push_dir(&seeds);
        let limits = [
            "-max_len=2048",
            "-timeout=5",
            "-malloc_limit_mb=256",
            "-verbosity=0",
            "-print_final_stats=1",
        ];
        cmd!(shell, "{work}/{host}/release/gridwave-fuzz {limits...} -max_total_time={seconds} -artifact_prefix={work}/ {corpus} {seeds}")
            .env("FUZZ_TARGET", name)
            .run()?;
    }
    Ok(())
}
