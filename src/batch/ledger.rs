//! The ordered half of a batch: what depends on the levels that came before.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::pipeline::Sink;
use super::sieve::{Sifted, Standing, Verdict};
use super::{Rows, Sieve, field};
use crate::expr::Rejections;
use crate::level::{Level, LevelId};
use crate::measure::Rated;
use crate::solve::Reason;
use crate::stats::{Distribution, Share, Summary};

/// Where a batch's rows and levels go. Each call brings a whole one, by default to drop it.
pub trait Outlet: Send + 'static {
    type Error: Send;

    fn row(&mut self, _csv: &[u8]) -> Result<(), Self::Error> {
        Ok(())
    }

    fn level(&mut self, _kept: Kept) -> Result<(), Self::Error> {
        Ok(())
    }
}

/// A kept level, in the forms that the sieve was asked for.
pub struct Kept<'a> {
    pub text: &'a [u8],
    pub sort_key: Option<f64>,
    pub whole: Option<&'a (Level, Option<Rated>)>,
}

/// What became of a batch's levels.
#[derive(Debug, Clone)]
pub struct Counts {
    pub candidates: u64,
    /// By [`Reason`].
    pub unsolvable: [u64; Reason::NAMES.len()],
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
        Share { count: self.candidates - self.unsolvable.iter().sum::<u64>(), of: self.candidates }
    }

    pub fn reasons(&self) -> impl Iterator<Item = (&'static str, u64)> {
        Reason::NAMES.into_iter().zip(self.unsolvable)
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
            unsolvable: Default::default(),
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
        if let Some(Err(reason)) = verdict.steps {
            counts.unsolvable[reason as usize] += 1;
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
                if let Some(Ok(steps)) = verdict.steps {
                    counts.steps.add(steps as f64);
                }
                let text = &chunk.text[passed.text.clone()];
                self.outlet.level(Kept {
                    text,
                    sort_key: passed.sort_key,
                    whole: passed.whole.as_deref(),
                })?;
            }
        }
        if self.sieve.rows == Rows::All
            || self.sieve.rows == Rows::Kept && counts.kept > kept_before
        {
            counts.summary.add(&chunk.cells[verdict.cells.clone()]);
            self.outlet.row(&chunk.csv[verdict.csv.clone()])?;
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
