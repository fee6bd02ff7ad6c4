//! The `gridwave` command, as a user runs it.

mod bad_input;
mod files;
mod jobs;
mod judges;
mod options;
mod promise;
mod reading;

fn gridwave(arguments: &str) -> std::process::Command {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_gridwave"));
    command.args(arguments.split_whitespace());
    command
}

/// What a command prints, and then what it says on standard error.
fn transcript(arguments: &str, input: &str) -> String {
    let (_, output) =
        insta_cmd::Spawn::spawn_with_info(&mut gridwave(arguments), Some(input.into()));
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}
