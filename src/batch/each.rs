//! The same work on each level of an input.

use std::ops::ControlFlow;

use super::input::{Entries, Invalid, Portion};
use super::pipeline::{self, Consumer};
use crate::format::Entry;
use crate::job::{Context, Error, Progress, Unit};

/// Does `work` on every entry in parallel, and hands the results in order to `gather`, which keeps
/// what it needs in `state`.
pub fn each_level<T: Send + 'static, State: Send + 'static>(
    entries: Entries,
    work: impl Fn(Result<Entry, Invalid>) -> Result<T, Error> + Send + Sync + 'static,
    state: State,
    gather: fn(&mut State, T) -> Result<(), Error>,
    context: &Context,
) -> Result<State, Error> {
    let work = move |mut portion: Portion| {
        let mut done = Vec::new();
        while done.last().is_none_or(Result::is_ok)
            && let Some(entry) = portion.next()
        {
            done.push(work(entry));
        }
        (portion, done)
    };
    let gatherer = Gatherer { state, gather, levels: 0, outcome: Ok(()) };
    let watch = |gatherer: &Gatherer<_, _>| {
        context.progress(Progress::new(Unit::Levels, gatherer.levels, None));
    };
    let gatherer = pipeline::run(context, entries.in_portions(true), work, gatherer, watch)?;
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

type Done<T> = (Portion, Vec<Result<T, Error>>);

impl<State: Send + 'static, T: 'static> Consumer<Done<T>> for Gatherer<State, T> {
    fn accept(&mut self, (mut portion, done): Done<T>) -> ControlFlow<()> {
        self.levels += done.len() as u64;
        let told = portion.tell();
        let gathered = done.into_iter().try_for_each(|done| (self.gather)(&mut self.state, done?));
        self.outcome = gathered.and(told);
        if self.outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}
