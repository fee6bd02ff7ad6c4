//! Many searches, on all cores if the feature `rayon` is on.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use gridwave_grid::Error;
use gridwave_grid::raw::memory;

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
        // Working memory is handed on, since it is warm and holds what it derived from the grid.
        let spare = std::sync::Mutex::new(Vec::<Scratch>::new());
        let spare = || spare.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let each = |item: &I| {
            let mut scratch = spare().pop().unwrap_or_default();
            let found = each(&mut scratch, item);
            spare().push(scratch);
            found
        };
        items.par_iter().map(each).collect()
    }
    #[cfg(not(feature = "rayon"))]
    run_here(items, &mut Scratch::new(), |item, scratch| each(scratch, item))
}

/// The results in order, found on this thread.
pub(crate) fn run_here<I, T>(
    items: &[I],
    scratch: &mut Scratch,
    search: impl Fn(&I, &mut Scratch) -> Result<T, Error>,
) -> Result<Vec<T>, Error> {
    let mut results = Vec::new();
    memory::reserve(&mut results, items.len())?;
    for item in items {
        results.push(search(item, scratch)?);
    }
    Ok(results)
}
