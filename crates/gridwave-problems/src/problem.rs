use std::io::{BufRead, Write};

use gridwave_bfs::Shape;

use crate::board::Board;
use crate::format::Format;
use crate::input::Input;
use crate::promise::Promise;
use crate::{Error, explain};

/// Text about one case.
pub(crate) type Text = fn(&Board) -> Result<String, gridwave_bfs::Error>;
/// Says what is wrong with the words of an output, for a case that has a path.
pub(crate) type Replay = fn(&Board, &[&str]) -> Result<Option<String>, gridwave_bfs::Error>;

/// One problem of an online judge.
///
/// ```
/// let rooms = gridwave_problems::find("cses-1192")?;
/// let mut output = Vec::new();
/// rooms.solve("1 3\n.#.\n".as_bytes(), &mut output)?;
/// assert_eq!(output, b"2\n");
/// # Ok::<(), gridwave_problems::Error>(())
/// ```
#[derive(Debug)]
pub struct Problem {
    /// Its own, then its aliases.
    pub(crate) names: &'static [&'static str],
    pub(crate) rule: &'static str,
    pub(crate) format: Format,
    pub(crate) largest: Shape,
    pub(crate) promise: Promise,
    /// One case's output, without the last newline.
    pub(crate) answer: Text,
    pub(crate) drawing: Text,
    /// Where many outputs are right.
    pub(crate) replay: Option<Replay>,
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
        self.run(&mut input, &mut output, None)
    }

    /// [`solve`](Self::solve), which also draws the distances or the route behind each answer.
    pub fn explain(
        &self,
        mut input: impl BufRead,
        mut output: impl Write,
        mut drawings: impl Write,
    ) -> Result<(), Error> {
        self.run(&mut input, &mut output, Some(&mut drawings))
    }

    fn run(
        &self,
        input: &mut dyn BufRead,
        output: &mut dyn Write,
        mut drawings: Option<&mut dyn Write>,
    ) -> Result<(), Error> {
        self.format.read(&mut Input::new(input), &mut |board, input| {
            let answer = (self.answer)(board).map_err(|error| input.error(error))?;
            writeln!(output, "{answer}")?;
            if let Some(drawings) = &mut drawings {
                output.flush()?;
                writeln!(drawings, "{}", explain::case(self, input.case, board)?)?;
            }
            Ok(())
        })
    }
}

/// The answer, or the judge's word for none.
pub(crate) fn or(answer: Option<impl ToString>, none: &str) -> String {
    answer.map_or(none.into(), |answer| answer.to_string())
}
