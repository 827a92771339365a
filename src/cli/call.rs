//! A library call as the command runs it: on its threads, with a progress bar, until Ctrl-C.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use engine::solve::Solver;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::exit::{Failure, INTERRUPTED};
use super::{advice, console, screen};
use crate::job::{Context, Error, Monitor, Notice, Progress, Unit};

/// A call that ends in a blink shows no bar at all.
const BLINK: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Default, clap::Args)]
pub struct Threads {
    /// Threads to work on; the output is the same for any number [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,
}

/// When a progress bar shows on a terminal.
pub enum ShowBar {
    Always,
    /// Data on the same terminal would scribble over it.
    IfStdoutIsPiped,
    Never,
}

impl Threads {
    /// Makes a library call, and takes any progress bar away after it.
    pub fn call<T>(
        self,
        show: ShowBar,
        call: impl FnOnce(&Context) -> Result<T, Error>,
    ) -> Result<T, Failure> {
        let bar = SharedBar::default();
        let ended = call(&self.context(show, Arc::clone(&bar))?);
        *bar.lock().unwrap_or_else(PoisonError::into_inner) = None;
        Ok(ended?)
    }

    fn context(self, show: ShowBar, bar: SharedBar) -> Result<Context, Failure> {
        let shows_bar = match show {
            _ if console::is_quiet() => false,
            ShowBar::Always => true,
            ShowBar::IfStdoutIsPiped => !io::stdout().is_terminal(),
            ShowBar::Never => false,
        };
        let threads = self.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
        let monitor = TerminalMonitor { bar, shows_bar, began: Instant::now() };
        Ok(Context::new().with_solver(solver()?).with_threads(threads).with_monitor(monitor))
    }
}

/// The context of work that has no threads and shows no progress.
pub fn plain_context() -> Result<Context, Failure> {
    Threads::default().context(ShowBar::Never, SharedBar::default())
}

/// The solver, on the kernel that `KEYMAZE_KERNEL` names or else the fastest.
pub fn solver() -> Result<Solver, Failure> {
    let Some(name) = std::env::var_os("KEYMAZE_KERNEL").filter(|name| !name.is_empty()) else {
        return Ok(Solver::new());
    };
    let kernel = name.to_string_lossy().parse().map(Solver::with_kernel);
    kernel.map_err(|error| Failure::usage(format!("KEYMAZE_KERNEL: {error}")))
}

/// The bar on show, and what it counts.
type SharedBar = Arc<Mutex<Option<(Unit, ProgressBar)>>>;

struct TerminalMonitor {
    bar: SharedBar,
    shows_bar: bool,
    began: Instant,
}

impl Monitor for TerminalMonitor {
    fn progress(&self, Progress { unit, done, total }: Progress) {
        // A call that reports progress also watches for Ctrl-C, and winds down by itself.
        defer_interrupt();
        if !self.shows_bar {
            return;
        }
        let mut shown = self.bar.lock().unwrap_or_else(PoisonError::into_inner);
        shown.take_if(|(counted, _)| *counted != unit);
        let (_, bar) = shown.get_or_insert_with(|| (unit, new_bar(unit, total)));
        if self.began.elapsed() > BLINK {
            bar.set_position(done);
        }
        if Some(done) == total {
            *shown = None;
        }
    }

    fn notice(&self, notice: Notice) {
        let say = if notice.is_warning() { console::warn } else { console::note };
        say(advice::notice(&notice));
    }

    fn is_cancelled(&self) -> bool {
        is_interrupted()
    }
}

/// A bar with rate and ETA, or without a `total` a counter. It clears its line when it is dropped.
fn new_bar(unit: Unit, total: Option<u64>) -> ProgressBar {
    let template = match total {
        Some(_) => format!(
            "{{wide_bar:.cyan}} {{human_pos}}/{{human_len}} {unit}, {{per_sec:.0}}, ETA {{eta}}"
        ),
        None => format!("{{human_pos}} {unit}, {{per_sec:.0}}"),
    };
    let style =
        ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = total.map_or_else(ProgressBar::no_length, ProgressBar::new);
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}

static DEFERRED: AtomicBool = AtomicBool::new(false);
static REQUESTED: AtomicBool = AtomicBool::new(false);

/// Ctrl-C ends the process at once, unless a command has asked to wind down by itself. Without a
/// handler a signal still ends the process, only less tidily, so failures are ignored.
pub fn handle_signals() {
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
        screen::restore();
        std::process::exit(INTERRUPTED.into());
    }
}

/// From now on the caller watches [`is_interrupted`]. A second Ctrl-C still ends the process at once.
pub fn defer_interrupt() {
    DEFERRED.store(true, SeqCst);
}

pub fn is_interrupted() -> bool {
    REQUESTED.load(SeqCst)
}
