//! Lists of cells, to and from rows and columns in turn.

use gridwave_bfs::Cell;
use gridwave_grid::raw::memory;

use crate::Result;

pub(crate) fn cell(row: u32, col: u32) -> Cell {
    Cell::new(row as usize, col as usize)
}

pub(crate) fn unpack(numbers: &[u32]) -> Result<Vec<Cell>> {
    Ok(memory::collect(numbers.chunks_exact(2).map(|pair| cell(pair[0], pair[1])))?)
}

pub(crate) fn pack(cells: impl IntoIterator<Item = Cell>) -> Result<Vec<u32>> {
    Ok(memory::collect(cells.into_iter().flat_map(|cell| [cell.row as u32, cell.col as u32]))?)
}

/// Each two cells in turn.
pub(crate) fn unpack_pairs(numbers: &[u32]) -> impl Iterator<Item = (Cell, Cell)> {
    numbers.chunks_exact(4).map(|ends| (cell(ends[0], ends[1]), cell(ends[2], ends[3])))
}
