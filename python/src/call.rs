//! A library call as Python runs it: without the GIL, until Ctrl-C, and with notices as warnings.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use keymaze::job::{Context, Error, Monitor, Notice};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::errors;

pub const LOOK_FOR_SIGNALS_EVERY: Duration = Duration::from_millis(50);

/// The monitor of one call. Its clones are the same one.
#[derive(Clone, Default)]
pub struct CallMonitor {
    is_cancelled: Arc<AtomicBool>,
    warnings: Arc<Mutex<Vec<String>>>,
}

impl Monitor for CallMonitor {
    fn notice(&self, notice: Notice) {
        if notice.is_warning() {
            self.warnings
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .push(errors::notice(&notice));
        }
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}

impl CallMonitor {
    pub fn context(&self, threads: Option<NonZeroUsize>) -> Context {
        Context::new().with_threads(threads).with_monitor(self.clone())
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Issues the warnings that have come since the last time.
    pub fn warn(&self, py: Python) -> PyResult<()> {
        let warnings =
            std::mem::take(&mut *self.warnings.lock().unwrap_or_else(PoisonError::into_inner));
        warnings.iter().try_for_each(|warning| warn(py, warning))
    }

    /// The next message of the call. Call this without the GIL: only the waiting thread can hear
    /// of Ctrl-C, which cancels.
    pub fn wait<T>(&self, messages: &mpsc::Receiver<T>) -> PyResult<T> {
        loop {
            match messages.recv_timeout(LOOK_FOR_SIGNALS_EVERY) {
                Ok(message) => return Ok(message),
                Err(RecvTimeoutError::Timeout) => {
                    Python::attach(|py| py.check_signals()).inspect_err(|_| self.cancel())?;
                }
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("the call has ended"));
                }
            }
        }
    }
}

/// Warns in the name of whoever called the package.
pub fn warn(py: Python, message: &str) -> PyResult<()> {
    py.import("keymaze._warnings")?.call_method1("warn", (message,)).map(drop)
}

/// Makes a library call on so many `threads`, or on every core.
pub fn call<T: Send>(
    py: Python,
    threads: Option<NonZeroUsize>,
    work: impl FnOnce(&Context) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let monitor = CallMonitor::default();
    let context = monitor.context(threads);
    let outcome = py.detach(|| {
        let (done, ended) = mpsc::channel();
        thread::scope(|scope| {
            thread::Builder::new().spawn_scoped(scope, move || drop(done.send(work(&context))))?;
            monitor.wait(&ended)
        })
    })?;
    monitor.warn(py)?;
    outcome.map_err(errors::exception)
}
