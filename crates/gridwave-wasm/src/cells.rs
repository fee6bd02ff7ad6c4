//! Lists of cells, to and from rows and columns in turn.

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Shape};

use crate::Result;
use crate::arrays::Uint32Array;

pub(crate) fn cell(row: u32, col: u32) -> Cell {
    Cell::new(row as usize, col as usize)
}

pub(crate) fn unpack(numbers: &Uint32Array) -> Result<Vec<Cell>> {
    Ok(memory::collect(numbers.to_vec()?.chunks_exact(2).map(|pair| cell(pair[0], pair[1])))?)
}

/// As [`unpack`], for a builder that copies the cells and cannot fail.
pub(crate) fn unpack_for_builder(numbers: &Uint32Array) -> Result<Vec<Cell>> {
    let cells = unpack(numbers)?;
    // A growing list doubles, and holds its old self while it does.
    memory::require_room(cells.len(), 3 * size_of::<(Cell, u32)>())?;
    Ok(cells)
}

pub(crate) fn pack(cells: impl IntoIterator<Item = Cell>) -> Result<Vec<u32>> {
    Ok(memory::collect(cells.into_iter().flat_map(|cell| [cell.row as u32, cell.col as u32]))?)
}

/// A byte for each cell, which is 1 on `cells`.
pub(crate) fn mask(shape: Shape, cells: impl Iterator<Item = Cell>) -> Result<Vec<u8>> {
    let mut mask = memory::zeroed(shape.cell_count())?;
    cells.for_each(|cell| mask[cell.row * shape.cols() + cell.col] = 1);
    Ok(mask)
}

/// Each two cells in turn.
pub(crate) fn unpack_pairs(numbers: &Uint32Array) -> Result<Vec<(Cell, Cell)>> {
    Ok(memory::collect(unpack(numbers)?.chunks_exact(2).map(|ends| (ends[0], ends[1])))?)
}
