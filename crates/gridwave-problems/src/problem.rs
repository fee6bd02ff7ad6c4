use std::io::{BufRead, Write};

use crate::Error;
use crate::board::Board;
use crate::format::Format;
use crate::input::Input;

/// One problem of an online judge.
#[derive(Debug)]
pub struct Problem {
    /// Its own, then its aliases.
    pub(crate) names: &'static [&'static str],
    pub(crate) rule: &'static str,
    pub(crate) format: Format,
    /// One case's output, without the last newline.
    pub(crate) answer: fn(&Board) -> Result<String, gridwave_bfs::Error>,
}

impl Problem {
    /// The judge and its number or name there, such as `boj-5427`.
    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    /// The same problem's names on other judges.
    pub fn aliases(&self) -> &'static [&'static str] {
        &self.names[1..]
    }

    /// What it asks, in one line.
    pub fn rule(&self) -> &'static str {
        self.rule
    }

    /// Reads the judge's input and writes its output, a case at a time.
    pub fn solve(&self, mut input: impl BufRead, mut output: impl Write) -> Result<(), Error> {
        self.format.read(&mut Input::new(&mut input), &mut |board, input| {
            let answer = (self.answer)(board).map_err(|error| input.error(error))?;
            Ok(writeln!(output, "{answer}")?)
        })
    }
}
