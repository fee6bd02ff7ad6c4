//! The regions of a grid on which searches keep finding no route, so that the next need not run.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gridwave_grid::raw::Change;
use gridwave_grid::{Cell, Grid, Shape};

/// One more failure is borne for so many cells that would have to be labelled.
const CELLS_PER_FAILURE: usize = 1 << 20;

#[derive(Default)]
pub(crate) struct Components {
    /// Spares the lock on a grid that has no labels.
    has_labels: AtomicBool,
    state: Mutex<State>,
}

#[derive(Clone, Default)]
struct State {
    /// For each cell. No route joins cells with different labels.
    labels: Option<Arc<Vec<u32>>>,
    /// Whether new labels would be the same.
    is_exact: bool,
    /// The searches in vain since the labels were made or dropped.
    failures: usize,
}

impl Components {
    /// Whether no source is known to share a region with a goal. Long lists on both sides are left
    /// to the search.
    #[inline]
    pub(crate) fn keep_apart(
        &self,
        shape: Shape,
        mut sources: impl ExactSizeIterator<Item = Cell>,
        goals: &[Cell],
    ) -> bool {
        if !self.has_labels.load(Ordering::Relaxed) || sources.len().min(goals.len()) > 16 {
            return false;
        }
        let Some(labels) = self.state().labels.clone() else { return false };
        let label = |cell| labels[shape.index(cell)];
        sources.all(|source| goals.iter().all(|&goal| label(goal) != label(source)))
    }

    /// Counts a search in vain, and tells whether it is now worth making labels.
    pub(crate) fn note_failure(&self, shape: Shape) -> bool {
        let mut state = self.state();
        state.failures += usize::from(!state.is_exact);
        let is_due = state.failures >= 2 + shape.cell_count() / CELLS_PER_FAILURE;
        if is_due {
            state.failures = 0;
        }
        is_due
    }

    pub(crate) fn keep(&self, labels: Vec<u32>) {
        *self.state() = State { labels: Some(Arc::new(labels)), is_exact: true, failures: 0 };
        self.has_labels.store(true, Ordering::Relaxed);
    }

    /// Labels stay true while no step is added, so a door may close and open again.
    #[inline]
    pub(crate) fn follow(&mut self, grid: &Grid, change: Change) {
        let state = self.state.get_mut().unwrap_or_else(PoisonError::into_inner);
        let Some(labels) = &state.labels else { return };
        match change {
            Change::Cost(_) => {}
            Change::Open(cell) if !grid.is_open(cell) || labels[grid.shape().index(cell)] != 0 => {
                state.is_exact = false;
            }
            Change::Open(_) | Change::Step(..) | Change::Rules => *self = Self::default(),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clone for Components {
    fn clone(&self) -> Self {
        let state = self.state().clone();
        Self { has_labels: state.labels.is_some().into(), state: state.into() }
    }
}
