//! A 2-D grid as the baselines with costs keep it: flat arrays with a border of walls.

use gridwave_bfs::{Cell, Grid, Shape};

/// The length of a straight octile step.
pub(super) const STRAIGHT: u32 = 985;
/// The length of a diagonal one.
pub(super) const DIAGONAL: u32 = 1393;

/// The length of each of [`Terrain::steps`].
pub(super) const LENGTHS: [u32; 8] =
    [STRAIGHT, STRAIGHT, STRAIGHT, STRAIGHT, DIAGONAL, DIAGONAL, DIAGONAL, DIAGONAL];

pub(super) struct Terrain<Cost> {
    shape: Shape,
    /// From a row to the next.
    pub(super) width: usize,
    /// What it costs to enter each cell, and 0 for a wall.
    pub(super) costs: Vec<Cost>,
}

impl<Cost: Copy + Default + PartialEq + TryFrom<u32>> Terrain<Cost> {
    pub(super) fn new(grid: &Grid) -> Self {
        let shape = grid.shape();
        let width = shape.cols() + 2;
        let costs = vec![Cost::default(); (shape.rows() + 2) * width];
        let mut terrain = Self { shape, width, costs };
        for cell in grid.open_cells() {
            let index = terrain.index(cell);
            let cost = grid.cost(cell).filter(|&cost| cost > 0).and_then(|c| c.try_into().ok());
            terrain.costs[index] = cost.expect("a cost that the baseline can hold");
        }
        terrain
    }

    pub(super) fn index(&self, cell: Cell) -> usize {
        (cell.row + 1) * self.width + cell.col + 1
    }

    /// The four straight steps, then the four diagonals.
    pub(super) fn steps(&self) -> [isize; 8] {
        let row = self.width as isize;
        [-row, -1, 1, row, -row - 1, -row + 1, row - 1, row + 1]
    }

    /// For each cell, a bit for each step that ends on the floor and cuts no corner.
    pub(super) fn legal_steps(&self) -> Vec<u8> {
        let legal = |index: usize| {
            let is_open = |step| self.costs[index.wrapping_add_signed(step)] != Cost::default();
            let mut is_legal = self.steps().map(is_open);
            let [up, left, right, down, ..] = is_legal;
            is_legal[4] &= up && left;
            is_legal[5] &= up && right;
            is_legal[6] &= down && left;
            is_legal[7] &= down && right;
            is_legal.iter().rev().fold(0, |bits, &bit| bits << 1 | u8::from(bit))
        };
        let cells = self.costs.iter().enumerate();
        cells.map(|(index, &cost)| if cost == Cost::default() { 0 } else { legal(index) }).collect()
    }

    /// `values` without their border.
    pub(super) fn inside(&self, values: &[u32]) -> Vec<u32> {
        let rows = values.chunks(self.width).skip(1).take(self.shape.rows());
        rows.flat_map(|row| &row[1..self.width - 1]).copied().collect()
    }
}
