use std::io::{self, Write};

use anyhow::Result;
use clap::CommandFactory;

use super::Outcome;

/// A script that completes gridwave's commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(gridwave completions bash)")]
pub(crate) struct Completions {
    shell: clap_complete::Shell,
}

impl Completions {
    pub(super) fn run(self) -> Result<Outcome> {
        // The generator panics if a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(
            self.shell,
            &mut crate::Arguments::command(),
            "gridwave",
            &mut script,
        );
        io::stdout().write_all(&script)?;
        Ok(Outcome::Yes)
    }
}
