//! What the characters of a map stand for.

use gridwave_grid::{Cell, Grid, Shape};

use super::Map;
use crate::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Open,
    Wall,
    Source,
    Goal,
    Hazard,
}

/// A format's own characters.
pub(super) type Alphabet = fn(char) -> Option<Meaning>;

/// The user's changes to an alphabet.
#[derive(Clone, Debug, Default)]
pub(super) struct Legend {
    pub(super) open: Vec<char>,
    pub(super) walls: Option<Vec<char>>,
}

impl Legend {
    fn meaning(&self, character: char, alphabet: Alphabet) -> Option<Meaning> {
        match (&self.walls, alphabet(character)) {
            _ if self.open.contains(&character) => Some(Meaning::Open),
            (Some(walls), _) if walls.contains(&character) => Some(Meaning::Wall),
            (Some(_), None | Some(Meaning::Wall)) => Some(Meaning::Open),
            (_, usual) => usual,
        }
    }

    /// Builds a map from numbered lines with one character for each cell.
    pub(super) fn map(
        &self,
        shape: Shape,
        rows: &[(usize, &str)],
        alphabet: Alphabet,
    ) -> Result<Map, Error> {
        let (mut open, mut marks) = (Vec::new(), Vec::new());
        for (row, &(line, text)) in rows.iter().enumerate() {
            let (found, expected) = (text.chars().count(), shape.cols());
            if found != expected {
                return Err(gridwave_grid::Error::Ragged { line, found, expected }.into());
            }
            for (col, character) in text.chars().enumerate() {
                let unknown =
                    gridwave_grid::Error::UnknownCharacter { line, column: col + 1, character };
                let meaning = self.meaning(character, alphabet).ok_or(unknown)?;
                open.push(meaning != Meaning::Wall);
                if !matches!(meaning, Meaning::Open | Meaning::Wall) {
                    marks.push((meaning, Cell::new(row, col)));
                }
            }
        }
        let marked =
            |wanted| marks.iter().filter(|mark| mark.0 == wanted).map(|mark| mark.1).collect();
        Ok(Map {
            grid: Grid::from_slice(shape, &open, |&open| open)?,
            sources: marked(Meaning::Source),
            goals: marked(Meaning::Goal),
            hazards: marked(Meaning::Hazard),
        })
    }
}
