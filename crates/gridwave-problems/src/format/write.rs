use std::fmt::{self, Write};

use super::{Body, Cases, Format, Number};
use crate::board::Board;

impl Format {
    pub(crate) fn write(&self, boards: &[Board], f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.cases == Cases::Counted {
            writeln!(f, "{}", boards.len())?;
        }
        for board in boards {
            let shape = board.shape;
            let number = |number: &Number| match number {
                Number::Layers => shape.layers().to_string(),
                Number::Rows | Number::Side => shape.rows().to_string(),
                Number::Cols => shape.cols().to_string(),
                Number::Breaks => board.breaks.to_string(),
            };
            if !self.header.is_empty() {
                writeln!(f, "{}", self.header.iter().map(number).collect::<Vec<_>>().join(" "))?;
            }
            self.write_body(board, f)?;
        }
        if self.cases == Cases::UntilZeros {
            writeln!(f, "0 0 0")?;
        }
        Ok(())
    }

    fn write_body(&self, board: &Board, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.body == Body::TwoCells {
            let start = board.the(b'S');
            let target = board.find(b'E').unwrap_or(start);
            return writeln!(f, "{} {}\n{} {}", start.row, start.col, target.row, target.col);
        }
        for (line, row) in (1..).zip(board.symbols.chunks(board.shape.cols())) {
            if self.body == Body::Spaced {
                writeln!(
                    f,
                    "{}",
                    row.iter().map(|&symbol| self.word(symbol)).collect::<Vec<_>>().join(" ")
                )?;
            } else {
                writeln!(f, "{}", String::from_utf8_lossy(row))?;
            }
            if self.body == Body::Packed && board.shape.is_3d() && line % board.shape.rows() == 0 {
                f.write_char('\n')?;
            }
        }
        Ok(())
    }

    pub(super) fn word(&self, symbol: u8) -> String {
        if symbol == b'-' { "-1".into() } else { char::from(symbol).into() }
    }
}
