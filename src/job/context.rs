//! The solver, the threads and the monitor of a call.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::Arc;

use engine::solve::Solver;

use super::error::Error;
use super::monitor::{Monitor, Notice, Progress};
use crate::boundary::Boundary;

/// How a call runs. Nothing in it changes what the call finds or writes.
#[derive(Clone)]
pub struct Context {
    solver: Solver,
    threads: Option<NonZeroUsize>,
    monitor: Arc<dyn Monitor>,
    boundary: Boundary,
}

struct Unwatched;

impl Monitor for Unwatched {}

impl Context {
    /// The fastest solver on every core, with nobody watching.
    pub fn new() -> Self {
        let (monitor, boundary) = (Arc::new(Unwatched), Boundary::default());
        Self { solver: Solver::new(), threads: None, monitor, boundary }
    }

    /// With this solver.
    pub fn with_solver(self, solver: Solver) -> Self {
        Self { solver, ..self }
    }

    /// With this many threads, or one for each core. Without the `threads` feature all work is done
    /// on the calling thread.
    pub fn with_threads(self, threads: Option<NonZeroUsize>) -> Self {
        Self { threads, ..self }
    }

    /// With this monitor.
    pub fn with_monitor(self, monitor: impl Monitor + 'static) -> Self {
        Self { monitor: Arc::new(monitor), ..self }
    }

    /// With this boundary, which holds for the levels, recipes and packs that a call reads, and for
    /// the packs and conversions that it writes.
    pub fn with_boundary(self, boundary: Boundary) -> Self {
        Self { boundary, ..self }
    }

    /// Where files may lie.
    pub fn boundary(&self) -> &Boundary {
        &self.boundary
    }

    /// The solver.
    pub fn solver(&self) -> Solver {
        self.solver
    }

    /// The number of threads, unless there is one for each core.
    pub fn threads(&self) -> Option<NonZeroUsize> {
        self.threads
    }

    pub(crate) fn progress(&self, progress: Progress) {
        self.monitor.progress(progress);
    }

    pub(crate) fn notice(&self, notice: Notice) {
        self.monitor.notice(notice);
    }

    /// Whether the monitor has cancelled, for a loop of the caller's own.
    pub fn is_cancelled(&self) -> bool {
        self.monitor.is_cancelled()
    }

    pub(crate) fn stop_if_cancelled(&self) -> Result<(), Error> {
        if self.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }
}

impl Default for Context {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = f.debug_struct("Context");
        fields.field("solver", &self.solver).field("threads", &self.threads).finish_non_exhaustive()
    }
}
