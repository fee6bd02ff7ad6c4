use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use gridwave_bfs::Error;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arguments::whole;
use crate::{Any, raise};

pub(crate) type Progress<'a> = &'a (dyn Fn(usize) -> ControlFlow<()> + Sync);

/// Runs long work on a pool of its own, which a fork cannot have left broken. Python sees Ctrl-C
/// only on its main thread, so this one waits and keeps asking.
pub(crate) fn interruptible<T: Send>(
    py: Python<'_>,
    threads: Option<&Any<'_>>,
    work: impl FnOnce(Progress<'_>) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let threads = threads.map_or(Ok(cores), |threads| {
        whole(threads, "threads").map(|threads| cores.min(threads as usize))
    })?;
    if threads == 0 {
        return Err(PyValueError::new_err("threads must be at least 1"));
    }
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .map_err(std::io::Error::other)?;
    let is_stopped = &AtomicBool::new(false);
    let progress = |_| {
        if is_stopped.load(Ordering::Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    py.detach(|| {
        let (sender, receiver) = channel();
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| drop(sender.send(work(&progress))));
            loop {
                match receiver.recv_timeout(Duration::from_millis(20)) {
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
