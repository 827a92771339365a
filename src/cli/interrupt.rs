//! Ctrl-C. It ends the process at once, unless a command has asked to wind down by itself.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use super::exit::INTERRUPTED;

static DEFERRED: AtomicBool = AtomicBool::new(false);
static REQUESTED: AtomicBool = AtomicBool::new(false);

/// Without a handler a signal still ends the process, only less tidily, so failures are ignored.
pub fn install() {
    // This one leaves SIGINT alone if it is ignored, as it is for a job in a script's background.
    let _ = ctrlc::try_set_handler(on_signal);
    // Schedulers end a job with SIGTERM. `ctrlc` can catch that too, but only along with SIGHUP,
    // which would undo `nohup`.
    #[cfg(unix)]
    if let Ok(mut signals) = signal_hook::iterator::Signals::new([signal_hook::consts::SIGTERM]) {
        let _ =
            std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| on_signal()));
    }
}

fn on_signal() {
    let is_second = REQUESTED.swap(true, SeqCst);
    if is_second || !DEFERRED.load(SeqCst) {
        super::screen::restore();
        std::process::exit(INTERRUPTED.into());
    }
}

/// From now on the caller watches [`requested`]. A second Ctrl-C still ends the process at once.
pub fn defer() {
    DEFERRED.store(true, SeqCst);
}

pub fn requested() -> bool {
    REQUESTED.load(SeqCst)
}
