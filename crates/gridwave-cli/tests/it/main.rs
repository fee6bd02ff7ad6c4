//! The `gridwave` command, as a user runs it.

mod bad_input;
mod files;
mod jobs;
mod judges;
mod options;
mod promise;

fn gridwave(arguments: &str) -> std::process::Command {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_gridwave"));
    command.args(arguments.split_whitespace());
    command
}
