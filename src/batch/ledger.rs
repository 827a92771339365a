//! The ordered half of a batch: what depends on the levels that came before.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::pipeline::Sink;
use super::sieve::{Sifted, Standing, Verdict};
use super::{Outlet, Rows, Sieve, field};
use crate::expr::Rejections;
use crate::level::LevelId;
use crate::solve::Reason;
use crate::stats::{Distribution, Share, Summary};

/// What became of a batch's levels.
#[derive(Debug, Clone)]
pub struct Counts {
    pub candidates: u64,
    solvable: u64,
    /// The unsolvable by [`Reason`], if that was asked.
    reasons: Option<[u64; Reason::NAMES.len()]>,
    pub excluded: u64,
    pub repeated: u64,
    pub kept: u64,
    pub rejections: Rejections,
    /// Of the kept levels.
    pub steps: Distribution,
    pub first_kept: Option<u64>,
    /// Of the rows.
    pub summary: Summary,
}

impl Counts {
    pub fn solvable(&self) -> Share {
        Share { count: self.solvable, of: self.candidates }
    }

    pub fn reasons(&self) -> impl Iterator<Item = (&'static str, u64)> {
        Reason::NAMES.into_iter().zip(self.reasons.into_iter().flatten())
    }
}

pub struct Ledger<O: Outlet> {
    pub counts: Counts,
    pub outlet: O,
    /// What stopped the batch, in the source or in the outlet.
    failure: Option<O::Error>,
    sieve: Arc<Sieve>,
    seen: HashSet<LevelId>,
}

impl<O: Outlet> Ledger<O> {
    pub fn new(sieve: Arc<Sieve>, outlet: O) -> Self {
        let counts = Counts {
            candidates: 0,
            solvable: 0,
            reasons: sieve.explains().then(Default::default),
            excluded: 0,
            repeated: 0,
            kept: 0,
            rejections: Rejections::default(),
            steps: Distribution::new(0),
            first_kept: None,
            summary: Summary::new(&sieve.summarised().map(field).collect::<Vec<_>>()),
        };
        Self { counts, outlet, failure: None, sieve, seen: HashSet::new() }
    }

    pub fn unless_failed(mut self) -> Result<Self, O::Error> {
        self.failure.take().map_or(Ok(self), Err)
    }

    fn is_full(&self) -> bool {
        self.sieve.keep == Some(self.counts.kept)
    }

    fn enter<E>(&mut self, verdict: &Verdict, chunk: &Sifted<E>) -> Result<(), O::Error> {
        let counts = &mut self.counts;
        counts.candidates += 1;
        counts.solvable += u64::from(verdict.steps.is_some());
        if let Some((reasons, reason)) = counts.reasons.as_mut().zip(verdict.reason) {
            reasons[reason as usize] += 1;
        }
        let kept_before = counts.kept;
        match &verdict.standing {
            Standing::Rejected => {}
            Standing::Excluded => counts.excluded += 1,
            Standing::Passed(passed) if passed.id.is_some_and(|id| !self.seen.insert(id)) => {
                counts.repeated += 1
            }
            Standing::Passed(passed) => {
                counts.kept += 1;
                counts.first_kept.get_or_insert(verdict.index);
                if let Some(steps) = verdict.steps {
                    counts.steps.add(steps as f64);
                }
                self.outlet.level(passed.kept(&chunk.text))?;
            }
        }
        if self.sieve.rows == Rows::All
            || self.sieve.rows == Rows::Kept && counts.kept > kept_before
        {
            counts.summary.add(&chunk.cells[verdict.cells.clone()]);
            self.outlet.row(chunk.csv[verdict.csv.clone()].as_bytes())?;
        }
        Ok(())
    }
}

impl<O: Outlet, E: Into<O::Error>> Sink<Sifted<E>> for Ledger<O> {
    fn accept(&mut self, chunk: Sifted<E>) -> ControlFlow<()> {
        self.counts.rejections.merge(&chunk.rejections);
        for verdict in &chunk.verdicts {
            self.failure = self.enter(verdict, &chunk).err();
            if self.failure.is_some() || self.is_full() {
                return ControlFlow::Break(());
            }
        }
        self.failure = chunk.failure.map(Into::into);
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
