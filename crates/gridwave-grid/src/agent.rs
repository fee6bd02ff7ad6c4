//! A unit wider than a cell. Its grid holds the *places* where it can stand, each named by the
//! unit's top left cell, and keeps the map under them so that an edit need only refit a few.
//!
//! ```text
//!   the map   . . . .      places of a 2x2 unit   . . # #
//!             . . . #                             # # # #
//! ```

use std::cmp::Reverse;

use crate::raw::memory;
use crate::{Cell, Error, Grid};

#[derive(Clone, PartialEq)]
pub(crate) struct Agent {
    /// At least 2.
    pub(crate) side: usize,
    /// Only its open cells, its clearance and its costs count.
    pub(crate) map: Grid,
}

impl Grid {
    /// The grid for a square, `side` cells wide, that is placed by its top left cell. In 3-D it is
    /// a cube. A cell stays open if the square fits there, and costs as much as the dearest cell
    /// under the square. The square may lie across a joined edge.
    ///
    /// Later edits, and a search's blocked cells, are those of the map under the square. Their
    /// time depends on `side`, and not on the size of the map.
    ///
    /// A square wider than a cell cannot be combined with hexagons, thin walls or removed steps.
    ///
    /// ```
    /// let grid: gridwave_grid::Grid = "....\n...#".parse()?;
    /// let mut wide = grid.with_agent(2)?;
    /// assert_eq!(wide.to_string(), "..##\n####\n");
    ///
    /// wide.set_open((1, 3), true)?;
    /// assert_eq!(wide.to_string(), "...#\n####\n");
    /// # Ok::<(), gridwave_grid::Error>(())
    /// ```
    pub fn with_agent(mut self, side: usize) -> Result<Self, Error> {
        if side == 0 {
            return Err(Error::unsupported("an agent is at least 1 cell wide"));
        } else if side == 1 {
            return Ok(self);
        } else if self.agent.is_some() {
            return self.map_under()?.with_agent(side.saturating_add(self.agent() - 1));
        } else if self.moves.is_hex() {
            return Err(Error::unsupported(
                "a square agent does not fit hexagons; use a clearance",
            ));
        } else if self.masks.any() {
            return Err(stands_across_steps());
        }
        let uncleared = self.uncleared.take();
        let map = Self { costs: self.costs.clone(), uncleared, ..self.cells_alone()? };
        let mut open = memory::filled(self.shape.cell_count(), false)?;
        self.open_cells().for_each(|cell| open[self.shape.index(cell)] = true);
        self.least_under_agent(side, &mut open, false)?;
        let mut wide = self.with_open(&open)?;
        if let Some(costs) = map.costs() {
            let mut costs = memory::collect(costs.iter().map(|&cost| Reverse(cost)))?;
            wide.least_under_agent(side, &mut costs, Reverse(0))?;
            wide = wide.with_costs(memory::collect(costs.iter().map(|cost| cost.0))?)?;
        }
        Ok(Self { agent: Some(Box::new(Agent { side, map })), ..wide })
    }

    /// Makes a change that bears on the whole of the map under a wide unit.
    pub(crate) fn with_map_under(
        self,
        change: impl FnOnce(Self) -> Result<Self, Error>,
    ) -> Result<Self, Error> {
        change(self.map_under()?)?.with_agent(self.agent())
    }

    /// Thin walls and removed steps are for a unit of one cell.
    pub(crate) fn require_narrow(&self) -> Result<(), Error> {
        if self.agent.is_some() { Err(stands_across_steps()) } else { Ok(()) }
    }

    /// Opens or closes a cell of the map, and refits the places over it.
    pub(crate) fn set_open_under(
        &mut self,
        Agent { side, map }: &mut Agent,
        cell: Cell,
        open: bool,
    ) -> Result<(), Error> {
        let revision = map.revision;
        map.set_open(cell, open)?;
        if map.revision != revision {
            self.revision = map.revision;
            for place in self.square(cell, *side, -1) {
                let fits = open
                    && self.fits_inside(place, *side)
                    && self.square(place, *side, 1).all(|under| map.is_open_inside(under));
                self.set_open(place, fits)?;
            }
        }
        Ok(())
    }

    /// Changes a cost of the map, and those of the places over it.
    pub(crate) fn set_cost_under(
        &mut self,
        Agent { side, map }: &mut Agent,
        cell: Cell,
        cost: u32,
    ) -> Result<(), Error> {
        let old = map.cost(cell);
        if old != Some(cost) {
            // Allocating first keeps the edit from failing halfway.
            self.own_costs()?;
            map.set_cost(cell, cost)?;
            self.revision = map.revision;
            for place in self.square(cell, *side, -1) {
                let dearest = match self.cost(place) {
                    was if was == old && Some(cost) < old => {
                        self.square(place, *side, 1).filter_map(|under| map.cost(under)).max()
                    }
                    was => was.max(Some(cost)),
                };
                self.set_cost(place, dearest.unwrap_or(cost))?;
            }
        }
        Ok(())
    }

    /// Runs an edit of a wide unit's map. Meanwhile this grid's own edits are edits of places.
    pub(crate) fn edit_under(
        &mut self,
        edit: impl FnOnce(&mut Self, &mut Agent) -> Result<(), Error>,
    ) -> Option<Result<(), Error>> {
        let mut agent = self.agent.take()?;
        let outcome = edit(self, &mut agent);
        self.agent = Some(agent);
        Some(outcome)
    }

    pub(crate) fn fits_inside(&self, place: Cell, side: usize) -> bool {
        let fits = |at: usize, len: usize, wraps: bool| wraps || side <= len - at;
        let (shape, wrap) = (self.shape, self.wrap);
        fits(place.layer, shape.layers(), wrap.joins_layers() || !shape.is_3d())
            && fits(place.row, shape.rows(), wrap.joins_rows())
            && fits(place.col, shape.cols(), wrap.joins_cols())
    }

    /// The cells of a square that lie on the grid, from its first corner forwards, or with a
    /// `direction` of -1 from its last corner backwards.
    fn square(
        &self,
        corner: Cell,
        side: usize,
        direction: i64,
    ) -> impl Iterator<Item = Cell> + use<> {
        let (shape, wrap) = (self.shape, self.wrap);
        let axes = [
            (corner.layer, shape.layers(), wrap.joins_layers()),
            (corner.row, shape.rows(), wrap.joins_rows()),
            (corner.col, shape.cols(), wrap.joins_cols()),
        ];
        let [layers, rows, cols] = axes.map(|(at, len, wraps)| match (wraps, direction) {
            (true, _) => side.min(len),
            (false, 1) => side.min(len - at),
            (false, _) => side.min(at + 1),
        });
        (0..layers * rows * cols).map(move |nth| {
            let moved = |axis: usize, by: usize| {
                let (at, len, _) = axes[axis];
                (at as i64 + direction * by as i64).rem_euclid(len as i64) as usize
            };
            let line = nth / cols;
            Cell::new_3d(moved(0, line / rows), moved(1, line % rows), moved(2, nth % cols))
        })
    }
}

#[doc(hidden)]
impl Grid {
    /// The side of the unit that the grid is for.
    #[inline]
    pub fn agent(&self) -> usize {
        self.agent.as_ref().map_or(1, |agent| agent.side)
    }

    /// The open cells and the costs that edits change. Its other rules mean nothing.
    #[inline]
    pub fn cells_under(&self) -> &Self {
        self.agent.as_ref().map_or(self, |agent| &agent.map)
    }

    /// The open cells as they are with no clearance, for a unit of one cell.
    #[inline]
    pub(crate) fn bare_map(&self) -> &Self {
        self.uncleared().unwrap_or(self.cells_under())
    }

    /// Makes room for costs now, so that no later edit takes time for the whole map.
    pub fn reserve_costs(&mut self) -> Result<(), Error> {
        if let Some(agent) = &mut self.agent {
            agent.map.own_costs()?;
        }
        self.own_costs().map(drop)
    }

    /// The grid for a unit of one cell, with the same moves, wrapping and portals.
    pub fn map_under(&self) -> Result<Self, Error> {
        let map = self.cells_under();
        let places = self.places_alone()?.with_open_cells_of(map.try_clone()?);
        Ok(Self { costs: map.costs.clone(), ..places })
    }

    /// A copy that has forgotten the map under a wide unit, so that its edits are of places.
    pub fn places_alone(&self) -> Result<Self, Error> {
        Ok(Self { agent: None, ..self.try_clone()? })
    }

    /// The places at which the unit would stand on `cell`, which lies inside the grid.
    pub fn places_over(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        self.square(cell, self.agent(), -1)
    }

    /// The cells on which the unit stands at `place`, which lies inside the grid.
    pub fn cells_at(&self, place: Cell) -> impl Iterator<Item = Cell> + use<> {
        self.square(place, self.agent(), 1)
    }

    /// Gives each cell the least of the row-major `values` under a square that stands there.
    pub fn least_under_agent<T: Copy + Ord>(
        &self,
        side: usize,
        values: &mut [T],
        outside: T,
    ) -> Result<(), Error> {
        let (shape, wrap) = (self.shape(), self.wrap());
        shape.require_len(values.len())?;
        let axes = [
            (shape.cols(), 1, wrap.joins_cols()),
            (shape.rows(), shape.cols(), wrap.joins_rows()),
            (shape.layers(), shape.rows() * shape.cols(), wrap.joins_layers()),
        ];
        for (len, stride, wraps) in axes.into_iter().take(2 + usize::from(shape.is_3d())) {
            // Each pass doubles the length that a value covers.
            let (side, mut covered) = (side.min(len + 1), 1);
            while covered < side {
                let shift = covered.min(side - covered);
                for block in values.chunks_mut(len * stride) {
                    let mut ahead = memory::collect(block.iter().copied())?;
                    ahead.rotate_left(shift * stride);
                    if !wraps {
                        ahead[(len - shift) * stride..].fill(outside);
                    }
                    block
                        .iter_mut()
                        .zip(ahead)
                        .for_each(|(value, ahead)| *value = ahead.min(*value));
                }
                covered += shift;
            }
        }
        Ok(())
    }
}

fn stands_across_steps() -> Error {
    Error::unsupported(
        "an agent wider than a cell cannot be combined with thin walls or removed steps, \
         since it would stand across them",
    )
}
