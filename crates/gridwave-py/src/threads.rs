//! Running without the GIL: Ctrl-C, working memory, pools, and values that threads share.

use std::cell::{Cell, OnceCell};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};
use std::time::{Duration, Instant};

use gridwave_bfs::{Error, Scratch};
use gridwave_grid::raw::memory;
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::RwLockExt;

use crate::arguments::whole;
use crate::{Failure, Optional, raise};

/// How long a search runs between two looks for a signal. Each look waits for the GIL.
const LOOK_EVERY: Duration = Duration::from_millis(100);

/// More than a new thread takes for its stack and its own variables.
const THREAD_BYTES: usize = 4 << 20;

/// What a thread's search knows of signals.
#[derive(Default)]
enum Watch {
    #[default]
    Off,
    /// On, and too young to have read the clock.
    Started,
    Since(Instant),
    /// A signal's handler raised this.
    Raised(PyErr),
}

thread_local! {
    static WATCH: Cell<Watch> = Cell::default();
    static SCRATCH: Cell<Option<Box<Scratch>>> = Cell::default();
    /// Set on the threads of a pool.
    static POOL_IS_STOPPED: OnceCell<Arc<AtomicBool>> = OnceCell::default();
}

/// The hook that every search calls now and then.
pub(crate) fn wants_to_stop() -> bool {
    let watch = match WATCH.take() {
        Watch::Started => Watch::Since(Instant::now()),
        Watch::Since(then) if then.elapsed() >= LOOK_EVERY => {
            let raised = Python::try_attach(|py| py.check_signals().err()).flatten();
            raised.map_or_else(|| Watch::Since(Instant::now()), Watch::Raised)
        }
        unchanged => unchanged,
    };
    let has_raised = matches!(watch, Watch::Raised(_));
    WATCH.set(watch);
    has_raised
        || POOL_IS_STOPPED.with(|flag| flag.get().is_some_and(|flag| flag.load(Ordering::Relaxed)))
}

/// Runs work with the GIL released, and raises its error or that of Ctrl-C.
pub(crate) fn released<T: Send, E: Failure>(
    py: Python<'_>,
    work: impl FnOnce() -> Result<T, E> + Send,
) -> PyResult<T> {
    WATCH.set(Watch::Started);
    let result = py.detach(work);
    match WATCH.take() {
        Watch::Raised(error) => Err(error),
        _ => result.map_err(E::raise),
    }
}

/// As [`released`], with this thread's working memory.
pub(crate) fn with_scratch<T: Send, E: Failure>(
    py: Python<'_>,
    work: impl FnOnce(&mut Scratch) -> Result<T, E> + Send,
) -> PyResult<T> {
    // Taken, not borrowed: a signal's handler may search too.
    let mut scratch = SCRATCH.take().unwrap_or_default();
    let result = released(py, || work(&mut scratch));
    // Whoever is told that memory ran out gets it back.
    if !result.as_ref().is_err_and(|e| e.is_instance_of::<PyMemoryError>(py)) {
        SCRATCH.set(Some(scratch));
    }
    result
}

/// Makes Ctrl-C wait for the rest of the work that this thread does without the GIL.
pub(crate) fn defer_signals() {
    WATCH.set(Watch::Off);
}

pub(crate) type Progress<'a> = &'a (dyn Fn(usize) -> ControlFlow<()> + Sync);

/// Runs long work on a pool of its own, which a fork cannot have left broken. Python sees Ctrl-C
/// only on its main thread, so this one waits and keeps asking.
pub(crate) fn on_pool<T: Send>(
    py: Python<'_>,
    threads: Optional<'_, '_>,
    work: impl FnOnce(Progress<'_>) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let wanted = threads.map(|threads| whole(threads, "threads")).transpose()?;
    let threads = wanted.map_or(cores, |wanted| cores.min(wanted as usize));
    if threads == 0 {
        return Err(PyValueError::new_err("threads must be at least 1"));
    }
    // A thread that finds no memory as it starts ends the process.
    memory::require_room(threads, THREAD_BYTES).map_err(raise)?;
    let is_stopped = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&is_stopped);
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .start_handler(move |_| POOL_IS_STOPPED.with(|own| drop(own.set(Arc::clone(&flag)))))
        .build()
        .map_err(std::io::Error::other)?;
    let progress = |_| match is_stopped.load(Ordering::Relaxed) {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    };
    py.detach(|| {
        let (sender, receiver) = channel();
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| drop(sender.send(work(&progress))));
            loop {
                match receiver.recv_timeout(LOOK_EVERY) {
                    Err(RecvTimeoutError::Timeout) => {
                        Python::attach(|py| py.check_signals())
                            .inspect_err(|_| is_stopped.store(true, Ordering::Relaxed))?;
                    }
                    result => return result.unwrap_or(Err(Error::Cancelled)).map_err(raise),
                }
            }
        })
    })
}

/// A value that many threads read and edit. A reader waits for an edit to end.
///
/// No Python code may run while a guard is held, or it could wait for that guard for ever.
pub(crate) struct Shared<T>(RwLock<T>);

impl<T> Shared<T> {
    pub(crate) fn new(value: T) -> Self {
        Self(RwLock::new(value))
    }

    pub(crate) fn read(&self, py: Python<'_>) -> RwLockReadGuard<'_, T> {
        self.0.read_py_attached(py).unwrap_or_else(PoisonError::into_inner)
    }

    /// For a thread that has released the GIL.
    pub(crate) fn read_released(&self) -> RwLockReadGuard<'_, T> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// For a thread that has released the GIL.
    pub(crate) fn write(&self) -> RwLockWriteGuard<'_, T> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }
}
