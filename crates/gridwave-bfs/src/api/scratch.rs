use std::fmt;

use gridwave_grid::{DistanceMap, Grid};

use crate::SurfaceMap;
use crate::base::Source;
use crate::engine::{Engine, Overlay};
#[cfg(feature = "_force")]
use crate::{Backend, Kernel, Width, engine::plan::Choice};

/// Working memory for searches. Keep one and pass it to the `_into` and `_with` methods: once it
/// has seen a search, the same search allocates nothing. It fits any grid; use one per thread.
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
    /// The places to hide that a flow flees to.
    pub(crate) refuges: Vec<Source>,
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
