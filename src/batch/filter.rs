//! The parallel half of a batch: measuring and judging each level, and writing its bytes.

use std::collections::HashSet;
use std::ops::Range;

use engine::expr::{Condition, Formula, Rejections};
use engine::level::{Level, LevelId, text};
use engine::measure::{Column, Columns, Datum, Effort, Measured, Rated, Split};
use engine::solve::{Reason, Solver};

use super::bins::Binning;
use super::pipeline::CHUNK_SQUARES;
use super::row::{Cell, Rows, write_row_and_tell};
use super::sink::Kept;
use super::source::{Candidate, Chunk};
use crate::job::Error;

/// What to do with every level of a batch.
pub struct Filter {
    pub solver: Solver,
    pub columns: Columns,
    pub rows: Rows,
    /// Whether to count the solvable levels and summarise the rows.
    pub summarise: bool,
    pub condition: Condition,
    pub include_unsolvable: bool,
    pub exclude: HashSet<LevelId>,
    pub unique: bool,
    /// Stop once this many are kept.
    pub keep: Option<u64>,
    /// Keep no more in one of these bins than in another.
    pub binning: Option<Binning>,
    pub split: Option<Split>,
    /// Keep no more in a part of the split than its share of `keep`.
    pub has_quotas: bool,
    pub sort: Option<Formula>,
    /// Whether the sink wants kept levels as text, and whether as levels.
    pub dump: bool,
    pub export: bool,
    /// Whether it wants them as levels without their ratings, and with the data of their columns.
    pub tabulate: bool,
}

/// A chunk after the filter. Its levels' bytes and cells lie end to end.
pub struct Filtered {
    pub(super) verdicts: Vec<Verdict>,
    pub(super) csv: String,
    pub(super) text: Vec<u8>,
    pub(super) cells: Vec<Cell>,
    pub(super) data: Vec<Datum>,
    pub(super) rejections: Rejections,
    /// What ended the chunk early.
    pub(super) failure: Option<Error>,
    pub(super) source: Box<dyn Chunk>,
}

pub(super) struct Verdict {
    pub index: u64,
    /// `None` if the level is unsolvable, or if nothing needed it solved.
    pub steps: Option<u64>,
    pub reason: Option<Reason>,
    pub is_searched: bool,
    pub standing: Standing,
    pub csv: Range<usize>,
    pub cells: Range<usize>,
}

pub(super) enum Standing {
    Rejected,
    Excluded,
    /// Whether it repeats an earlier level can only be told in order.
    Passed(Passed),
}

pub(super) struct Passed {
    pub id: Option<LevelId>,
    pub bin: Option<usize>,
    /// What decided its part of the split.
    pub split_key: Option<LevelId>,
    pub data: Range<usize>,
    pub text: Range<usize>,
    pub sort_key: Option<f64>,
    pub whole: Option<Box<(Level, Option<Rated>)>>,
}

impl Passed {
    pub fn kept<'a>(&'a self, chunk: &'a Filtered) -> Kept<'a> {
        Kept {
            text: &chunk.text[self.text.clone()],
            data: &chunk.data[self.data.clone()],
            sort_key: self.sort_key,
            whole: self.whole.as_deref(),
        }
    }
}

impl Filter {
    /// One that keeps the solvable levels, and writes nothing of them.
    pub fn new(solver: Solver) -> Self {
        Self {
            solver,
            columns: Columns::default(),
            rows: Rows::None,
            summarise: false,
            condition: Condition::default(),
            include_unsolvable: false,
            exclude: HashSet::new(),
            unique: false,
            keep: None,
            binning: None,
            split: None,
            has_quotas: false,
            sort: None,
            dump: false,
            export: false,
            tabulate: false,
        }
    }

    pub fn header(&self) -> String {
        format!("{}\n", self.columns)
    }

    /// Whether the unsolvable levels are counted by reason. A run pays only for the columns that it
    /// names, and this one takes floods of its own.
    pub(super) fn counts_reasons(&self) -> bool {
        self.summarised().any(|column| column.name == "reason")
    }

    /// The columns whose cells go into the summary.
    pub(super) fn summarised(&self) -> impl Iterator<Item = &'static Column> {
        self.columns.iter().filter(|column| self.summarise && column.is_summarised())
    }

    pub fn apply(&self, source: Box<dyn Chunk>) -> Filtered {
        let levels = source.most_levels();
        let mut filtered = Filtered {
            verdicts: Vec::with_capacity(levels),
            csv: String::with_capacity(levels * 8 * self.columns.iter().count()),
            text: Vec::with_capacity(if self.dump { 2 * CHUNK_SQUARES } else { 0 }),
            cells: Vec::with_capacity(levels * self.summarised().count()),
            data: Vec::with_capacity(if self.tabulate {
                levels * self.columns.iter().count()
            } else {
                0
            }),
            rejections: Rejections::default(),
            failure: None,
            source,
        };
        let (needs_every_route, counts_reasons) = (self.needs_every_route(), self.counts_reasons());
        let needs_steps = self.summarise || !self.include_unsolvable;
        while let Some(mut candidate) = filtered.source.next_level() {
            let Ok(Candidate { level, file }) = &mut candidate else {
                filtered.failure = candidate.err();
                break;
            };
            let mut split_key = None;
            if let Some(split) = &self.split {
                split.assign_by(*split_key.insert(split.key(level)), level);
            }
            let mut measured = Measured::new(level, self.solver);
            measured.file = file.as_deref();
            if needs_every_route {
                measured.tour();
            }
            let steps = if needs_steps { measured.steps() } else { None };
            let reason = if counts_reasons { measured.reason() } else { None };
            let standing = self.judge(&measured, split_key, &mut filtered);
            let (first_byte, first_cell) = (filtered.csv.len(), filtered.cells.len());
            if self.rows.include(matches!(standing, Standing::Passed(_))) {
                write_row_and_tell(&mut filtered.csv, &self.columns, &measured, &mut |value| {
                    if self.summarise {
                        filtered.cells.push(value.into());
                    }
                });
            }
            let (csv, cells) = (first_byte..filtered.csv.len(), first_cell..filtered.cells.len());
            let index = measured.index();
            let is_searched = self.binning.is_some() && measured.level.labels().is_searched();
            filtered.verdicts.push(Verdict {
                index,
                steps,
                reason,
                is_searched,
                standing,
                csv,
                cells,
            });
        }
        filtered
    }

    /// If so, it is found first, and the steps come free.
    fn needs_every_route(&self) -> bool {
        let in_rows = self.columns.iter().any(|column| column.effort == Effort::Route);
        let of_every_kept_level = self.dump || self.tabulate && in_rows;
        self.rows == Rows::All && in_rows || of_every_kept_level && self.condition.is_empty()
    }

    fn judge(
        &self,
        measured: &Measured,
        split_key: Option<LevelId>,
        filtered: &mut Filtered,
    ) -> Standing {
        let qualifies = self.include_unsolvable || measured.steps().is_some();
        if !qualifies || !self.condition.admits(measured, &mut filtered.rejections) {
            return Standing::Rejected;
        }
        if !self.exclude.is_empty() && self.exclude.contains(&measured.id()) {
            return Standing::Excluded;
        }
        let rated = if self.dump || self.export { measured.rated() } else { None };
        let first_byte = filtered.text.len();
        if self.dump {
            text::write(&mut filtered.text, measured.level, rated.as_ref().map(Rated::rating));
            // Every level ends with its blank line, so that dumps can simply be joined.
            filtered.text.push(b'\n');
        }
        let first_datum = filtered.data.len();
        if self.tabulate {
            filtered.data.extend(self.columns.iter().map(|column| column.datum(measured)));
        }
        Standing::Passed(Passed {
            bin: self.binning.as_ref().and_then(|binning| binning.bin_of(measured)),
            split_key,
            data: first_datum..filtered.data.len(),
            id: self.unique.then(|| measured.id()),
            text: first_byte..filtered.text.len(),
            sort_key: self.sort.as_ref().and_then(|sort| sort.eval(measured)),
            whole: (self.export || self.tabulate)
                .then(|| Box::new((measured.level.clone(), rated))),
        })
    }
}
