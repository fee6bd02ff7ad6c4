use std::fmt::{self, Display};

use crate::{Cell, Shape};

/// Draws a label for each cell in aligned columns, one frame to a layer. The frame keeps a
/// picture whole where indentation is trimmed, as in an inline snapshot.
pub fn framed<L: Display>(
    f: &mut fmt::Formatter<'_>,
    shape: Shape,
    label: impl Fn(Cell) -> L,
) -> fmt::Result {
    let width =
        shape.cells().map(|cell| label(cell).to_string().chars().count()).max().unwrap_or(0);
    let edge = "-".repeat(shape.cols() * (width + 1) + 1);
    writeln!(f, "+{edge}+")?;
    for layer in 0..shape.layers() {
        for row in 0..shape.rows() {
            f.write_str("|")?;
            for col in 0..shape.cols() {
                write!(f, " {:>width$}", label(Cell { layer, row, col }).to_string())?;
            }
            f.write_str(" |\n")?;
        }
        writeln!(f, "+{edge}+")?;
    }
    Ok(())
}
