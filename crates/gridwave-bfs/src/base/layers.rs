//! Searches through time and through states, as kernels see them.

use gridwave_grid::{Cell, CellSet, Error};

use gridwave_grid::raw::memory;

use super::{Path, Rules};

/// Where a walker is, in which state, and how far it has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Node {
    pub(crate) cell: Cell,
    pub(crate) state: usize,
    pub(crate) distance: u32,
}

/// Obstacles that move with a period.
pub(crate) trait Phases {
    fn period(&self) -> usize;

    /// The cells that are blocked at `tick`, which may be worked out only now.
    fn at(&self, tick: u32) -> Result<&CellSet, Error>;
}

/// Rules on a grid, and where a walker begins and ends among their states.
#[derive(Clone, Copy)]
pub(crate) struct Ruled<'a> {
    pub(crate) rules: &'a Rules,
    /// Each cell's kind, in row-major order. With none, all are of kind 0.
    pub(crate) kinds: Option<&'a [u8]>,
    /// For each state and kind, whether such a cell shuts a corner. `None` if none ever does.
    pub(crate) shut: Option<&'a [bool]>,
    pub(crate) first_state: usize,
    /// Sorted. With none, any state will do.
    pub(crate) goal_states: Option<&'a [usize]>,
    /// Whether a visit in one state makes later visits in all higher states needless.
    pub(crate) is_lower_better: bool,
    /// The most that a rule adds to a step.
    pub(crate) dearest: u32,
}

impl Ruled<'_> {
    #[inline(always)]
    pub(crate) fn kind(&self, index: usize) -> usize {
        self.kinds.map_or(0, |kinds| kinds[index].into())
    }

    #[inline]
    pub(crate) fn may_end_in(&self, state: usize) -> bool {
        self.goal_states.is_none_or(|states| states.binary_search(&state).is_ok())
    }
}

impl Path {
    /// The cells of a route, which has at least one.
    pub(crate) fn along(route: &[Node]) -> Result<Self, Error> {
        let cells = memory::collect(route.iter().map(|node| node.cell))?;
        Ok(Self { cells, distance: route.last().map_or(0, |end| end.distance) })
    }
}
