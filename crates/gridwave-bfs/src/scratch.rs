use std::fmt;

use gridwave_grid::DistanceMap;

use crate::kernel::Kernels;
use crate::overlay::Overlay;

/// Working memory for searches. Keep one and pass it to the `_into` and `_with` methods: once it
/// has seen a search, the same search allocates nothing. It fits any grid; use one per thread.
#[derive(Default)]
pub struct Scratch {
    pub(crate) kernels: Kernels,
    /// Distances that are only a means to an answer: those behind a path, or a walker's.
    pub(crate) map: DistanceMap,
    pub(crate) hazard: DistanceMap,
    pub(crate) overlay: Overlay,
}

impl Scratch {
    /// Empty working memory; it grows as needed.
    pub fn new() -> Self {
        Self::default()
    }

    /// Working memory whose searches use the given kernel and back end wherever those apply.
    #[cfg(feature = "_force")]
    #[doc(hidden)]
    pub fn forcing(choice: crate::Choice, backend: crate::Backend) -> Self {
        let mut scratch = Self::new();
        (scratch.kernels.choice, scratch.kernels.backend) = (choice, backend);
        scratch
    }
}

impl fmt::Debug for Scratch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scratch").finish_non_exhaustive()
    }
}
