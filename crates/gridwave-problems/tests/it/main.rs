//! The tests of `gridwave-problems`.

mod input;
mod samples;
mod simulation;

/// The output, or the error's message.
fn solve(name: &str, input: &str) -> String {
    let mut output = Vec::new();
    match gridwave_problems::find(name).unwrap().solve(input.as_bytes(), &mut output) {
        Ok(()) => String::from_utf8(output).unwrap(),
        Err(error) => error.to_string(),
    }
}
