//! The work of one request: how far it has come, and whether anyone still waits for it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::job::{Monitor, Notice, Progress};

/// Held by whoever waits. A request that the page aborts is dropped, and that cancels its work.
#[derive(Default)]
pub struct Task(Watch);

/// The same task, as the library is given it.
#[derive(Clone, Default)]
pub struct Watch(Arc<State>);

#[derive(Default)]
struct State {
    is_cancelled: AtomicBool,
    progress: Mutex<Option<Progress>>,
    notices: Mutex<Vec<String>>,
}

impl Task {
    pub fn watch(&self) -> Watch {
        self.0.clone()
    }

    pub fn progress(&self) -> Option<Progress> {
        *locked(&self.0.0.progress)
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.0.0.is_cancelled.store(true, Ordering::Relaxed);
    }
}

impl Watch {
    pub fn take_notices(&self) -> Vec<String> {
        std::mem::take(&mut locked(&self.0.notices))
    }
}

impl Monitor for Watch {
    fn progress(&self, progress: Progress) {
        *locked(&self.0.progress) = Some(progress);
    }

    fn notice(&self, notice: Notice) {
        let (notice, mut notices) = (notice.to_string(), locked(&self.0.notices));
        if !notices.contains(&notice) {
            notices.push(notice);
        }
    }

    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled.load(Ordering::Relaxed)
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
