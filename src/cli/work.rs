//! Running the pipeline for a command: threads, the progress bar and Ctrl-C.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::exit::Failure;
use super::input::Input;
use super::{console, interrupt};
use crate::batch::pipeline::{self, Sink, ThreadError};
use crate::batch::{Candidate, Kept, Ledger, Outlet, Sieve, grouped};
use crate::format::Entry;

#[derive(Debug, Clone, Copy, Default, clap::Args)]
pub struct Threads {
    /// Threads to work on; the output is the same for any number [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,
}

impl Threads {
    pub fn get(self) -> Option<NonZeroUsize> {
        NonZeroUsize::new(self.threads?.into())
    }
}

impl From<ThreadError> for Failure {
    fn from(error: ThreadError) -> Self {
        Self::input(format!("cannot start threads: {error}; ask for fewer with --threads"))
    }
}

/// A bar with rate and ETA, or without a `total` a counter. It shows on a terminal only.
pub fn progress(total: Option<u64>, unit: &str) -> ProgressBar {
    let template = match total {
        Some(_) => format!(
            "{{wide_bar:.cyan}} {{human_pos}}/{{human_len}} {unit}, {{per_sec:.0}}, ETA {{eta}}"
        ),
        None => format!("{{human_pos}} {unit}, {{per_sec:.0}}"),
    };
    let style =
        ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = match total {
        _ if console::is_quiet() => ProgressBar::hidden(),
        Some(total) => ProgressBar::new(total),
        None => ProgressBar::no_length(),
    };
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Like [`progress`], for a command whose data would scribble over it on a terminal.
pub fn progress_beside_stdout(total: Option<u64>, unit: &str) -> ProgressBar {
    if io::stdout().is_terminal() { ProgressBar::hidden() } else { progress(total, unit) }
}

fn until_interrupted() -> ControlFlow<()> {
    if interrupt::requested() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// Passes the levels of `source` through `sieve` into `outlet`, until they end, enough are kept,
/// something fails or Ctrl-C is pressed. The ledger tells which.
pub fn sift<O: Outlet<Error = Failure>, E: Into<Failure> + Send + 'static, Chunk>(
    source: impl FnMut(usize) -> Option<Chunk> + Send + 'static,
    sieve: Sieve,
    outlet: O,
    threads: Threads,
    bar: ProgressBar,
) -> Result<Ledger<O>, Failure>
where
    Chunk: IntoIterator<Item = Result<Candidate, E>>,
{
    interrupt::defer();
    let counts_kept = sieve.keep.is_some();
    let sieve = Arc::new(sieve);
    let ledger = Ledger::new(Arc::clone(&sieve), outlet);
    let watch = |ledger: &Ledger<O>| {
        // A run that ends in a blink shows no bar at all.
        if bar.elapsed() > Duration::from_millis(100) {
            bar.set_position(if counts_kept {
                ledger.counts.kept
            } else {
                ledger.counts.candidates
            });
        }
        until_interrupted()
    };
    Ok(pipeline::run(threads.get(), source, move |chunk| sieve.sift(chunk), ledger, watch)?)
}

/// [`sift`] for levels from files.
pub fn sift_input<O: Outlet<Error = Failure>>(
    input: Input,
    sieve: Sieve,
    outlet: O,
    threads: Threads,
) -> Result<Ledger<O>, Failure> {
    let (mut chunks, bar) = (grouped(input), progress_beside_stdout(sieve.keep, "levels"));
    let candidates = |chunk: Vec<Result<Entry, Failure>>| {
        chunk.into_iter().map(|entry| entry.map(Candidate::from))
    };
    sift(move |most| chunks(most).map(candidates), sieve, outlet, threads, bar)
}

/// An outlet that prints whatever it is given.
pub struct Printer(BufWriter<io::Stdout>);

impl Printer {
    pub fn new() -> Self {
        Self(console::stdout())
    }

    pub fn print(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        Ok(self.0.write_all(bytes)?)
    }

    pub fn flush(&mut self) -> Result<(), Failure> {
        Ok(self.0.flush()?)
    }
}

impl Outlet for Printer {
    type Error = Failure;

    fn row(&mut self, csv: &[u8]) -> Result<(), Failure> {
        self.print(csv)
    }

    fn level(&mut self, kept: Kept) -> Result<(), Failure> {
        self.print(kept.text)
    }
}

/// Does `work` on every entry in parallel, and hands the results in order to `gather`, which keeps
/// what it needs in `state`.
pub fn each_level<E: Send + 'static, T: Send + 'static, State: Send + 'static>(
    entries: impl Iterator<Item = Result<Entry, E>> + Send + 'static,
    threads: Threads,
    work: impl Fn(Result<Entry, E>) -> Result<T, Failure> + Send + Sync + 'static,
    state: State,
    gather: fn(&mut State, T) -> Result<(), Failure>,
) -> Result<State, Failure> {
    interrupt::defer();
    let work = move |chunk: Vec<_>| chunk.into_iter().map(&work).collect();
    let sink = Gather { state, gather, outcome: Ok(()) };
    let sink = pipeline::run(threads.get(), grouped(entries), work, sink, |_| until_interrupted())?;
    sink.outcome.and(interrupt::check()).map(|()| sink.state)
}

struct Gather<State, T> {
    state: State,
    gather: fn(&mut State, T) -> Result<(), Failure>,
    outcome: Result<(), Failure>,
}

impl<State: Send + 'static, T: 'static> Sink<Vec<Result<T, Failure>>> for Gather<State, T> {
    fn accept(&mut self, done: Vec<Result<T, Failure>>) -> ControlFlow<()> {
        self.outcome = done.into_iter().try_for_each(|done| (self.gather)(&mut self.state, done?));
        if self.outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}
