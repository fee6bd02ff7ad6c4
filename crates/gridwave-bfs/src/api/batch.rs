//! Many searches, on all cores if the feature `rayon` is on.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error};

use crate::Scratch;

/// Where some searches run.
pub(crate) enum Threads<'a> {
    /// As in [`run`], with its `progress`.
    All(&'a (dyn Fn(usize) -> ControlFlow<()> + Sync)),
    This(&'a mut Scratch),
}

impl Threads<'_> {
    pub(crate) fn run<I: Sync, T: Send>(
        self,
        items: &[I],
        search: impl Fn(&I, &mut Scratch) -> Result<T, Error> + Sync,
    ) -> Result<Vec<T>, Error> {
        match self {
            Self::All(progress) => run(items, progress, search),
            Self::This(scratch) => run_here(items, scratch, search),
        }
    }
}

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
    // One search alone need not start the threads, which may fail.
    #[cfg(feature = "rayon")]
    if items.len() > 1 {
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
        let mut slots = memory::collect(items.iter().map(|_| None))?;
        let fill = |(slot, item): (&mut Option<T>, &I)| each(item).map(|found| *slot = Some(found));
        slots.par_iter_mut().zip(items).try_for_each(fill)?;
        return memory::collect(slots.into_iter().flatten());
    }
    run_here(items, &mut Scratch::new(), |item, scratch| each(scratch, item))
}

/// Each source with the goal at the same place.
pub(crate) fn pair<S: Copy>(sources: &[S], goals: &[Cell]) -> Result<Vec<(S, Cell)>, Error> {
    if goals.len() != sources.len() {
        return Err(Error::unsupported("there must be exactly one goal for each start"));
    }
    memory::collect(sources.iter().copied().zip(goals.iter().copied()))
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
