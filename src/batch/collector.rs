//! The ordered half of a batch: what depends on the levels that came before.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Arc;

use engine::expr::Rejections;
use engine::level::LevelId;

use super::counts::Counts;
use super::filter::{Filter, Filtered, Standing, Verdict};
use super::parts::Parts;
use super::pipeline::{self, Consumer};
use super::row::{Cell, field};
use super::sink::Sink;
use super::source::Chunks;
use crate::job::{Context, Error, Progress, Unit};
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
    let mut source = Some(source);
    collect_in_rounds(&mut |_| source.take(), filter, sink, (unit, candidates), context)
}

/// Like [`collect`], for one source after another. Each is chosen by what has come of the earlier.
pub fn collect_in_rounds<S: Sink>(
    next_source: &mut dyn FnMut(&Counts) -> Option<Chunks>,
    filter: Filter,
    sink: S,
    (unit, candidates): (Unit, Option<u64>),
    context: &Context,
) -> Result<(Counts, S), Error> {
    let mut collector = Collector::new(Arc::new(filter), sink);
    let watch = |Collector { counts, filter, .. }: &Collector<S>| {
        context.progress(match filter.keep {
            Some(keep) => Progress::new(unit, counts.kept, Some(keep)),
            None => Progress::new(unit, counts.candidates, candidates),
        });
    };
    while let Some(source) = next_source(&collector.counts) {
        let filter = Arc::clone(&collector.filter);
        collector =
            pipeline::run(context, source, move |chunk| filter.apply(chunk), collector, watch)?;
        if collector.failure.is_some() || collector.counts.gave_up || context.is_cancelled() {
            break;
        }
    }
    collector.finish(context)
}

struct Collector<S> {
    filter: Arc<Filter>,
    sink: S,
    counts: Counts,
    rejections: Rejections,
    seen: HashSet<LevelId>,
    parts: Option<Parts>,
    /// What stopped the batch, in the source or in the sink.
    failure: Option<Error>,
}

impl<S: Sink> Collector<S> {
    fn new(filter: Arc<Filter>, sink: S) -> Self {
        let fields: Vec<_> = filter.summarised().map(field).collect();
        let mut counts = Counts::new(Summary::new(&fields), filter.counts_reasons());
        if let (Some(binning), Some(keep)) = (&filter.binning, filter.keep) {
            counts.bins = binning.empty_bins(keep);
        }
        let to_share = filter.keep.filter(|_| filter.has_quotas);
        let parts = filter.split.clone().map(|split| Parts::new(split, to_share));
        let (rejections, seen) = Default::default();
        Self { filter, sink, counts, rejections, seen, parts, failure: None }
    }

    fn finish(mut self, context: &Context) -> Result<(Counts, S), Error> {
        if let Some(failure) = self.failure {
            return Err(failure);
        }
        if !self.filter.include_unsolvable {
            self.counts.unsolvable = self.counts.candidates - self.counts.solved;
        }
        if let Some(parts) = self.parts {
            parts.too_alike().into_iter().for_each(|notice| context.notice(notice));
            self.counts.parts = parts.parts;
        }
        self.counts.rejections = self.filter.condition.explain(&self.rejections);
        Ok((self.counts, self.sink))
    }

    fn add(&mut self, verdict: &Verdict, chunk: &Filtered) -> Result<(), Error> {
        let counts = &mut self.counts;
        // A searched level would skew what the counts say of the recipe.
        if !verdict.is_searched {
            counts.candidates += 1;
            counts.solved += u64::from(verdict.steps.is_some());
        }
        if let (Some(reasons), Some(reason)) = (&mut counts.reasons, verdict.reason) {
            reasons[reason as usize] += 1;
        }
        let kept_before = counts.kept;
        let has_room = |bin: Option<usize>| {
            counts.bins.is_empty() || bin.is_some_and(|bin| counts.bins[bin].missing() > 0)
        };
        let is_part_full =
            |key| self.parts.as_ref().zip(key).is_some_and(|(parts, key)| parts.is_full(key));
        match &verdict.standing {
            Standing::Rejected => {}
            Standing::Excluded => counts.excluded += 1,
            Standing::Passed(passed) if !has_room(passed.bin) => counts.surplus += 1,
            Standing::Passed(passed) if is_part_full(passed.split_key) => {
                counts.surplus += 1;
                if let (Some(parts), Some(key)) = (&mut self.parts, passed.split_key) {
                    parts.turn_away(key);
                    counts.gave_up = parts.are_stuck();
                }
                if let Some(bin) = passed.bin {
                    counts.bins[bin].turned_away += u64::from(verdict.is_searched);
                }
            }
            Standing::Passed(passed) if passed.id.is_some_and(|id| !self.seen.insert(id)) => {
                counts.repeated += 1
            }
            Standing::Passed(passed) => {
                counts.kept += 1;
                counts.first_kept.get_or_insert(verdict.index);
                if let Some(steps) = verdict.steps {
                    counts.steps.add(steps as f64);
                }
                if let Some(bin) = passed.bin {
                    counts.bins[bin].kept += 1;
                    counts.bins[bin].searched += u64::from(verdict.is_searched);
                }
                if let (Some(parts), Some(key)) = (&mut self.parts, passed.split_key) {
                    parts.add(key);
                }
                self.sink.level(passed.kept(chunk))?;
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
            if self.filter.keep == Some(self.counts.kept) || self.counts.gave_up {
                return ControlFlow::Break(());
            }
        }
        self.failure = chunk.failure.or(delivered.err());
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
