//! Where the searches keep what they prepare from a grid. The grid knows nothing of its contents.

use std::any::Any;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::OnceLock;

use crate::{Cell, Grid};

/// An edit of a grid.
#[derive(Clone, Copy, Debug)]
pub enum Change {
    /// The cell was opened or closed.
    Open(Cell),
    /// The cell has another cost.
    Cost(Cell),
    /// A thin wall or a step between these neighbours came or went. A thin wall also bears on the
    /// diagonals that pass it, which start no farther than one move from either cell.
    Step(Cell, Cell),
    /// Anything but the shape and the open cells may differ.
    Rules,
}

/// Forms that are derived from a grid, and follow it.
pub trait Cache: Any + Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Catches up with an edit that `grid` already shows.
    fn follow(&mut self, grid: &Grid, change: Change);
    /// The cache for a clone of the grid.
    fn for_clone(&self) -> Box<dyn Cache>;
}

#[derive(Default)]
pub(crate) struct Slot(OnceLock<Box<dyn Cache>>);

impl Clone for Slot {
    fn clone(&self) -> Self {
        self.0.get().map_or_else(Self::default, |cache| Self(cache.for_clone().into()))
    }
}

#[doc(hidden)]
impl Grid {
    /// The grid's cache. A program has only one type of them.
    #[inline]
    pub fn cache<C: Cache + Default>(&self) -> &C {
        let cache: &dyn Any = &**self.cache.0.get_or_init(|| Box::new(C::default()));
        cache.downcast_ref().expect("a program has only one type of cache")
    }

    /// A copy with an empty cache.
    pub fn without_cache(&self) -> Self {
        Self { cache: Slot::default(), ..self.clone() }
    }

    /// Every edit ends here.
    pub(crate) fn announce(&mut self, change: Change) {
        self.revision = crate::grid::next_revision();
        if let Some(mut cache) = self.cache.0.take() {
            cache.follow(self, change);
            self.cache.0 = cache.into();
        }
    }
}
