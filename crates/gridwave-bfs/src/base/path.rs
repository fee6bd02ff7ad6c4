use gridwave_grid::{Cell, Grid, Move};

/// A walk from a source to a goal, both ends included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    pub(crate) cells: Vec<Cell>,
    pub(crate) distance: u32,
}

impl Path {
    /// The cells from the source to the goal. There is at least one.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The cells, without a copy.
    pub fn into_cells(self) -> Vec<Cell> {
        self.cells
    }

    /// The goal's distance: the source's start value plus the cost of every step.
    pub fn distance(&self) -> u32 {
        self.distance
    }

    /// The length of the line through the cells' centres, in cells, whatever the steps cost.
    /// Neighbouring hexagons are 1 apart.
    pub fn length(&self, grid: &Grid) -> f64 {
        let length = |step: &Move| {
            let squares =
                [step.layers(), step.rows(), step.cols()].map(|change| f64::from(change).powi(2));
            if grid.moves().is_hex() { 1.0 } else { squares.iter().sum::<f64>().sqrt() }
        };
        let steps = self.cells.windows(2).filter_map(|pair| {
            let moves = grid.moves().as_slice().iter();
            moves
                .filter(|&&step| grid.landing(pair[0], step) == Some(pair[1]))
                .map(length)
                .reduce(f64::min)
        });
        steps.fold(0.0, |sum, length| sum + length)
    }
}
