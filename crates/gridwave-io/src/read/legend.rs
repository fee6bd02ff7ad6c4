//! What the characters of a map stand for.

use std::collections::BTreeMap;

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
    pub(super) costs: BTreeMap<char, u32>,
}

impl Legend {
    fn meaning(&self, character: char, alphabet: Alphabet) -> Option<Meaning> {
        match (&self.walls, alphabet(character)) {
            _ if self.open.contains(&character) => Some(Meaning::Open),
            (_, usual) if self.costs.contains_key(&character) => {
                usual.filter(|&usual| usual != Meaning::Wall).or(Some(Meaning::Open))
            }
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
        let mut grid = Grid::from_slice(shape, &open, |&open| open)?;
        if !self.costs.is_empty() {
            let characters = rows.iter().flat_map(|(_, text)| text.chars());
            grid = grid.with_costs(Vec::from_iter(
                characters.map(|c| *self.costs.get(&c).unwrap_or(&1)),
            ))?;
        }
        Ok(Map {
            grid,
            sources: marked(Meaning::Source),
            goals: marked(Meaning::Goal),
            hazards: marked(Meaning::Hazard),
        })
    }
}
