//! What became of a batch's levels.

use engine::solve::Reason;
use serde::{Serialize, Serializer};

use super::bins::Bin;
use super::parts::Part;
use crate::stats::{Distribution, Share, Summary};
use crate::words::list;

/// What became of a batch's levels. Each was kept, or lost in one of the ways counted here.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Counts {
    /// The levels made or read.
    pub candidates: u64,
    /// Those that were dropped because they cannot be won.
    pub unsolvable: u64,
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

fn named(reasons: Option<ByReason>) -> impl Iterator<Item = (&'static str, u64)> {
    Reason::NAMES.into_iter().zip(reasons.into_iter().flatten())
}

fn by_name<S: Serializer>(reasons: &Option<ByReason>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(named(*reasons))
}

impl Counts {
    pub(super) fn new(summary: Summary, by_reason: bool) -> Self {
        Self {
            candidates: 0,
            unsolvable: 0,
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

    /// How many candidates were found to be solvable. A run solves them all.
    pub fn solvable(&self) -> Share {
        Share { count: self.solved, of: self.candidates }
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
