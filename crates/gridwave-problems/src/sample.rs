use std::fmt;

use crate::board::Board;
use crate::{Error, Problem, explain};

/// A valid input for a [`Problem`]. It prints as the judge would write it.
///
/// ```
/// use gridwave_problems::{Size, find};
///
/// let sample = find("boj-5427")?.sample(Size::Small, 1, 0)?;
/// println!("Input:\n{sample}\nOutput:\n{}", sample.expected()?);
/// # Ok::<(), gridwave_problems::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sample<'a> {
    pub(crate) problem: &'a Problem,
    pub(crate) boards: Vec<Board>,
}

impl Sample<'_> {
    /// A right output.
    pub fn expected(&self) -> Result<String, Error> {
        self.boards.iter().map(|board| Ok((self.problem.answer)(board)? + "\n")).collect()
    }

    /// What is wrong with `output`, or `None` if the judge would accept it. Blanks between words
    /// make no difference, and where many paths are right, the path is replayed.
    ///
    /// ```
    /// use gridwave_problems::{Size, find};
    ///
    /// let sample = find("cses-1192")?.sample(Size::Small, 1, 0)?;
    /// assert_eq!(sample.fault(&sample.expected()?)?, None);
    /// assert!(sample.fault("-1")?.is_some());
    /// # Ok::<(), gridwave_problems::Error>(())
    /// ```
    pub fn fault(&self, output: &str) -> Result<Option<String>, Error> {
        let mut words = output.split_whitespace();
        for (case, board) in (1..).zip(&self.boards) {
            let answer = (self.problem.answer)(board)?;
            if let Some(replay) = self.problem.replay.filter(|_| answer.starts_with("YES")) {
                return Ok(replay(board, &Vec::from_iter(words))?);
            }
            for expected in answer.split_whitespace() {
                let place =
                    if self.boards.len() > 1 { format!("case {case}: ") } else { String::new() };
                match words.next() {
                    Some(got) if got == expected => {}
                    Some(got) => {
                        return Ok(Some(format!("{place}expected {expected}, got {got:.40}")));
                    }
                    None => {
                        return Ok(Some(format!(
                            "{place}expected {expected}, but the output ends"
                        )));
                    }
                }
            }
        }
        Ok(words
            .next()
            .map(|extra| format!("the output goes on after the answer, with {extra:.40}")))
    }

    /// A drawing of the distances or the route behind each answer.
    pub fn drawing(&self) -> Result<String, Error> {
        let cases =
            (1..).zip(&self.boards).map(|(case, board)| explain::case(self.problem, case, board));
        Ok(cases.collect::<Result<Vec<_>, _>>()?.join("\n"))
    }
}

impl fmt::Display for Sample<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.problem.format.write(&self.boards, f)
    }
}
