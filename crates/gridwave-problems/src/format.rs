//! How a judge lays out its input.

use gridwave_bfs::Shape;

use crate::Error;
use crate::board::Board;
use crate::input::Input;

const MAX_CELLS: usize = 1 << 28;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Format {
    pub(crate) cases: Cases,
    pub(crate) header: &'static [Number],
    pub(crate) is_spaced: bool,
    /// The plain floor first, then the wall, then the rest.
    pub(crate) symbols: &'static [u8],
    /// The symbols that each case holds exactly once.
    pub(crate) unique: &'static [u8],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cases {
    One,
    /// Their number comes first.
    Counted,
}

/// A number in a case's header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Number {
    Rows,
    Cols,
}

impl Format {
    /// One case: `rows cols`, then packed rows of `.` and `#`.
    pub(crate) const USUAL: Self = Self {
        cases: Cases::One,
        header: &[Number::Rows, Number::Cols],
        is_spaced: false,
        symbols: b".#",
        unique: b"",
    };

    /// Calls `each` with one case after another.
    pub(crate) fn read(
        &self,
        input: &mut Input<'_>,
        each: &mut dyn FnMut(&Board, &Input<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let count =
            if self.cases == Cases::One { 1 } else { input.number("the number of cases")? };
        let mut board = Board { shape: Shape::new(0, 0), symbols: Vec::new() };
        for case in 1..=count {
            input.case = case;
            board.shape = self.read_header(input)?;
            self.read_rows(input, &mut board)?;
            each(&board, input)?;
        }
        if input.has_more(0)? {
            return Err(input.error("the input goes on after the last row of the last case"));
        }
        Ok(())
    }

    fn read_header(&self, input: &mut Input<'_>) -> Result<Shape, Error> {
        let (mut rows, mut cols) = (0, 0);
        for number in self.header {
            match number {
                Number::Rows => rows = input.number("the number of rows")?,
                Number::Cols => cols = input.number("the number of columns")?,
            }
        }
        Shape::new(rows, cols).within_limit(MAX_CELLS).map_err(|error| input.error(error))
    }

    fn read_rows(&self, input: &mut Input<'_>, board: &mut Board) -> Result<(), Error> {
        let (rows, cols) = (board.shape.lines(), board.shape.cols());
        board.symbols.clear();
        for row in 1..=rows {
            let Some(text) = input.line(4 * cols)? else {
                return Err(input.error(format_args!("the input ends before row {row} of {rows}")));
            };
            let start = board.symbols.len();
            if self.is_spaced {
                let words = text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
                board
                    .symbols
                    .extend(words.map(|word| if let [symbol] = word { *symbol } else { b'?' }));
            } else {
                board.symbols.extend_from_slice(text);
            }
            let symbols = &board.symbols[start..];
            if let Some(col) = self.first_unknown(symbols) {
                let (cell, allowed) = (col + 1, self.symbols.escape_ascii());
                return Err(
                    input.error(format_args!("cell {cell} of row {row} is none of {allowed}"))
                );
            }
            if symbols.len() != cols {
                let found = symbols.len();
                return Err(input.error(format_args!("row {row} has {found} cells, not {cols}")));
            }
        }
        for &symbol in self.unique {
            let (found, symbol) =
                (memchr::memchr_iter(symbol, &board.symbols).count(), symbol as char);
            if found != 1 {
                return Err(input.error(format_args!("expected one {symbol}, found {found}")));
            }
        }
        Ok(())
    }

    fn first_unknown(&self, row: &[u8]) -> Option<usize> {
        // Counting is vectorised, so it goes first; the slow search runs only for an error.
        let known: usize =
            self.symbols.iter().map(|&symbol| memchr::memchr_iter(symbol, row).count()).sum();
        if known == row.len() {
            None
        } else {
            row.iter().position(|symbol| !self.symbols.contains(symbol))
        }
    }
}
