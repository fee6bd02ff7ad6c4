use std::fmt;

use gridwave_grid::raw::Reach;
use gridwave_grid::{DistanceMap, Grid};

use crate::SurfaceMap;
use crate::base::Source;
use crate::engine::{Engine, Overlay};
#[cfg(feature = "_force")]
use crate::{Backend, Kernel, Width, engine::plan::Choice};

/// Working memory for searches. Keep one and pass it to the `_into` and `_with` methods, which then
/// need not make it anew. It fits any grid; use one per thread.
///
/// Once it and the output are warm, these allocate nothing when they are repeated: `distances_into`
/// on a grid or a surface, and on a grid `distances_into_slice`, `fill_into`, `nearest_into` and
/// `relabel`. Nor do a grid's `flow_into` and `flow_within_into`, unless cells are blocked or a step
/// is free. The others allocate what they return, and some also lists of their own.
///
/// ```
/// use gridwave_bfs::{DistanceMap, Grid, Scratch, Search};
///
/// let grid = Grid::open((64, 64))?;
/// let mut scratch = Scratch::new();
/// let mut map = DistanceMap::new();
/// for row in 0..64 {
///     Search::new((row, 0)).distances_into(&grid, &mut scratch, &mut map)?;
///     assert_eq!(map.get((0, 0)), Some(row as u32));
/// }
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
#[derive(Default)]
pub struct Scratch {
    pub(crate) engine: Engine,
    /// Distances that are only a means to an answer: those behind a path, or a walker's.
    pub(crate) map: DistanceMap,
    pub(crate) hazard: DistanceMap,
    /// The grid on which a hazard last spread, after the revision of the one with costs.
    pub(crate) without_costs: Option<(u64, Grid)>,
    pub(crate) overlay: Overlay,
    pub(crate) reach: Reach,
    /// The places within reach of a flow's goals.
    pub(crate) ends: Vec<Source>,
    /// What a flow is searched from, where that is not its sources: the places to hide, say.
    pub(crate) sources: Vec<Source>,
    /// The distances behind a path on a surface.
    pub(crate) real: SurfaceMap,
}

impl Scratch {
    /// Empty working memory; it grows as needed.
    pub fn new() -> Self {
        Self::default()
    }
}

#[cfg(feature = "_force")]
#[doc(hidden)]
impl Scratch {
    /// Searches run on `backend` and, if one is given, on `kernel` alone. One that it cannot run
    /// is an error.
    pub fn forcing(kernel: Option<Kernel>, backend: Backend) -> Self {
        Self::choosing(kernel.map_or(Choice::Auto, Choice::Force), backend)
    }

    /// Searches run on `kernel` wherever it can run them.
    pub fn preferring(kernel: Kernel, backend: Backend) -> Self {
        Self::choosing(Choice::Prefer(kernel), backend)
    }

    /// Searches run on the kernels that a build without optimisation chooses.
    pub fn unoptimised() -> Self {
        let mut scratch = Self::new();
        scratch.engine.plans_unoptimised = true;
        scratch
    }

    /// Keeps the sweep to lanes that are at least so wide. The widest for whole distances has 32 bits.
    pub fn with_lane(mut self, least: Width) -> Self {
        self.engine.least_lane = least.min(Width::U32);
        self
    }

    /// The lane of the latest search, if it ran on the sweep.
    pub fn lane(&self) -> Width {
        self.engine.lane
    }

    fn choosing(choice: Choice, backend: Backend) -> Self {
        let mut scratch = Self::new();
        scratch.engine.choice = choice;
        scratch.engine.backend = backend;
        scratch
    }

    /// The kernels that have run since the last call, in the plan's order.
    pub fn take_kernels(&mut self) -> Vec<Kernel> {
        let ran = std::mem::take(&mut self.engine.ran);
        Kernel::ALL.iter().copied().filter(|&kernel| ran >> kernel as u32 & 1 != 0).collect()
    }
}

impl fmt::Debug for Scratch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scratch").finish_non_exhaustive()
    }
}
