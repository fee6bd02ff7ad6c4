//! Many searches, on all cores if the feature `rayon` is on.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use gridwave_grid::Error;

use crate::Scratch;

/// The results in order. `progress` hears how many are done, from any thread, and may stop the rest.
pub(crate) fn run<I: Sync, T: Send>(
    items: &[I],
    progress: impl Fn(usize) -> ControlFlow<()> + Sync,
    search: impl Fn(&I, &mut Scratch) -> Result<T, Error> + Sync,
) -> Result<Vec<T>, Error> {
    let done = AtomicUsize::new(0);
    let each = |scratch: &mut Scratch, item: &I| {
        let found = search(item, scratch)?;
        if progress(done.fetch_add(1, Ordering::Relaxed) + 1).is_break() {
            Err(Error::Cancelled)
        } else {
            Ok(found)
        }
    };
    #[cfg(feature = "rayon")]
    {
        use rayon::prelude::*;
        // Each share starts with new working memory, so shares should not be tiny.
        let least = items.len() / (8 * rayon::current_num_threads()) + 1;
        items.par_iter().with_min_len(least).map_init(Scratch::new, each).collect()
    }
    #[cfg(not(feature = "rayon"))]
    {
        let mut scratch = Scratch::new();
        items.iter().map(|item| each(&mut scratch, item)).collect()
    }
}

/// Fails, rather than aborts later, if the system has no room for so many values.
pub(crate) fn require_room(count: usize, bytes_each: usize) -> Result<(), Error> {
    let (bytes, mut probe) = (count.saturating_mul(bytes_each), Vec::<u8>::new());
    let reserved = probe.try_reserve_exact(bytes);
    // An allocation that is never used may be optimised away.
    std::hint::black_box(&probe);
    reserved.map_err(|_| Error::OutOfMemory { bytes })
}
