//! A grid's prepared forms. Each is derived from the model when a kernel first asks for it, and
//! then follows the grid's edits.

pub(crate) mod bricks;
mod components;
pub(crate) mod jump_table;
mod links;
pub(crate) mod shifts;
pub(crate) mod strips;
pub(crate) mod successors;
pub(crate) mod tiles;

use std::sync::{Arc, OnceLock};

use gridwave_grid::raw::{Cache, Change};
use gridwave_grid::{Cell, Error, Grid};

use self::bricks::Bricks;
use self::components::Components;
use self::jump_table::JumpTable;
use self::shifts::Shifts;
use self::strips::Strips;
use self::successors::Successors;
use self::tiles::{TileCosts, TileMasks, Tiling};
use crate::base::moved;

/// A form that may not have been made yet. The clones of a grid share it.
pub(crate) struct Lazy<T>(OnceLock<Arc<T>>);

impl<T> Lazy<T> {
    #[inline]
    pub(crate) fn get(&self, make: impl FnOnce() -> Result<T, Error>) -> Result<&T, Error> {
        if let Some(made) = self.0.get() {
            return Ok(made);
        }
        let made = Arc::new(make()?);
        Ok(self.0.get_or_init(|| made))
    }

    /// Edits the form in place. One that is shared is dropped, since a copy could fail.
    fn edit(&mut self, edit: impl FnOnce(&mut T)) {
        match self.0.get_mut().and_then(Arc::get_mut) {
            Some(own) => edit(own),
            None => self.forget(),
        }
    }

    fn forget(&mut self) {
        self.0.take();
    }
}

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<T> Clone for Lazy<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// A form of a grid's legal steps, taken one way.
trait Masks {
    /// Catches up with a cell that was opened or closed.
    fn follow_cell(&mut self, grid: &Grid, cell: Cell);
    /// Catches up with an edit of the steps of `cell`, and tells whether it could.
    fn follow_steps(&mut self, grid: &Grid, cell: Cell) -> bool;
}

/// Masks for searches that go forwards, and for those that go backwards where they differ.
struct Directed<T>([Lazy<T>; 2]);

impl<T: Masks> Directed<T> {
    #[inline]
    fn get(
        &self,
        grid: &Grid,
        is_backward: bool,
        make: fn(&Grid, bool) -> Result<T, Error>,
    ) -> Result<&T, Error> {
        let differs =
            is_backward && (grid.features().has_one_way_steps || !grid.moves().is_symmetric());
        self.0[usize::from(differs)].get(|| make(grid, differs))
    }

    fn follow(&mut self, grid: &Grid, change: Change) {
        for masks in &mut self.0 {
            let mut is_kept = true;
            match change {
                Change::Open(cell) => masks.edit(|masks| masks.follow_cell(grid, cell)),
                Change::Step(a, b) => masks.edit(|masks| {
                    is_kept = masks.follow_steps(grid, a) && masks.follow_steps(grid, b)
                }),
                Change::Cost(_) => {}
                Change::Rules => is_kept = false,
            }
            if !is_kept {
                masks.forget();
            }
        }
    }
}

impl<T> Default for Directed<T> {
    fn default() -> Self {
        Self(Default::default())
    }
}

impl<T> Clone for Directed<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// Shows `each` the steps that an edit of `centre` can bear on, as a search takes them: the change
/// of row and column, the cell that is entered, and whether that is legal. The moves are planar.
fn for_each_step_near(
    grid: &Grid,
    centre: Cell,
    is_backward: bool,
    mut each: impl FnMut([i64; 2], Cell, bool),
) {
    let is_near = |cell: &Cell| {
        grid.shape().contains(*cell)
            && cell.row.abs_diff(centre.row).max(cell.col.abs_diff(centre.col)) < 2
    };
    for from in (0..9).map(|place| moved(centre, [0, place / 3 - 1, place % 3 - 1])).filter(is_near)
    {
        for (number, &step) in grid.moves().as_slice().iter().enumerate() {
            let change @ [_, rows, cols] = grid.offset_from(from.row, step);
            let Some(to) = Some(moved(from, change)).filter(is_near) else { continue };
            let is_legal = grid.is_open(from) && grid.step_from(from, number).is_some();
            match is_backward {
                false => each([rows, cols], to, is_legal),
                true => each([-rows, -cols], from, is_legal),
            }
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Layouts {
    bricks: Lazy<Bricks>,
    pub(crate) components: Components,
    jump_table: Lazy<JumpTable>,
    shifts: Lazy<Shifts>,
    strips: Directed<Strips>,
    successors: Directed<Successors>,
    tile_costs: Lazy<TileCosts>,
    tile_masks: Directed<TileMasks>,
}

impl Cache for Layouts {
    fn follow(&mut self, grid: &Grid, change: Change) {
        // With no `..`, a new form does not compile until it follows every change.
        let Self {
            bricks,
            components,
            jump_table,
            shifts,
            strips,
            successors,
            tile_costs,
            tile_masks,
        } = self;
        components.follow(grid, change);
        strips.follow(grid, change);
        successors.follow(grid, change);
        tile_masks.follow(grid, change);
        match change {
            Change::Open(cell) => {
                bricks.edit(|bricks| bricks.set(cell, grid.is_open(cell)));
                jump_table.edit(|table| table.flip(cell));
                shifts.forget();
            }
            Change::Cost(cell) => tile_costs.edit(|costs| {
                costs.set(cell, grid.costs().map_or(1, |costs| costs[grid.shape().index(cell)]))
            }),
            Change::Step(..) => shifts.forget(),
            Change::Rules => {
                jump_table.forget();
                shifts.forget();
                tile_costs.forget();
            }
        }
    }

    fn for_clone(&self) -> Box<dyn Cache> {
        Box::new(self.clone())
    }
}

/// The forms of a grid.
pub(crate) trait Prepared {
    fn layouts(&self) -> &Layouts;
    fn bricks(&self) -> Result<&Bricks, Error>;
    fn jump_table(&self) -> Result<&JumpTable, Error>;
    fn shifts(&self) -> Result<&Shifts, Error>;
    fn strips(&self, is_backward: bool) -> Result<&Strips, Error>;
    fn successors(&self, is_backward: bool) -> Result<&Successors, Error>;
    /// Going backwards, the others may be those of the opposite moves. These never are.
    fn own_successors(&self, is_backward: bool) -> Result<&Successors, Error>;
    fn tile_costs(&self) -> Result<&TileCosts, Error>;
    fn tile_masks(&self, is_backward: bool) -> Result<&TileMasks, Error>;
}

impl Prepared for Grid {
    #[inline]
    fn layouts(&self) -> &Layouts {
        self.cache()
    }

    fn bricks(&self) -> Result<&Bricks, Error> {
        self.layouts().bricks.get(|| Bricks::new(self))
    }

    #[inline]
    fn jump_table(&self) -> Result<&JumpTable, Error> {
        self.layouts().jump_table.get(|| JumpTable::new(self))
    }

    fn shifts(&self) -> Result<&Shifts, Error> {
        self.layouts().shifts.get(|| Shifts::new(self))
    }

    #[inline]
    fn strips(&self, is_backward: bool) -> Result<&Strips, Error> {
        self.layouts().strips.get(self, is_backward, Strips::new)
    }

    #[inline]
    fn successors(&self, is_backward: bool) -> Result<&Successors, Error> {
        self.layouts().successors.get(self, is_backward, Successors::new)
    }

    fn own_successors(&self, is_backward: bool) -> Result<&Successors, Error> {
        self.layouts().successors.0[usize::from(is_backward)]
            .get(|| Successors::new(self, is_backward))
    }

    fn tile_costs(&self) -> Result<&TileCosts, Error> {
        let costs = self.costs().unwrap_or_default();
        self.layouts().tile_costs.get(|| TileCosts::new(Tiling::new(self.shape()), costs))
    }

    #[inline]
    fn tile_masks(&self, is_backward: bool) -> Result<&TileMasks, Error> {
        self.layouts().tile_masks.get(self, is_backward, TileMasks::new)
    }
}
