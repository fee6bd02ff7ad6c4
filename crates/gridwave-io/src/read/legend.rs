//! What the characters of a map stand for, and the map that they add up to.

use std::collections::BTreeMap;

use gridwave_grid::{Cell, Grid, Shape};

use super::{Map, Reader};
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
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Legend {
    pub(super) open: Vec<char>,
    pub(super) walls: Option<Vec<char>>,
    pub(super) costs: BTreeMap<char, u32>,
}

impl Legend {
    pub(super) fn names(&self, character: char) -> bool {
        let is_wall = self.walls.as_ref().is_some_and(|walls| walls.contains(&character));
        is_wall || self.open.contains(&character) || self.costs.contains_key(&character)
    }

    /// Whether an empty cell between separators counts as a space.
    pub(super) fn has_blanks(&self) -> bool {
        self.names(' ')
    }

    fn meaning(&self, character: char, alphabet: Alphabet) -> Option<Meaning> {
        match (&self.walls, alphabet(character)) {
            _ if self.open.contains(&character) => Some(Meaning::Open),
            (_, None | Some(Meaning::Wall)) if self.costs.contains_key(&character) => {
                Some(Meaning::Open)
            }
            (Some(walls), _)
                if walls.contains(&character) && !self.costs.contains_key(&character) =>
            {
                Some(Meaning::Wall)
            }
            (Some(_), None | Some(Meaning::Wall)) => Some(Meaning::Open),
            (_, usual) => usual,
        }
    }
}

/// The cells read so far.
pub(super) struct Sheet<'a> {
    reader: &'a Reader,
    alphabet: Alphabet,
    ascii: [Option<Meaning>; 128],
    open: Vec<bool>,
    costs: Vec<u32>,
    marks: Vec<(Meaning, usize)>,
    rows: usize,
    cols: usize,
}

impl<'a> Sheet<'a> {
    pub(super) fn new(reader: &'a Reader, alphabet: Alphabet) -> Self {
        let ascii =
            std::array::from_fn(|code| reader.legend.meaning(char::from(code as u8), alphabet));
        Self {
            reader,
            alphabet,
            ascii,
            open: Vec::new(),
            costs: Vec::new(),
            marks: Vec::new(),
            rows: 0,
            cols: 0,
        }
    }

    pub(super) fn shape(&self) -> Shape {
        Shape::new(self.rows, self.cols)
    }

    /// Adds a cell to the row, and tells whether the character is known.
    #[inline]
    fn push(&mut self, character: char) -> bool {
        let legend = &self.reader.legend;
        let meaning = self
            .ascii
            .get(character as usize)
            .copied()
            .unwrap_or_else(|| legend.meaning(character, self.alphabet));
        if let Some(mark @ (Meaning::Source | Meaning::Goal | Meaning::Hazard)) = meaning {
            self.marks.push((mark, self.open.len()));
        }
        if !legend.costs.is_empty() {
            self.costs.push(*legend.costs.get(&character).unwrap_or(&1));
        }
        self.open.push(meaning != Some(Meaning::Wall));
        meaning.is_some()
    }

    /// Adds a row with one character for each cell.
    pub(super) fn packed(
        &mut self,
        line: usize,
        mut characters: impl Iterator<Item = char>,
    ) -> Result<(), Error> {
        match characters.find(|&character| !self.push(character)) {
            Some(character) => Err(self.unknown(line, &character.to_string())),
            None => self.end_row(line),
        }
    }

    /// Adds a row with a word for each cell. A number counts by its value.
    pub(super) fn separated<'w>(
        &mut self,
        line: usize,
        words: impl Iterator<Item = &'w str>,
    ) -> Result<(), Error> {
        for word in words {
            let blank = (word.is_empty() && self.reader.legend.has_blanks()).then_some(' ');
            let digit = || {
                number(word).map(|value| {
                    char::from_digit(value as u32, 10)
                        .filter(|_| value.fract() == 0.0 && value >= 0.0)
                })
            };
            // Any other number is a character that has no meaning of its own.
            let character = word
                .parse()
                .ok()
                .or(blank)
                .or_else(|| digit().map(|digit| digit.unwrap_or(char::REPLACEMENT_CHARACTER)));
            if !self.push(character.unwrap_or_default()) || character.is_none() {
                return Err(self.unknown(line, word));
            }
        }
        self.end_row(line)
    }

    fn unknown(&self, line: usize, text: &str) -> Error {
        Error::UnknownCell {
            line,
            column: self.open.len() - self.rows * self.cols,
            text: format!("{text:.24}"),
        }
    }

    fn end_row(&mut self, line: usize) -> Result<(), Error> {
        let found = self.open.len() - self.rows * self.cols;
        if self.rows > 0 && found != self.cols {
            return Err(gridwave_grid::Error::ragged(line, found, self.cols).into());
        }
        (self.rows, self.cols) = (self.rows + 1, found);
        Ok(self.shape().within_limit(self.reader.max_cells).map(drop)?)
    }

    /// The map of this shape, which may fold the rows into layers.
    pub(super) fn into_map(self, shape: Shape) -> Result<Map, Error> {
        let mut grid = Grid::from_slice(shape, &self.open, |&open| open)?;
        if !self.costs.is_empty() {
            grid = grid.with_costs(self.costs)?;
        }
        let marked = |wanted| -> Vec<Cell> {
            self.marks
                .iter()
                .filter(|mark| mark.0 == wanted)
                .map(|mark| shape.cell(mark.1))
                .collect()
        };
        Ok(Map {
            sources: marked(Meaning::Source),
            goals: marked(Meaning::Goal),
            hazards: marked(Meaning::Hazard),
            ..grid.into()
        })
    }
}

/// A number as programs and spreadsheets write it; true is 1.
pub(super) fn number(word: &str) -> Option<f64> {
    let truth = ["false", "true"]
        .iter()
        .position(|name| word.eq_ignore_ascii_case(name))
        .map(|value| value as f64);
    truth
        .or_else(|| word.parse().or_else(|_| word.replace(',', ".").parse()).ok())
        .filter(|value: &f64| value.is_finite())
}

/// A word without the blanks and the quotes round it.
pub(super) fn unquoted(word: &str) -> &str {
    let word = word.trim();
    let inside = |quote| word.strip_prefix(quote)?.strip_suffix(quote);
    inside('"')
        .or_else(|| inside('\''))
        .map_or(word, |inside| if inside == " " { inside } else { inside.trim() })
}
