//! The ordered half of a batch: what depends on the levels that came before.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::counts::Counts;
use super::filter::{Filter, Filtered, Standing, Verdict};
use super::pipeline::{self, Consumer};
use super::row::{Cell, field};
use super::sink::Sink;
use super::source::Chunks;
use crate::expr::Rejections;
use crate::job::{Context, Error, Progress, Unit};
use crate::level::LevelId;
use crate::stats::Summary;

/// Passes the levels of `source` through `filter` into `sink`, until they end, enough are kept or
/// the monitor cancels. Progress is told in `unit`, and out of `candidates` if those are known.
pub fn collect<S: Sink>(
    source: Chunks,
    filter: Filter,
    sink: S,
    (unit, candidates): (Unit, Option<u64>),
    context: &Context,
) -> Result<(Counts, S), Error> {
    let filter = Arc::new(filter);
    let collector = Collector::new(Arc::clone(&filter), sink);
    let watch = |Collector { counts, filter, .. }: &Collector<S>| {
        context.progress(match filter.keep {
            Some(keep) => Progress::new(unit, counts.kept, Some(keep)),
            None => Progress::new(unit, counts.candidates, candidates),
        });
    };
    pipeline::run(context, source, move |chunk| filter.apply(chunk), collector, watch)?.finish()
}

struct Collector<S> {
    filter: Arc<Filter>,
    sink: S,
    counts: Counts,
    rejections: Rejections,
    seen: HashSet<LevelId>,
    /// What stopped the batch, in the source or in the sink.
    failure: Option<Error>,
}

impl<S: Sink> Collector<S> {
    fn new(filter: Arc<Filter>, sink: S) -> Self {
        let fields: Vec<_> = filter.summarised().map(field).collect();
        let counts = Counts::new(Summary::new(&fields), filter.counts_reasons());
        let (rejections, seen) = Default::default();
        Self { filter, sink, counts, rejections, seen, failure: None }
    }

    fn finish(mut self) -> Result<(Counts, S), Error> {
        if let Some(failure) = self.failure {
            return Err(failure);
        }
        if !self.filter.include_unsolvable {
            self.counts.unsolvable = self.counts.candidates - self.counts.solved;
        }
        self.counts.rejections = self.filter.condition.explain(&self.rejections);
        Ok((self.counts, self.sink))
    }

    fn add(&mut self, verdict: &Verdict, chunk: &Filtered) -> Result<(), Error> {
        let counts = &mut self.counts;
        counts.candidates += 1;
        counts.solved += u64::from(verdict.steps.is_some());
        if let (Some(reasons), Some(reason)) = (&mut counts.reasons, verdict.reason) {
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
                self.sink.level(passed.kept(&chunk.text))?;
            }
        }
        if self.filter.rows.include(counts.kept > kept_before) {
            counts.summary.add(chunk.cells[verdict.cells.clone()].iter().map(Cell::value));
            self.sink.row(chunk.csv[verdict.csv.clone()].as_bytes())?;
        }
        Ok(())
    }
}

impl<S: Sink> Consumer<Filtered> for Collector<S> {
    fn accept(&mut self, mut chunk: Filtered) -> ControlFlow<()> {
        let delivered = chunk.source.delivered();
        self.rejections.merge(&chunk.rejections);
        for verdict in &chunk.verdicts {
            if let Err(failure) = self.add(verdict, &chunk) {
                self.failure = Some(failure);
                return ControlFlow::Break(());
            }
            if self.filter.keep == Some(self.counts.kept) {
                return ControlFlow::Break(());
            }
        }
        self.failure = chunk.failure.or(delivered.err());
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
