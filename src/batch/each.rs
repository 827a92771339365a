//! The same work on each level of an input.

use std::ops::ControlFlow;

use super::pipeline::{self, Consumer};
use super::source::in_chunks;
use crate::format::Entry;
use crate::job::{Context, Error, Progress, Unit};

/// Does `work` on every entry in parallel, and hands the results in order to `gather`, which keeps
/// what it needs in `state`.
pub fn each_level<E: Send + 'static, T: Send + 'static, State: Send + 'static>(
    entries: impl Iterator<Item = Result<Entry, E>> + Send + 'static,
    work: impl Fn(Result<Entry, E>) -> Result<T, Error> + Send + Sync + 'static,
    state: State,
    gather: fn(&mut State, T) -> Result<(), Error>,
    context: &Context,
) -> Result<State, Error> {
    // One type of source for every caller, so that the pipeline is compiled fewer times.
    let entries: Box<dyn Iterator<Item = _> + Send> = Box::new(entries);
    let work = move |chunk: Vec<_>| chunk.into_iter().map(&work).collect();
    let gatherer = Gatherer { state, gather, levels: 0, outcome: Ok(()) };
    let watch = |gatherer: &Gatherer<_, _>| {
        context.progress(Progress::new(Unit::Levels, gatherer.levels, None));
    };
    let gatherer = pipeline::run(context, in_chunks(entries), work, gatherer, watch)?;
    gatherer.outcome?;
    context.stop_if_cancelled()?;
    Ok(gatherer.state)
}

struct Gatherer<State, T> {
    state: State,
    gather: fn(&mut State, T) -> Result<(), Error>,
    levels: u64,
    outcome: Result<(), Error>,
}

impl<State: Send + 'static, T: 'static> Consumer<Vec<Result<T, Error>>> for Gatherer<State, T> {
    fn accept(&mut self, done: Vec<Result<T, Error>>) -> ControlFlow<()> {
        self.levels += done.len() as u64;
        self.outcome = done.into_iter().try_for_each(|done| (self.gather)(&mut self.state, done?));
        if self.outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}
