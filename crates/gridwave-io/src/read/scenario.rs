//! The `.scen` files of the Moving AI benchmarks.

use std::io::Read;

use gridwave_grid::{Cell, Shape};

use crate::Error;

/// One row of a Moving AI scenario: a start, a goal, and the published length between them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScenarioRow {
    /// The line of the file, counted from 1.
    pub line: usize,
    /// The map's file, as the row names it.
    pub map: String,
    /// The map's size, as the row gives it.
    pub shape: Shape,
    /// Where the path starts.
    pub start: Cell,
    /// Where it ends.
    pub goal: Cell,
    /// Its length when a diagonal costs the root of 2 and needs both cells beside it open.
    pub length: f64,
}

/// Reads the rows of a Moving AI scenario.
///
/// ```
/// let rows = gridwave_io::read_scenario("version 1\n0 a.map 4 2 3 0 0 1 3.41".as_bytes())?;
/// assert_eq!((rows[0].start.row, rows[0].start.col), (0, 3));
/// # Ok::<(), gridwave_io::Error>(())
/// ```
pub fn read_scenario(mut input: impl Read) -> Result<Vec<ScenarioRow>, Error> {
    let text = super::decode::text(&mut input, 0)?;
    let lines = (1..).zip(text.lines().map(str::trim));
    let mut lines = lines.filter(|(_, text)| !text.is_empty());
    let (line, header) = lines.next().unwrap_or((1, ""));
    if !is_known(header) {
        return Err(Error::at(line, "a scenario starts with `version 1`"));
    }
    lines.map(|(line, text)| row(line, text)).collect()
}

pub(super) fn is_known(text: &str) -> bool {
    matches!(text.split_whitespace().take(2).collect::<Vec<_>>()[..], ["version", "1" | "1.0"])
}

fn row(line: usize, text: &str) -> Result<ScenarioRow, Error> {
    let words: Vec<&str> = text.split_whitespace().take(256).collect();
    // A map's name may hold spaces, so the numbers are counted from the end.
    let [_bucket, map @ .., width, height, x0, y0, x1, y1, length] = &words[..] else {
        return Err(Error::at(line, format!("expected 9 fields, found {}", words.len())));
    };
    if map.is_empty() {
        return Err(Error::at(line, "expected 9 fields, found 8"));
    }
    let bad =
        |what: &str, word: &str| Error::at(line, format!("expected {what}, found {word:.24?}"));
    let whole = |word: &str| word.parse().map_err(|_| bad("a whole number from 0", word));
    Ok(ScenarioRow {
        line,
        map: map.join(" "),
        shape: Shape::new(whole(height)?, whole(width)?),
        start: Cell::new(whole(y0)?, whole(x0)?),
        goal: Cell::new(whole(y1)?, whole(x1)?),
        length: length
            .parse()
            .ok()
            .filter(|length: &f64| length.is_finite())
            .ok_or_else(|| bad("a length", length))?,
    })
}
