//! What a grid says about the steps between its cells, as things to draw.

use gridwave_grid::{Cell, Grid};

/// What a line between two cells stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stroke {
    /// Two open cells share a side, and no step crosses it either way.
    ThinWall,
    /// There is a step from the first cell to the second, and the step back was removed.
    OneWay,
    Portal,
}

impl Stroke {
    /// Later ones are drawn over earlier ones.
    pub(super) const ALL: [Self; 3] = [Self::ThinWall, Self::OneWay, Self::Portal];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::ThinWall => "thin wall",
            Self::OneWay => "one way",
            Self::Portal => "portal",
        }
    }

    /// The pairs of cells that it joins. Only a portal joins cells that do not touch in a drawing.
    pub(super) fn pairs(self, grid: &Grid) -> impl Iterator<Item = [Cell; 2]> + Clone {
        let features = grid.features();
        let is_possible = match self {
            Self::ThinWall => features.has_step_masks,
            Self::OneWay => features.has_step_masks && features.has_one_way_steps,
            Self::Portal => features.has_portals,
        };
        let shape = grid.shape();
        let cells =
            (0..if is_possible { shape.cell_count() } else { 0 }).map(move |i| shape.cell(i));
        cells.filter(|&cell| grid.is_open(cell)).flat_map(move |from| self.leaving(grid, from))
    }

    fn leaving(self, grid: &Grid, from: Cell) -> Vec<[Cell; 2]> {
        let moves = grid.moves().as_slice();
        if self == Self::Portal {
            let portals = grid.steps_from(from).filter(|step| step.number >= moves.len());
            return portals.map(|step| [from, step.cell]).collect();
        }
        let drawn = moves.iter().filter_map(|&step| {
            let to = grid.landing(from, step).filter(|&to| grid.is_open(to) && touch(from, to))?;
            let shares_side = grid.moves().is_hex() || from.row == to.row || from.col == to.col;
            let stroke = match (has_step(grid, from, to)?, has_step(grid, to, from)) {
                (true, Some(false)) => Self::OneWay,
                (false, Some(false)) if shares_side && from < to => Self::ThinWall,
                (false, None) if shares_side => Self::ThinWall,
                _ => return None,
            };
            (stroke == self).then_some([from, to])
        });
        drawn.collect()
    }
}

/// Whether a move from one cell to another is legal; `None` if no move leads there.
fn has_step(grid: &Grid, from: Cell, to: Cell) -> Option<bool> {
    let mut moves = grid.moves().as_slice().iter();
    let number = moves.position(|&step| grid.landing(from, step) == Some(to))?;
    Some(grid.step_from(from, number).is_some())
}

pub(super) fn touch(a: Cell, b: Cell) -> bool {
    a.layer == b.layer && a.row.abs_diff(b.row).max(a.col.abs_diff(b.col)) == 1
}
