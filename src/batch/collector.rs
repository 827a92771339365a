//! The ordered half of a batch: what depends on the levels that came before, and where levels go.

use std::any::Any;
use std::collections::HashSet;
use std::io::{BufWriter, Write};
use std::ops::ControlFlow;
use std::sync::Arc;

use engine::expr::Rejections;
use engine::level::{Level, LevelId};
use engine::measure::{CellValue, Rated};
use engine::solve::Reason;
use serde::{Serialize, Serializer};

use super::filter::{Cell, Filter, Filtered, Outcome, Verdict, field, plain_only_column};
use super::per_level::is_zero;
use super::pipeline;
use super::pipeline::Consumer;
use super::quotas::{Bin, Part, Parts};
use super::source::Chunks;
use crate::job::{Context, Error, Notice, Progress, Unit};
use crate::stats::{Distribution, Share, Summary};
use crate::words::list;

/// Passes the levels of `source` through `filter` into `sink`, until they end, enough are kept or
/// the monitor cancels. `progress` is its unit, and the number of candidates if that is known.
pub fn collect<S: Sink>(
    source: Chunks,
    filter: Filter,
    sink: S,
    progress: (Unit, Option<u64>),
    context: &Context,
) -> Result<(Counts, S), Error> {
    let mut source = Some(source);
    collect_in_rounds(&mut |_| source.take(), filter, sink, progress, context)
}

/// Like [`collect`], for one source after another. Each is chosen by what has come of the earlier.
pub fn collect_in_rounds<S: Sink>(
    next_source: &mut dyn FnMut(&Counts) -> Option<Chunks>,
    filter: Filter,
    sink: S,
    progress: (Unit, Option<u64>),
    context: &Context,
) -> Result<(Counts, S), Error> {
    // The sink is boxed, so that the pipeline is compiled once for every kind of sink.
    let collector = Collector::new(Arc::new(filter), Box::new(sink));
    let (counts, sink) = run_rounds(next_source, collector, progress, context)?;
    let sink: Box<dyn Any> = sink;
    Ok((counts, *sink.downcast().expect("it is the sink that was given")))
}

fn run_rounds(
    next_source: &mut dyn FnMut(&Counts) -> Option<Chunks>,
    mut collector: Collector,
    (unit, candidates): (Unit, Option<u64>),
    context: &Context,
) -> Result<(Counts, Box<dyn Sink>), Error> {
    let watch = |Collector { counts, filter, .. }: &Collector| {
        context.progress(match filter.keep {
            Some(keep) => Progress::new(unit, counts.kept, Some(keep)),
            None => Progress::new(unit, counts.candidates, candidates),
        });
    };
    while let Some(source) = next_source(&collector.counts) {
        let filter = Arc::clone(&collector.filter);
        collector =
            pipeline::run(context, source, move |chunk| filter.apply(chunk), collector, watch)?;
        if collector.counts.gave_up || context.is_cancelled() {
            break;
        }
    }
    Ok(collector.finish(context))
}

struct Collector {
    filter: Arc<Filter>,
    sink: Box<dyn Sink>,
    counts: Counts,
    rejections: Rejections,
    seen: HashSet<LevelId>,
    parts: Option<Parts>,
    /// The kept levels that have no sort key because they have mechanics.
    unranked: u64,
}

impl Collector {
    fn new(filter: Arc<Filter>, sink: Box<dyn Sink>) -> Self {
        let fields: Vec<_> = filter.summarised().map(field).collect();
        let mut counts = Counts::new(Summary::new(&fields), filter.counts_reasons());
        if let (Some(binning), Some(keep)) = (&filter.binning, filter.keep) {
            counts.bins = binning.empty_bins(keep);
        }
        let to_share = filter.keep.filter(|_| filter.has_quotas);
        let parts = filter.split.clone().map(|split| Parts::new(split, to_share));
        let rejections = Rejections::default();
        Self { filter, sink, counts, rejections, seen: HashSet::new(), parts, unranked: 0 }
    }

    fn finish(mut self, context: &Context) -> (Counts, Box<dyn Sink>) {
        if !self.filter.include_unsolvable {
            self.counts.unsolvable = self.counts.solvable().of - self.counts.solved;
        }
        self.counts.warn_of_undecided(context);
        if let Some(column) = self.filter.sort.as_ref().and_then(plain_only_column)
            && self.unranked > 0
        {
            context.notice(Notice::Unranked { column, levels: self.unranked });
        }
        if let Some(parts) = self.parts {
            parts.too_alike().into_iter().for_each(|notice| context.notice(notice));
            self.counts.parts = parts.parts;
        }
        self.counts.rejections = self.filter.condition.explain(&self.rejections);
        (self.counts, self.sink)
    }

    fn add(&mut self, verdict: &Verdict, chunk: &Filtered) -> Result<(), Error> {
        let counts = &mut self.counts;
        // A searched level would skew what the counts say of the recipe.
        if !verdict.is_searched {
            counts.candidates += 1;
            counts.solved += u64::from(verdict.steps.is_some());
            counts.undecided += u64::from(verdict.is_undecided);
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
        match &verdict.outcome {
            Outcome::Rejected => {}
            Outcome::Excluded => counts.excluded += 1,
            Outcome::Passed(passed) if !has_room(passed.bin) => counts.surplus += 1,
            Outcome::Passed(passed) if is_part_full(passed.split_key) => {
                counts.surplus += 1;
                if let (Some(parts), Some(key)) = (&mut self.parts, passed.split_key) {
                    parts.turn_away(key);
                    counts.gave_up = parts.are_stuck();
                }
                if let Some(bin) = passed.bin {
                    counts.bins[bin].turned_away += u64::from(verdict.is_searched);
                }
            }
            Outcome::Passed(passed) if passed.id.is_some_and(|id| !self.seen.insert(id)) => {
                counts.repeated += 1
            }
            Outcome::Passed(passed) => {
                counts.kept += 1;
                self.unranked += u64::from(verdict.is_unranked);
                counts.first_kept.get_or_insert(verdict.index);
                if let Some(steps) = verdict.steps {
                    counts.steps.add(steps as f64);
                }
                if let Some(bin) = passed.bin {
                    counts.bins[bin].kept += 1;
                    counts.bins[bin].searched += u64::from(verdict.is_searched);
                }
                let part =
                    self.parts.as_mut().zip(passed.split_key).map(|(parts, key)| parts.add(key));
                self.sink.level(Kept {
                    text: &chunk.text[passed.text.clone()],
                    data: &chunk.data[passed.data.clone()],
                    sort_key: passed.sort_key,
                    whole: passed.whole.as_deref(),
                    part,
                })?;
            }
        }
        if self.filter.rows.include(counts.kept > kept_before) {
            counts.summary.add(chunk.cells[verdict.cells.clone()].iter().map(Cell::value));
            self.sink.row(chunk.csv[verdict.csv.clone()].as_bytes())?;
        }
        Ok(())
    }
}

impl Consumer<Filtered> for Collector {
    fn accept(&mut self, mut chunk: Filtered) -> Result<ControlFlow<()>, Error> {
        let delivered = chunk.source.delivered();
        self.rejections.merge(&chunk.rejections);
        for verdict in &chunk.verdicts {
            self.add(verdict, &chunk)?;
            if self.filter.keep == Some(self.counts.kept) || self.counts.gave_up {
                return Ok(ControlFlow::Break(()));
            }
        }
        chunk.error.map_or(delivered, Err).map(ControlFlow::Continue)
    }
}

/// What became of a batch's levels. Each was kept, or lost in one of the ways counted here.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Counts {
    /// The levels made or read.
    pub candidates: u64,
    /// Those that were dropped because they cannot be won.
    pub unsolvable: u64,
    /// Those on which the search gave up at its limit. They are dropped when the unsolvable are.
    #[serde(skip_serializing_if = "is_zero")]
    pub undecided: u64,
    /// For each part of the condition, a sentence on how many levels it rejected and what it saw.
    pub rejections: Vec<String>,
    /// Those that were among the excluded levels.
    pub excluded: u64,
    /// Those that repeated an earlier one.
    pub repeated: u64,
    /// Those that fell in no bin of a balanced set, or in a bin or a part that was full.
    pub surplus: u64,
    /// Those that are left, and any that a search added.
    pub kept: u64,
    /// The bins, if the set is balanced.
    pub bins: Vec<Bin>,
    /// The parts, if the set is split.
    pub parts: Vec<Part>,
    /// The index of the first level kept.
    pub first_kept: Option<u64>,
    /// The steps of the kept levels that were solved.
    pub steps: Distribution,
    /// Of the rows of statistics, in a run.
    pub summary: Summary,
    /// Whether the batch ended early, as no level came for the parts that lack some.
    #[serde(skip)]
    pub gave_up: bool,
    #[serde(skip)]
    pub(super) solved: u64,
    /// The unsolvable by [`Reason`], if that was asked.
    #[serde(serialize_with = "by_name")]
    pub(super) reasons: Option<ByReason>,
}

type ByReason = [u64; Reason::NAMES.len()];

/// The reasons of the plain game, and the others that occur.
fn named(reasons: Option<ByReason>) -> impl Iterator<Item = (&'static str, u64)> {
    let all = Reason::NAMES.into_iter().zip(reasons.into_iter().flatten()).enumerate();
    all.filter(|&(place, (_, count))| place < Reason::PLAIN || count > 0).map(|(_, named)| named)
}

fn by_name<S: Serializer>(reasons: &Option<ByReason>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(named(*reasons))
}

impl Counts {
    pub(super) fn new(summary: Summary, by_reason: bool) -> Self {
        Self {
            candidates: 0,
            unsolvable: 0,
            undecided: 0,
            rejections: Vec::new(),
            excluded: 0,
            repeated: 0,
            surplus: 0,
            kept: 0,
            bins: Vec::new(),
            parts: Vec::new(),
            first_kept: None,
            steps: Distribution::new(0),
            summary,
            gave_up: false,
            solved: 0,
            reasons: by_reason.then(ByReason::default),
        }
    }

    pub(super) fn warn_of_undecided(&self, context: &Context) {
        if self.undecided > 0 {
            context.notice(Notice::Undecided(self.undecided));
        }
    }

    /// How many candidates were found to be solvable, of those that were decided. A run solves them all.
    pub fn solvable(&self) -> Share {
        Share { count: self.solved, of: self.candidates - self.undecided }
    }

    /// A sentence that names the parts of the split that got no level, if there are any.
    pub fn empty_parts(&self) -> Option<String> {
        let empty = list(self.parts.iter().filter(|part| part.kept == 0).map(|part| &part.name));
        (!empty.is_empty()).then(|| format!("the split has no level in {empty}"))
    }

    /// The unsolvable candidates by [reason](Reason::name), if `reason` is one of a run's columns.
    pub fn reasons(&self) -> impl Iterator<Item = (&'static str, u64)> {
        named(self.reasons)
    }
}

/// Where a batch's rows and levels go. Each call brings a whole one, by default to drop it.
pub trait Sink: Any + Send {
    fn row(&mut self, _csv: &[u8]) -> Result<(), Error> {
        Ok(())
    }

    fn level(&mut self, _kept: Kept) -> Result<(), Error> {
        Ok(())
    }
}

/// A kept level, in the forms that the filter was asked for.
pub struct Kept<'a> {
    pub text: &'a [u8],
    pub sort_key: Option<f64>,
    pub whole: Option<&'a (Level, Option<Rated>)>,
    /// The place of its part, if there is a split.
    pub part: Option<usize>,
    /// One for each column.
    pub data: &'a [CellValue],
}

/// A sink for a batch of which only the counts are wanted.
pub struct Discard;

impl Sink for Discard {}

/// A sink that writes whatever it is given to the caller's stream.
pub struct Stream(BufWriter<Box<dyn Write + Send>>);

impl Stream {
    pub fn new(out: impl Write + Send + 'static) -> Self {
        Self(BufWriter::with_capacity(1 << 16, Box::new(out)))
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.0.write_all(bytes).map_err(Error::Write)
    }

    pub fn finish(mut self) -> Result<(), Error> {
        self.0.flush().map_err(Error::Write)
    }
}

impl Sink for Stream {
    fn row(&mut self, csv: &[u8]) -> Result<(), Error> {
        self.write(csv)
    }

    fn level(&mut self, kept: Kept) -> Result<(), Error> {
        self.write(kept.text)
    }
}
