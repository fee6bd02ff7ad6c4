//! Distances at any angle, and the lines and directions that follow from them.

use std::sync::Arc;

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error, IntoCells, Moves, Wrap};

use super::{Surface, SurfaceMap, SurfaceSearch};
use crate::base::Query;
use crate::kernel::derive::gradient::Gradient;
use crate::{Flow, Scratch};

impl Surface {
    /// Lets a way run at any angle, and not only along the moves. It never passes between two walls
    /// that touch.
    ///
    /// Distances then solve the eikonal equation, and are estimates. On open ground they are within
    /// half a percent beyond 50 cells, where those along 8 moves are up to 8% too long. A path and
    /// a flow still go from cell to cell; [`trace`](Self::trace) and [`direction`](Self::direction)
    /// do not. [`with_moves`](Self::with_moves) goes back to moves.
    ///
    /// Fails in 3-D, and with step factors, wrapping, thin walls, one-way steps or portals.
    ///
    /// ```
    /// let field = gridwave_bfs::Surface::new((4, 5), [1.0; 20])?.with_any_angle()?;
    /// assert_eq!(field.distances((0, 0))?.get((3, 4)), Some(5.0));
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn with_any_angle(mut self) -> Result<Self, Error> {
        Arc::make_mut(&mut self.terrain).is_any_angle = true;
        self.require_plain_for_any_angle()?;
        let mut surface =
            Self { has_equal_steps: false, ..self }.with_moves(Moves::EIGHT_NO_SQUEEZE)?;
        Arc::make_mut(&mut surface.terrain).is_any_angle = true;
        surface.with_walls_in_costs()
    }

    /// Whether a way may run [at any angle](Self::with_any_angle).
    pub fn is_any_angle(&self) -> bool {
        self.terrain.is_any_angle
    }

    pub(super) fn require_plain_for_any_angle(&self) -> Result<(), Error> {
        let features = self.grid.features();
        let reason = if !self.is_any_angle() {
            return Ok(());
        } else if features.shape.is_3d() {
            "any angle needs a 2-D surface"
        } else if !self.terrain.factors.is_empty() {
            "any angle takes no slope, wind or step factors; use 16 moves"
        } else if features.wrap != Wrap::None || features.has_step_masks || features.has_portals {
            "any angle takes no wrapping, thin walls, one-way steps or portals; use 16 moves"
        } else if self.bounds.1 != 0.0 && !(1e-100..=1e100).contains(&self.bounds.1) {
            // The costs are squared.
            "at any angle, the highest cost must be from 1e-100 to 1e100"
        } else {
            return Ok(());
        };
        Err(Error::unsupported(reason))
    }

    /// The line of a cheapest way from any of `starts` to any of `goals`, or `None` if there is none.
    ///
    /// Its points are rows and columns, with a cell's centre at whole numbers. At
    /// [any angle](Self::with_any_angle) it follows the gradient, and never touches a wall.
    /// Otherwise it joins the centres of a [path](Self::path).
    ///
    /// ```
    /// let field = gridwave_bfs::Surface::new((2, 3), [1.0; 6])?.with_any_angle()?;
    /// let line = field.trace((0, 0), (1, 2))?.unwrap();
    /// assert_eq!([line[0], line[line.len() - 1]], [[0.0, 0.0], [1.0, 2.0]]);
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn trace(
        &self,
        starts: impl IntoCells,
        goals: impl IntoCells,
    ) -> Result<Option<Vec<[f64; 2]>>, Error> {
        if self.grid.shape().is_3d() {
            return Err(Error::unsupported("a trace needs a 2-D surface"));
        }
        let goals = memory::collect(goals.into_cells())?;
        let found = SurfaceSearch::new(starts).way(self, goals, &mut Scratch::new())?;
        let centres = |cells: &[Cell]| {
            memory::collect(cells.iter().map(|cell| [cell.row as f64, cell.col as f64]))
        };
        found.map(|(path, line)| line.map_or_else(|| centres(path.cells()), Ok)).transpose()
    }

    /// The way to go from a cell in one of this surface's flows: a unit vector on the map, down and
    /// to the right. It is `None` where the flow has no next step, and in 3-D.
    ///
    /// At [any angle](Self::with_any_angle) it follows the gradient. Otherwise it is that of the step.
    ///
    /// ```
    /// use gridwave_bfs::{Surface, SurfaceSearch};
    ///
    /// let field = Surface::new((9, 9), [1.0; 81])?.with_any_angle()?;
    /// let home = SurfaceSearch::new((0, 0)).flow(&field)?;
    /// assert_eq!(format!("{:.1?}", field.direction(&home, (3, 4))), "Some([-0.6, -0.8])");
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn direction(&self, flow: &Flow<SurfaceMap>, cell: impl Into<Cell>) -> Option<[f64; 2]> {
        let (cell, shape) = (cell.into(), self.grid.shape());
        let next = flow.next_step(cell).filter(|_| flow.shape == shape && !shape.is_3d())?;
        if self.is_any_angle() {
            let graph = self.graph(Query::new(&self.grid, &[], None).ok()?).ok()?.reversed();
            let gradient = Gradient { graph: &graph, values: flow.distances.as_slice() };
            if let Some(direction) = gradient.direction(cell) {
                return Some(direction);
            }
        }
        let row = if self.widths.is_some() { cell.row } else { 0 };
        let number = self.grid.moves_between(cell, next).next()?;
        Some(self.terrain.headings[row * self.grid.moves().as_slice().len() + number])
    }
}
