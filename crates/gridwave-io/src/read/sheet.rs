//! The rows of a text map, gathered one at a time.

use gridwave_grid::Shape;
use gridwave_grid::raw::memory;

use super::convention::Convention;
use super::decimals::{Marks, ungrouped};
use super::decode::{cells, first_compound};
use super::legend::Legend;
use super::values::{Value, ValueList, Values};
use super::{Map, Reader};
use crate::Error;

/// What R writes where a number is missing.
pub(super) const NOT_AVAILABLE: &str = "NA";

pub(super) struct Sheet<'a> {
    reader: &'a Reader,
    convention: Convention,
    values: ValueList,
    rows: Vec<Row>,
    /// Of the longest row.
    cols: usize,
    pub(super) marks: Marks,
    warning: Option<String>,
}

struct Row {
    line: usize,
    /// Where its values end in the list.
    end: usize,
}

impl<'a> Sheet<'a> {
    pub(super) fn new(reader: &'a Reader, convention: Convention) -> Self {
        Self {
            reader,
            convention,
            values: ValueList::new(),
            rows: Vec::new(),
            cols: 0,
            marks: Marks::default(),
            warning: None,
        }
    }

    pub(super) fn shape(&self) -> Shape {
        Shape::new(self.rows.len(), self.cols)
    }

    /// Makes the map at least this wide, if short rows are filled up.
    pub(super) fn widen(&mut self, cols: usize) {
        self.cols = self.cols.max(cols);
    }

    /// Adds a row with one character for each cell, of which it takes at most `len`.
    pub(super) fn packed(&mut self, line: usize, row: &str, len: usize) -> Result<(), Error> {
        if row.is_ascii() {
            let bytes = &row.as_bytes()[..len.min(row.len())];
            self.values.extend_bytes(bytes, |byte| Value::of(byte.into()))?;
        } else {
            self.warn_of_compounds(line, row);
            cells(row).take(len).try_for_each(|cell| self.values.push(Value::of(cell)))?;
        }
        self.end_row(line)
    }

    /// Adds a row with a word for each cell: a character, or a number.
    pub(super) fn separated<'w>(
        &mut self,
        line: usize,
        words: impl Iterator<Item = &'w str>,
    ) -> Result<(), Error> {
        let blank = self.reader.words.names(' ').then_some(Value::Character(' '));
        let blank = blank.or(self.reader.expected.map(|_| Value::MISSING));
        for (column, word) in (1..).zip(words) {
            let value = match word.parse() {
                Ok(character) => Some(Value::of(character)),
                _ if word.is_empty() => blank,
                _ if word == NOT_AVAILABLE => Some(Value::MISSING),
                _ if is_single(word) => {
                    self.warn_of_compounds(line, word);
                    cells(word).next().map(Value::of)
                }
                _ => {
                    self.marks.require_clear(line, word)?;
                    self.warn_of_thousands(line, word);
                    self.marks.number(word).map(Value::Number)
                }
            };
            self.values.push(value.ok_or_else(|| Error::unknown_cell(line, column, word))?)?;
        }
        self.end_row(line)
    }

    fn warn_of_compounds(&mut self, line: usize, text: &str) {
        if self.warning.is_none() {
            self.warning = first_compound(text).map(|symbol| {
                format!("line {line}: a symbol such as {symbol:.24?} counts as its first character")
            });
        }
    }

    /// To some, `1,234` is more than a thousand.
    fn warn_of_thousands(&mut self, line: usize, word: &str) {
        if self.marks == Marks::One && self.warning.is_none() && ungrouped(word, ',').is_some() {
            self.warning =
                Some(format!("line {line}: the comma in {word:?} is read as a decimal point"));
        }
    }

    fn end_row(&mut self, line: usize) -> Result<(), Error> {
        let end = self.values.len();
        let found = end - self.rows.last().map_or(0, |row| row.end);
        if !self.rows.is_empty() && found != self.cols && !self.reader.pads {
            return Err(gridwave_grid::Error::ragged(line, found, self.cols).into());
        }
        self.widen(found);
        memory::push(&mut self.rows, Row { line, end })?;
        Ok(self.shape().within_limit(self.reader.max_cells).map(drop)?)
    }

    /// The map of this shape, which may fold the rows into layers.
    pub(super) fn into_map(self, shape: Shape) -> Result<Map, Error> {
        let Self { reader, convention, values, rows, cols, warning, .. } = self;
        let shape = shape.within_limit(reader.max_cells)?;
        let values = if values.len() == shape.cell_count() {
            values.into_values(shape)
        } else {
            Values::from_fn(shape, |index| {
                let row = index / cols;
                let listed = row.checked_sub(1).map_or(0, |above| rows[above].end) + index % cols;
                if listed < rows[row].end { values.get(listed) } else { Value::MISSING }
            })?
        };
        let legend = Legend::new(reader, &values, convention)?;
        if let Some((index, value)) = legend.first_unknown(&values) {
            let line = rows[index / cols].line;
            return Err(Error::unknown_cell(line, index % cols + 1, &value.to_string()));
        }
        Ok(legend.into_map(values)?.warned(warning))
    }
}

pub(super) fn is_single(word: &str) -> bool {
    if word.is_ascii() { word.len() == 1 } else { cells(word).count() == 1 }
}

/// A number as programs and spreadsheets write it; true is 1.
pub(super) fn number(word: &str) -> Option<f64> {
    let truth = || ["false", "true"].iter().position(|name| word.eq_ignore_ascii_case(name));
    let with_comma = || word.contains(',').then(|| word.replacen(',', ".", 1).parse().ok())?;
    word.parse().ok().or_else(|| truth().map(|value| value as f64)).or_else(with_comma)
}

/// The fields of a row. A number in quotes may hold the separator, as `"1,200.5"` does.
pub(super) fn split(row: &str, separator: char) -> impl Iterator<Item = &str> + Clone {
    let mut rest = Some(row);
    std::iter::from_fn(move || {
        let text = rest?;
        // Quotes round the whole row may as well hold several cells.
        let quoted = quoted_number_len(text).filter(|&len| len < row.trim_end().len()).unwrap_or(0);
        let end = text[quoted..].find(separator).map(|len| quoted + len);
        rest = end.map(|end| &text[end + separator.len_utf8()..]);
        Some(&text[..end.unwrap_or(text.len())])
    })
}

/// The bytes up to the closing quote, if the text starts with a number in quotes.
fn quoted_number_len(text: &str) -> Option<usize> {
    let inside = text.trim_start_matches(' ').strip_prefix('"')?;
    let (digits, rest) = inside.split_once('"')?;
    let digits = digits.trim().trim_start_matches(['-', '+']);
    digits.starts_with(|c: char| c.is_ascii_digit()).then_some(text.len() - rest.len())
}

/// A word without the blanks and the quotes round it.
pub(super) fn unquoted(word: &str) -> &str {
    let word = word.trim();
    let inside = |quote| word.strip_prefix(quote)?.strip_suffix(quote);
    inside('"')
        .or_else(|| inside('\''))
        .map_or(word, |inside| if inside == " " { inside } else { inside.trim() })
}
