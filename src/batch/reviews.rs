//! Solving, checking and mending each level of an input.

use serde::Serialize;

use super::each::each_level;
use super::input::{Entries, Input, Invalid};
use crate::format::Entry;
use crate::job::{Context, Error, Receiver};
use crate::review::{
    CheckOptions, CheckReport, Findings, RepairReport, SolveOptions, SolveReport,
    check_what_if_limits, describe,
};

/// How the levels of an input fared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize)]
#[non_exhaustive]
pub struct Totals {
    /// Those that can be won, were won by the route given, or were mended.
    pub passed: u64,
    /// Those that were not.
    pub failed: u64,
    /// Those that could not be read. Only [`check`] goes on past them.
    pub invalid: u64,
}

/// Finds each level's best route.
pub fn solve(
    input: &Input,
    options: &SolveOptions,
    receiver: impl Receiver<SolveReport>,
    context: &Context,
) -> Result<Totals, Error> {
    let (options, origin, solver) = (options.clone(), input.options.origin, context.solver());
    let work = move |entry: Result<Entry, Invalid>| {
        let report = SolveReport::new(entry?.level, &options, origin, solver);
        Ok((Some(report.passes()), report))
    };
    review(input.open(context)?, work, receiver, context)
}

/// Tells what is wrong with each level, and what in it is pointless.
pub fn check(
    input: &Input,
    options: &CheckOptions,
    receiver: impl Receiver<CheckReport>,
    context: &Context,
) -> Result<Totals, Error> {
    let (options, origin, solver) = (options.clone(), input.options.origin, context.solver());
    let work = move |entry: Result<Entry, Invalid>| {
        let entry = match entry {
            Ok(entry) => entry,
            Err(invalid) => return Ok((None, CheckReport::Invalid(invalid.error))),
        };
        if options.what_if {
            check_what_if_limits(&entry.level, || describe(&entry))?;
        }
        let findings = Findings::new(entry, &options, origin, solver);
        Ok((Some(findings.best.is_ok()), CheckReport::Valid(Box::new(findings))))
    };
    review(input.open(context)?.skipping_none(), work, receiver, context)
}

/// Makes each level solvable by turning the fewest walls, traps and enemies to floor.
pub fn repair(
    input: &Input,
    receiver: impl Receiver<RepairReport>,
    context: &Context,
) -> Result<Totals, Error> {
    let (origin, solver) = (input.options.origin, context.solver());
    let work = move |entry: Result<Entry, Invalid>| {
        let report = RepairReport::new(entry?, origin, solver);
        Ok((Some(report.repair.is_some()), report))
    };
    review(input.open(context)?, work, receiver, context)
}

/// `work` gives a report, and whether its level passed if it was valid.
fn review<Report: Send + 'static>(
    entries: Entries,
    work: impl Fn(Result<Entry, Invalid>) -> Result<(Option<bool>, Report), Error>
    + Send
    + Sync
    + 'static,
    receiver: impl Receiver<Report>,
    context: &Context,
) -> Result<Totals, Error> {
    let state = (Totals::default(), receiver);
    let (totals, mut receiver) = each_level(
        entries,
        work,
        state,
        |(totals, receiver), (passed, report)| {
            match passed {
                Some(true) => totals.passed += 1,
                Some(false) => totals.failed += 1,
                None => totals.invalid += 1,
            }
            receiver.receive(report).map_err(Error::Write)
        },
        context,
    )?;
    receiver.finish().map_err(Error::Write)?;
    Ok(totals)
}
