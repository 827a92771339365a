//! The same work on each level of an input: solving, checking, repairing, or a caller's own.

use std::ops::ControlFlow;

use serde::Serialize;

use super::entries::{Entries, EntryChunk, Invalid};
use super::input::Input;
use super::pipeline;
use super::pipeline::Consumer;
use crate::format::Entry;
use crate::job::{Context, Error, Progress, Receiver, Unit};
use crate::review::{CheckOptions, CheckReport, Findings, RepairReport, SolveOptions, SolveReport};

/// How the levels of an input fared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize)]
#[non_exhaustive]
pub struct Totals {
    /// Those that can be won, were won by the route given, or were repaired.
    pub passed: u64,
    /// Those that were not.
    pub failed: u64,
    /// Those that could not be read. Only [`check`] goes on past them.
    pub invalid: u64,
    /// Those on which the search gave up at its [limit](engine::solve::StateLimit).
    #[serde(skip_serializing_if = "is_zero")]
    pub undecided: u64,
}

/// Which of the [`Totals`] a level counts towards.
enum Outcome {
    Passed,
    Failed,
    Invalid,
    Undecided,
}

impl Outcome {
    fn of(passed: Option<bool>) -> Self {
        match passed {
            Some(true) => Self::Passed,
            Some(false) => Self::Failed,
            None => Self::Undecided,
        }
    }
}

pub(super) fn is_zero(count: &u64) -> bool {
    *count == 0
}

/// Finds each level's best route.
pub fn solve(
    input: &Input,
    options: &SolveOptions,
    receiver: impl Receiver<SolveReport>,
    context: &Context,
) -> Result<Totals, Error> {
    let options = options.clone();
    let origin = input.options.origin;
    let solver = context.solver();
    let work = move |entry: Result<Entry, Invalid>| {
        let report = SolveReport::new(entry?.level, &options, origin, solver);
        Ok((Outcome::of(report.solvable().map(|_| report.passes())), report))
    };
    review(input.open(context)?, work, receiver, context)
}

/// Reports what is wrong with each level, and what in it is pointless.
pub fn check(
    input: &Input,
    options: &CheckOptions,
    receiver: impl Receiver<CheckReport>,
    context: &Context,
) -> Result<Totals, Error> {
    let options = options.clone();
    let origin = input.options.origin;
    let solver = context.solver();
    let work = move |entry: Result<Entry, Invalid>| {
        let entry = match entry {
            Ok(entry) => entry,
            Err(invalid) => return Ok((Outcome::Invalid, CheckReport::Invalid(invalid.error))),
        };
        let findings = Findings::of(entry, &options, origin, solver)?;
        Ok((Outcome::of(findings.solvable()), CheckReport::Valid(Box::new(findings))))
    };
    review(input.open(context)?.skipping_none(), work, receiver, context)
}

/// Makes each level solvable by turning the fewest walls, hazards and pieces of mechanics to floor.
pub fn repair(
    input: &Input,
    receiver: impl Receiver<RepairReport>,
    context: &Context,
) -> Result<Totals, Error> {
    let (origin, solver) = (input.options.origin, context.solver());
    let work = move |entry: Result<Entry, Invalid>| {
        let report = RepairReport::new(entry?, origin, solver);
        Ok((Outcome::of(report.solvable()), report))
    };
    review(input.open(context)?, work, receiver, context)
}

/// `work` gives a report, and how its level fared.
fn review<Report: Send + 'static>(
    entries: Entries,
    work: impl Fn(Result<Entry, Invalid>) -> Result<(Outcome, Report), Error> + Send + Sync + 'static,
    receiver: impl Receiver<Report>,
    context: &Context,
) -> Result<Totals, Error> {
    let state = (Totals::default(), receiver);
    let (totals, mut receiver) = each_level(
        entries,
        work,
        state,
        |(totals, receiver), (outcome, report)| {
            match outcome {
                Outcome::Passed => totals.passed += 1,
                Outcome::Failed => totals.failed += 1,
                Outcome::Invalid => totals.invalid += 1,
                Outcome::Undecided => totals.undecided += 1,
            }
            receiver.receive(report).map_err(Error::Write)
        },
        context,
    )?;
    receiver.finish().map_err(Error::Write)?;
    Ok(totals)
}

/// Does `work` on every entry in parallel, and hands the results in order to `reduce`, which keeps
/// what it needs in `state`.
pub fn each_level<T: Send + 'static, State: Send + 'static>(
    entries: Entries,
    work: impl Fn(Result<Entry, Invalid>) -> Result<T, Error> + Send + Sync + 'static,
    state: State,
    reduce: fn(&mut State, T) -> Result<(), Error>,
    context: &Context,
) -> Result<State, Error> {
    let work = move |mut chunk: EntryChunk| {
        let mut done = Vec::new();
        while done.last().is_none_or(Result::is_ok)
            && let Some(entry) = chunk.next()
        {
            done.push(work(entry));
        }
        (chunk, done)
    };
    let reducer = Reducer { state, reduce, levels: 0 };
    let watch = |reducer: &Reducer<_, _>| {
        context.progress(Progress::new(Unit::Levels, reducer.levels, None));
    };
    let reducer = pipeline::run(context, entries.into_chunks(true), work, reducer, watch)?;
    context.stop_if_cancelled()?;
    Ok(reducer.state)
}

struct Reducer<State, T> {
    state: State,
    reduce: fn(&mut State, T) -> Result<(), Error>,
    levels: u64,
}

type Done<T> = (EntryChunk, Vec<Result<T, Error>>);

impl<State: Send + 'static, T: 'static> Consumer<Done<T>> for Reducer<State, T> {
    fn accept(&mut self, (mut chunk, done): Done<T>) -> Result<ControlFlow<()>, Error> {
        self.levels += done.len() as u64;
        let reported = chunk.report();
        done.into_iter().try_for_each(|done| (self.reduce)(&mut self.state, done?))?;
        reported.map(ControlFlow::Continue)
    }
}
