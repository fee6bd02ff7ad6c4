//! Small costs for the sweep: a byte for each cell of each pane, by rows and by columns. A visit
//! then reads them in one piece, and need not turn them.

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error};

use super::panes::{PANE, Panes};

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Toll(pub(crate) [[[u8; PANE]; PANE]; 2]);

/// Costs that do not fit a byte are cut short, so they must not be used.
pub(super) fn cut_all(panes: &Panes, costs: &[u32]) -> Result<Vec<Toll>, Error> {
    memory::collect((0..panes.as_slice().len()).map(|number| cut(panes, costs, number)))
}

/// Follows a change of one cell's cost.
pub(super) fn refresh(tolls: &mut [Toll], panes: &Panes, costs: &[u32], cell: Cell) {
    panes.near(cell).for_each(|number| tolls[number] = cut(panes, costs, number));
}

fn cut(panes: &Panes, costs: &[u32], number: usize) -> Toll {
    let shape = panes.shape();
    let costs = &costs[shape.index(panes.corner(number))..];
    let rows: [[u8; PANE]; PANE] = std::array::from_fn(|row| {
        let costs = &costs[row * shape.cols()..][..PANE];
        std::array::from_fn(|col| costs[col] as u8)
    });
    Toll([rows, std::array::from_fn(|col| rows.map(|row| row[col]))])
}
