use gridwave_bfs::{Cell, Shape};

use super::{Body, Cases, Format, MAX_CELLS, Number};
use crate::Error;
use crate::board::Board;
use crate::input::Input;
use crate::promise::frame_fault;

type Each<'a> = dyn FnMut(&Board, &Input<'_>) -> Result<(), Error> + 'a;

impl Format {
    /// Calls `each` with one case after another.
    pub(crate) fn read(&self, input: &mut Input<'_>, each: &mut Each<'_>) -> Result<(), Error> {
        let count = match self.cases {
            Cases::One => 1,
            Cases::Counted => input.number("the number of cases")?,
            Cases::UntilZeros => usize::MAX,
        };
        let mut board = Board { shape: Shape::new(0, 0), symbols: Vec::new(), breaks: 1 };
        for case in 1..=count {
            input.case = case;
            board.symbols.clear();
            self.read_header(input, &mut board)?;
            if self.cases == Cases::UntilZeros && board.shape == Shape::new_3d(0, 0, 0) {
                break;
            }
            match self.body {
                Body::Packed | Body::Spaced => self.read_rows(input, &mut board)?,
                Body::TwoCells => read_two_cells(input, &mut board)?,
                Body::Framed => self.read_framed(input, &mut board)?,
            }
            if let Some(&symbol) = self.unique.iter().find(|&&symbol| board.count(symbol) != 1) {
                let (found, symbol) = (board.count(symbol), char::from(symbol));
                return Err(input.error(format_args!("expected one {symbol}, found {found}")));
            }
            // Rows beyond the last case mean that its header was wrong, and so its answer would be.
            if case == count {
                input.require_end()?;
            }
            each(&board, input)?;
        }
        input.require_end()
    }

    fn read_header(&self, input: &mut Input<'_>, board: &mut Board) -> Result<(), Error> {
        let (mut layers, mut rows, mut cols) = (None, 0, 0);
        for number in self.header {
            match number {
                Number::Layers => layers = Some(input.number("the number of layers")?),
                Number::Rows => rows = input.number("the number of rows")?,
                Number::Cols => cols = input.number("the number of columns")?,
                Number::Side => [rows, cols] = [input.number("the board's side")?; 2],
                Number::Breaks => board.breaks = input.number("the number of walls to break")?,
            }
        }
        board.shape =
            layers.map_or(Shape::new(rows, cols), |layers| Shape::new_3d(layers, rows, cols));
        Ok(())
    }

    fn read_rows(&self, input: &mut Input<'_>, board: &mut Board) -> Result<(), Error> {
        board.shape.within_limit(MAX_CELLS).map_err(|error| input.error(error))?;
        let (rows, cols) = (board.shape.lines(), board.shape.cols());
        for row in 1..=rows {
            if !self.read_row(input, row, Some(cols), &mut board.symbols)? {
                return Err(input.error(format_args!("the input ends before row {row} of {rows}")));
            }
        }
        Ok(())
    }

    fn read_framed(&self, input: &mut Input<'_>, board: &mut Board) -> Result<(), Error> {
        let (mut rows, mut cols) = (0, None);
        while self.read_row(input, rows + 1, cols, &mut board.symbols)? {
            rows += 1;
            board.shape = Shape::new(rows, *cols.get_or_insert(board.symbols.len()));
            board.shape.within_limit(MAX_CELLS).map_err(|error| input.error(error))?;
        }
        frame_fault(board).map_or(Ok(()), |fault| Err(input.error(fault)))
    }

    /// Appends a row, and tells whether there was one.
    fn read_row(
        &self,
        input: &mut Input<'_>,
        row: usize,
        cols: Option<usize>,
        symbols: &mut Vec<u8>,
    ) -> Result<bool, Error> {
        let Some(text) = input.line(4 * cols.unwrap_or(1 << 20))? else { return Ok(false) };
        let start = symbols.len();
        if self.body == Body::Spaced {
            let words = text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
            symbols.extend(words.map(|word| match word {
                b"-1" => b'-',
                [digit @ b'0'..=b'9'] => *digit,
                _ => b'?',
            }));
        } else {
            symbols.extend_from_slice(text);
        }
        let found = symbols.len() - start;
        if let Some(col) = self.first_unknown(&symbols[start..]) {
            let allowed: Vec<_> = self.symbols.iter().map(|&symbol| self.word(symbol)).collect();
            let (cell, allowed) = (col + 1, allowed.join(" "));
            Err(input.error(format_args!("cell {cell} of row {row} is none of {allowed}")))
        } else if let Some(cols) = cols.filter(|&cols| cols != found) {
            Err(input.error(format_args!("row {row} has {found} cells, not {cols}")))
        } else {
            Ok(true)
        }
    }

    fn first_unknown(&self, row: &[u8]) -> Option<usize> {
        // With no early exit this is vectorised, so it goes first.
        let is_known = |four: [u8; 4]| {
            row.iter().fold(true, |all, symbol| {
                all & four.iter().fold(false, |any, known| any | (known == symbol))
            })
        };
        if is_known(std::array::from_fn(|i| self.symbols[i % self.symbols.len()])) {
            return None;
        }
        row.iter().position(|symbol| !self.symbols.contains(symbol))
    }
}

fn read_two_cells(input: &mut Input<'_>, board: &mut Board) -> Result<(), Error> {
    let shape = board.shape.within_limit(MAX_CELLS).map_err(|error| input.error(error))?;
    let mut cell = |what| {
        let cell = Cell::new(input.number(what)?, input.number(what)?);
        shape.require(cell).map_err(|error| input.error(error))
    };
    let (start, target) = (cell("the start")?, cell("the target")?);
    board.symbols.resize(shape.cell_count(), b'.');
    board.symbols[shape.index(target)] = b'E';
    board.symbols[shape.index(start)] = b'S';
    Ok(())
}
