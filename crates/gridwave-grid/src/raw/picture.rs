use std::fmt::{self, Display};

use crate::{Cell, Grid, Shape};

/// Draws a label for each cell in aligned columns, one frame to a layer. The frame keeps a
/// picture whole where indentation is trimmed, as in an inline snapshot.
pub fn framed<L: Display>(
    f: &mut fmt::Formatter<'_>,
    shape: Shape,
    label: impl Fn(Cell) -> L,
) -> fmt::Result {
    framed_with_steps(f, shape, None, &|cell| label(cell).to_string())
}

/// [`framed`], with the missing steps of `grid` between the cells and its portals below.
pub(crate) fn framed_with_steps(
    f: &mut fmt::Formatter<'_>,
    shape: Shape,
    grid: Option<&Grid>,
    label: &dyn Fn(Cell) -> String,
) -> fmt::Result {
    let masked = grid.filter(|grid| grid.features().has_step_masks);
    let width = shape.cells().map(|cell| label(cell).chars().count()).max().unwrap_or(0);
    let edge = "-".repeat(shape.cols() * (width + 1) + 1);
    writeln!(f, "+{edge}+")?;
    for layer in 0..shape.layers() {
        for row in 0..shape.rows() {
            let cells = || (0..shape.cols()).map(|col| Cell { layer, row, col });
            if let Some(grid) = masked.filter(|_| row > 0) {
                f.write_str("|")?;
                for cell in cells() {
                    let above = Cell { row: row - 1, ..cell };
                    write!(f, " {:>width$}", mark(grid, above, cell, ['-', 'v', '^']))?;
                }
                f.write_str(" |\n")?;
            }
            f.write_str("|")?;
            for cell in cells() {
                let gap = masked.filter(|_| cell.col > 0).map_or(' ', |grid| {
                    mark(grid, Cell { col: cell.col - 1, ..cell }, cell, ['|', '>', '<'])
                });
                write!(f, "{gap}{:>width$}", label(cell))?;
            }
            f.write_str(" |\n")?;
        }
        writeln!(f, "+{edge}+")?;
    }
    grid.map_or(&[][..], Grid::portals).iter().try_for_each(|portal| writeln!(f, "portal {portal}"))
}

/// What stands between two neighbours, if both are open.
fn mark(grid: &Grid, a: Cell, b: Cell, [shut, forwards, backwards]: [char; 3]) -> char {
    let is_gone = |from, to| grid.has_thin_wall(from, to) || grid.is_step_removed(from, to);
    match (grid.is_open(a) && grid.is_open(b)).then(|| (is_gone(a, b), is_gone(b, a))) {
        Some((true, true)) => shut,
        Some((false, true)) => forwards,
        Some((true, false)) => backwards,
        Some((false, false)) | None => ' ',
    }
}
