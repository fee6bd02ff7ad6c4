//! A grid's prepared forms. Each is derived from the model when a kernel first asks for it, and
//! then follows the grid's edits.

pub(crate) mod bricks;
pub(crate) mod entries;
mod islands;
pub(crate) mod jump_table;
pub(crate) mod panes;
pub(crate) mod shifts;
pub(crate) mod strips;
pub(crate) mod tiles;
pub(crate) mod tolls;
pub(crate) mod ways;

use std::sync::{Arc, OnceLock};

use gridwave_grid::raw::{Cache, Change};
use gridwave_grid::{Error, Grid};

use self::bricks::Bricks;
use self::entries::Entries;
use self::islands::Islands;
use self::jump_table::JumpTable;
use self::panes::Panes;
use self::shifts::Shifts;
use self::strips::Strips;
use self::tolls::Toll;
use self::ways::Ways;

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

#[derive(Clone, Default)]
pub(crate) struct Layouts {
    bricks: Lazy<Bricks>,
    shifts: Lazy<Shifts>,
    pub(crate) islands: Islands,
    jump_table: Lazy<JumpTable>,
    strips: Lazy<Strips>,
    /// Forwards and backwards.
    entries: [Lazy<Entries>; 2],
    /// Forwards, and backwards where that differs.
    steps: [Steps; 2],
    tolls: Lazy<Vec<Toll>>,
}

/// A grid's legal steps, taken one way.
#[derive(Clone, Default)]
struct Steps {
    ways: Lazy<Ways>,
    panes: Lazy<Panes>,
}

impl Steps {
    fn follow(&mut self, grid: &Grid, change: Change) {
        let cells = match change {
            Change::Open(cell) => [Some(cell), None],
            Change::Step(a, b) => [Some(a), Some(b)],
            Change::Cost(_) => return,
            Change::Rules => return *self = Self::default(),
        };
        for cell in cells.into_iter().flatten() {
            self.ways.edit(|ways| ways.refresh(grid, cell));
            match self.ways.0.get() {
                Some(ways) => self.panes.edit(|panes| panes.refresh(ways, cell)),
                None => self.panes.forget(),
            }
        }
    }

    /// Where every step has a like step back, both directions share one form.
    #[inline]
    fn of(grid: &Grid, is_backward: bool) -> (&Self, bool) {
        let differs =
            is_backward && (grid.features().has_one_way_steps || !grid.moves().is_symmetric());
        (&grid.layouts().steps[usize::from(differs)], differs)
    }
}

impl Cache for Layouts {
    fn follow(&mut self, grid: &Grid, change: Change) {
        // With no `..`, a new form does not compile until it follows every change.
        let Self { bricks, shifts, islands, jump_table, steps, tolls, strips, entries } = self;
        islands.follow(grid, change);
        match change {
            Change::Open(cell) => jump_table.edit(|jump_table| jump_table.flip(cell)),
            Change::Cost(_) | Change::Step(..) => {}
            Change::Rules => jump_table.forget(),
        }
        for entries in entries {
            match change {
                Change::Open(cell) => entries.edit(|entries| entries.refresh(grid, cell)),
                Change::Step(a, b) => entries.edit(|entries| {
                    entries.refresh(grid, a);
                    entries.refresh(grid, b);
                }),
                Change::Cost(_) => {}
                Change::Rules => entries.forget(),
            }
        }
        steps.iter_mut().for_each(|steps| steps.follow(grid, change));
        match (change, steps.iter().find_map(|steps| steps.panes.0.get()).zip(grid.costs())) {
            (Change::Cost(cell), Some((panes, costs))) => {
                tolls.edit(|tolls| tolls::refresh(tolls, panes, costs, cell))
            }
            (Change::Cost(_) | Change::Rules, _) => tolls.forget(),
            (Change::Open(_) | Change::Step(..), _) => {}
        }
        if !matches!(change, Change::Cost(_)) {
            shifts.forget();
        }
        match change {
            Change::Open(cell) => {
                bricks.edit(|bricks| bricks.set(cell, grid.is_open(cell)));
                strips.edit(|strips| strips.set(0, cell, grid.is_open(cell)));
            }
            Change::Cost(_) | Change::Step(..) | Change::Rules => {}
        }
    }

    fn for_clone(&self) -> Box<dyn Cache> {
        Box::new(self.clone())
    }
}

/// The forms of a grid.
pub(crate) trait Prepared {
    fn layouts(&self) -> &Layouts;
    /// `None` unless there are costs, and each that counts fits a byte.
    fn tolls(&self, panes: &Panes) -> Result<Option<&[Toll]>, Error>;
    fn ways(&self, is_backward: bool) -> Result<&Ways, Error>;
    fn panes(&self, is_backward: bool) -> Result<&Panes, Error>;
    fn bricks(&self) -> Result<&Bricks, Error>;
    fn shifts(&self) -> Result<&Shifts, Error>;
    fn jump_table(&self) -> Result<&JumpTable, Error>;
    fn strips(&self) -> Result<&Strips, Error>;
    fn entries(&self, is_backward: bool) -> Result<&Entries, Error>;
}

impl Prepared for Grid {
    #[inline]
    fn layouts(&self) -> &Layouts {
        self.cache()
    }

    fn bricks(&self) -> Result<&Bricks, Error> {
        self.layouts().bricks.get(|| Bricks::new(self))
    }

    fn shifts(&self) -> Result<&Shifts, Error> {
        self.layouts().shifts.get(|| Shifts::new(self))
    }

    #[inline]
    fn ways(&self, is_backward: bool) -> Result<&Ways, Error> {
        let (steps, is_backward) = Steps::of(self, is_backward);
        steps.ways.get(|| Ways::new(self, is_backward))
    }

    fn tolls(&self, panes: &Panes) -> Result<Option<&[Toll]>, Error> {
        let costs = self.entry_costs().filter(|_| self.entry_cost_bounds().1 <= u8::MAX.into());
        let tolls = costs.map(|costs| self.layouts().tolls.get(|| tolls::cut_all(panes, costs)));
        Ok(tolls.transpose()?.map(Vec::as_slice))
    }

    fn panes(&self, is_backward: bool) -> Result<&Panes, Error> {
        Steps::of(self, is_backward)
            .0
            .panes
            .get(|| Panes::new(self.shape(), self.ways(is_backward)?))
    }

    #[inline]
    fn jump_table(&self) -> Result<&JumpTable, Error> {
        self.layouts().jump_table.get(|| JumpTable::new(self))
    }

    #[inline]
    fn strips(&self) -> Result<&Strips, Error> {
        self.layouts().strips.get(|| Strips::new(self))
    }

    #[inline]
    fn entries(&self, is_backward: bool) -> Result<&Entries, Error> {
        self.layouts().entries[usize::from(is_backward)].get(|| Entries::new(self, is_backward))
    }
}
