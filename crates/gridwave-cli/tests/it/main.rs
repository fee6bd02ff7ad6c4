//! The `gridwave` command, as a user runs it.

mod bad_input;
mod combinations;
mod costs;
mod evacuation;
mod files;
mod fleets;
mod jobs;
mod judges;
mod options;
mod promise;
mod rasters;
mod reading;
mod steps;
mod terrain;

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

/// What a command prints with `--json`.
fn answer(arguments: &str, input: &str) -> serde_json::Value {
    let mut command = gridwave(&format!("{arguments} --json"));
    let (_, output) = insta_cmd::Spawn::spawn_with_info(&mut command, Some(input.into()));
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{arguments}: {output:?}"))
}

/// Asserts that a command exits with 2, and says why.
fn refuses(arguments: &str, input: &str, reason: &str) {
    let (_, output) =
        insta_cmd::Spawn::spawn_with_info(&mut gridwave(arguments), Some(input.into()));
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(2) && message.contains(reason), "{arguments}: {message}");
}
