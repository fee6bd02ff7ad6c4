//! A *link* is a step that has no fixed offset: through a portal, or across a joined edge.

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error, Grid, Move};

use crate::base::sort_by_key;

/// A grid's [linked cells](linked_cells), sorted into tiles.
pub(crate) struct Links {
    cells: Vec<Cell>,
    /// Where each tile's cells begin. Empty if there are none.
    firsts: Vec<u32>,
}

impl Links {
    pub(super) fn new(
        grid: &Grid,
        tiles: usize,
        tile_of: impl Fn(Cell) -> usize,
    ) -> Result<Self, Error> {
        let mut cells = memory::collect(linked_cells(grid))?;
        sort_by_key(&mut cells, |&cell| (tile_of(cell), cell));
        cells.dedup();
        let first = |tile| cells.partition_point(|&cell| tile_of(cell) < tile) as u32;
        let firsts = memory::collect((0..if cells.is_empty() { 0 } else { tiles + 1 }).map(first))?;
        Ok(Self { cells, firsts })
    }

    #[inline(always)]
    pub(crate) fn in_tile(&self, tile: usize) -> &[Cell] {
        match self.firsts.get(tile..tile + 2) {
            Some(&[first, end]) => &self.cells[first as usize..end as usize],
            _ => &[],
        }
    }
}

/// The cells that may have links: those near a joined edge, and both ends of every portal. A cell
/// may come twice.
pub(super) fn linked_cells(grid: &Grid) -> impl Iterator<Item = Cell> {
    let (shape, wrap) = (grid.shape(), grid.wrap());
    let reach = |is_joined: bool, axis: fn(Move) -> i32| {
        let lengths = grid.moves().as_slice().iter().map(|&step| axis(step).unsigned_abs());
        lengths.max().filter(|_| is_joined).unwrap_or(0) as usize
    };
    let layers = reach(wrap.joins_layers(), Move::layers);
    let rows = reach(wrap.joins_rows(), Move::rows);
    let cols = reach(wrap.joins_cols(), Move::cols).min(shape.cols());
    let is_near_end = |at: usize, len: usize, reach: usize| at.min(len - 1 - at) < reach;
    let lines = if layers | rows | cols == 0 { 0 } else { shape.lines() };
    let near_edges = (0..lines).flat_map(move |line| {
        let first = shape.cell_in_line(line, 0);
        let is_whole = is_near_end(first.layer, shape.layers(), layers)
            || is_near_end(first.row, shape.rows(), rows);
        let (start, end) = if is_whole { (0, 0) } else { (cols, shape.cols() - cols) };
        (0..start).chain(end..shape.cols()).map(move |col| Cell { col, ..first })
    });
    near_edges.chain(grid.portals().iter().flat_map(|portal| [portal.from(), portal.to()]))
}
