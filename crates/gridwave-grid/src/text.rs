//! A grid as a picture in text. Files as people save them are the job of `gridwave-io`.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::raw::alphabet::{FLOORS, GOALS, HAZARDS, SOURCES, WALLS};
use crate::raw::memory;
use crate::{Cell, Error, Grid};

/// Reads one row a line. Walls are `#`, `0` and `█`. Open cells are `.`, `1` and the markers
/// `S`, `@`, `E`, `G`, `*` and `F`. Indentation, and blank lines before and after, are ignored,
/// so a picture can stand in the source code.
impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let lines = (1..).zip(text.trim_end().lines()).skip_while(|(_, row)| row.trim().is_empty());
        let mut open = Vec::new();
        let mut rows = 0;
        let mut width = None;
        for (line, row) in lines {
            let indent = row.chars().take_while(|character| character.is_whitespace()).count();
            for (column, character) in (1..).zip(row.trim_end().chars()).skip(indent) {
                let is_open =
                    [FLOORS, SOURCES, GOALS, HAZARDS].iter().any(|set| set.contains(&character));
                if !is_open && !WALLS.contains(&character) {
                    return Err(Error::UnknownCharacter { line, column, character });
                }
                memory::push(&mut open, is_open)?;
            }
            let found = row.trim().chars().count();
            let expected = *width.get_or_insert(found);
            if found != expected {
                return Err(Error::Ragged { line, found, expected });
            }
            rows += 1;
        }
        Self::from_slice((rows, width.unwrap_or(0)), &open, |&open| open)
    }
}

/// Draws `.` and `#`, with a blank line between layers.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shape = self.shape();
        for cell @ Cell { layer, row, col } in shape.cells() {
            if layer > 0 && (row, col) == (0, 0) {
                f.write_char('\n')?;
            }
            f.write_char(if self.is_open(cell) { '.' } else { '#' })?;
            if col + 1 == shape.cols() {
                f.write_char('\n')?;
            }
        }
        Ok(())
    }
}
