//! Whole processes: their output, and their peak memory.

use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use nix::sys::resource::{UsageWho, getrusage};
use xshell::{Shell, cmd};

const METER: &str = "--meter";

/// A program, its arguments, and the file that it reads as standard input.
pub(crate) struct Run {
    words: Vec<OsString>,
    input: PathBuf,
}

impl Run {
    pub(crate) fn new(program: &Path, arguments: &[&str], input: &Path) -> Self {
        let words = std::iter::once(program.into()).chain(arguments.iter().map(OsString::from));
        Self { words: words.collect(), input: input.into() }
    }

    pub(crate) fn output(&self) -> Result<String> {
        self.output_of(Command::new(&self.words[0]).args(&self.words[1..]))
    }

    /// A child's peak includes its parent's, so a fresh copy of this program starts it.
    pub(crate) fn peak_bytes(&self) -> Result<usize> {
        Ok(self
            .output_of(Command::new(std::env::current_exe()?).arg(METER).args(&self.words))?
            .trim()
            .parse()?)
    }

    fn output_of(&self, command: &mut Command) -> Result<String> {
        let output = command.stdin(File::open(&self.input)?).stderr(Stdio::inherit()).output()?;
        ensure!(output.status.success(), "{:?} failed", self.words);
        Ok(String::from_utf8(output.stdout)?)
    }
}

pub(crate) fn is_meter() -> bool {
    std::env::args_os().nth(1).is_some_and(|first| first == METER)
}

/// Runs the command in this program's arguments, and prints its peak in bytes.
pub(crate) fn meter() -> Result<()> {
    let words: Vec<_> = std::env::args_os().skip(2).collect();
    ensure!(Command::new(&words[0]).args(&words[1..]).stdout(Stdio::null()).status()?.success());
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    println!("{}", getrusage(UsageWho::RUSAGE_CHILDREN)?.max_rss() * unit);
    Ok(())
}

/// Builds the `gridwave` command.
pub(crate) fn gridwave() -> Result<PathBuf> {
    let shell = Shell::new()?;
    cmd!(shell, "cargo build --release --package gridwave-cli").run()?;
    Ok(std::env::current_exe()?.with_file_name("gridwave"))
}

pub(crate) fn mebibytes(bytes: usize) -> String {
    format!("peak {:.1} MiB", bytes as f64 / f64::from(1 << 20))
}
