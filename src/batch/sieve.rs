//! The parallel half of a batch: measuring and judging each level, and writing its bytes.

use std::collections::HashSet;
use std::convert::Infallible;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::row::write_row;
use super::{Candidate, Kept, Outlet};
use crate::expr::{Condition, Formula, Rejections, Value};
use crate::level::{Level, LevelId, text};
use crate::measure::{Column, Columns, Effort, Measured, Rated, Split};
use crate::solve::{Reason, Solver};
use crate::stats::Field;

/// Which levels get a row of statistics.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Rows {
    All,
    Kept,
    None,
}

/// What to do with every level of a batch.
pub struct Sieve {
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
    pub split: Option<Split>,
    pub sort: Option<Formula>,
    /// Whether the outlet wants kept levels as text, and whether as levels.
    pub dump: bool,
    pub export: bool,
}

/// A chunk after the sieve. Its levels' bytes and cells lie end to end.
pub struct Sifted<E> {
    pub(super) verdicts: Vec<Verdict>,
    pub(super) csv: String,
    pub(super) text: Vec<u8>,
    pub(super) cells: Vec<Value<'static>>,
    pub(super) rejections: Rejections,
    /// What ended the chunk early.
    pub(super) failure: Option<E>,
}

pub(super) struct Verdict {
    pub index: u64,
    /// `None` if the level is unsolvable, or if nothing needed it solved.
    pub steps: Option<u64>,
    pub reason: Option<Reason>,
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
    pub text: Range<usize>,
    pub sort_key: Option<f64>,
    pub whole: Option<Box<(Level, Option<Rated>)>>,
}

impl Passed {
    /// `text` is that of its chunk.
    pub fn kept<'a>(&'a self, text: &'a [u8]) -> Kept<'a> {
        Kept {
            text: &text[self.text.clone()],
            sort_key: self.sort_key,
            whole: self.whole.as_deref(),
        }
    }
}

impl Sieve {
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
            split: None,
            sort: None,
            dump: false,
            export: false,
        }
    }

    pub fn header(&self) -> String {
        format!("{}\n", self.columns)
    }

    /// Whether the unsolvable levels are counted by reason. A run pays only for the columns that it
    /// names, and this one takes floods of its own.
    pub(super) fn explains(&self) -> bool {
        self.summarised().any(|column| column.name == "reason")
    }

    /// The columns whose cells go into the summary.
    pub(super) fn summarised(&self) -> impl Iterator<Item = &'static Column> {
        self.columns.iter().filter(|column| self.summarise && column.is_summarised())
    }

    pub fn sift<E>(&self, chunk: impl IntoIterator<Item = Result<Candidate, E>>) -> Sifted<E> {
        let chunk = chunk.into_iter();
        let levels = chunk.size_hint().0;
        let mut sifted = Sifted {
            verdicts: Vec::with_capacity(levels),
            csv: String::new(),
            text: Vec::new(),
            cells: Vec::with_capacity(levels * self.summarised().count()),
            rejections: Rejections::default(),
            failure: None,
        };
        let every_route = self.rows == Rows::All
            && self.columns.iter().any(|c| c.effort == Effort::Route)
            || self.dump && self.condition.is_empty();
        let explains = self.explains();
        let summarised: Vec<_> = self.summarised().collect();
        for mut candidate in chunk {
            let Ok(Candidate { level, file }) = &mut candidate else {
                sifted.failure = candidate.err();
                break;
            };
            self.split.iter().for_each(|split| split.assign(level));
            let mut measured = Measured::new(level, self.solver);
            measured.file = file.as_deref();
            if every_route {
                measured.tour();
            }
            let steps =
                (self.summarise || !self.include_unsolvable).then(|| measured.steps()).flatten();
            let reason = explains.then(|| measured.reason()).flatten();
            let standing = self.judge(&measured, &mut sifted);
            let (first_byte, first_cell) = (sifted.csv.len(), sifted.cells.len());
            if self.rows == Rows::All
                || self.rows == Rows::Kept && matches!(standing, Standing::Passed(_))
            {
                write_row(&mut sifted.csv, &self.columns, &measured);
                sifted
                    .cells
                    .extend(summarised.iter().map(|column| column.read(&measured).into_owned()));
            }
            let (csv, cells) = (first_byte..sifted.csv.len(), first_cell..sifted.cells.len());
            sifted.verdicts.push(Verdict {
                index: measured.index(),
                steps,
                reason,
                standing,
                csv,
                cells,
            });
        }
        sifted
    }

    /// Sends one level's row and text straight to `outlet`, for a caller that has no batch.
    pub fn pour<O: Outlet>(&self, level: Level, outlet: &mut O) -> Result<(), O::Error> {
        let sifted = self.sift([Ok::<_, Infallible>(Candidate { level, file: None })]);
        if let [Verdict { standing: Standing::Passed(passed), .. }] = &sifted.verdicts[..] {
            outlet.level(passed.kept(&sifted.text))?;
        }
        outlet.row(sifted.csv.as_bytes())
    }

    fn judge<E>(&self, measured: &Measured, sifted: &mut Sifted<E>) -> Standing {
        let qualifies = self.include_unsolvable || measured.steps().is_some();
        if !qualifies || !self.condition.admits(measured, &mut sifted.rejections) {
            return Standing::Rejected;
        }
        if !self.exclude.is_empty() && self.exclude.contains(&measured.id()) {
            return Standing::Excluded;
        }
        let rated = (self.dump || self.export).then(|| measured.rated()).flatten();
        let first_byte = sifted.text.len();
        if self.dump {
            text::write(&mut sifted.text, measured.level, rated.as_ref().map(Rated::rating));
            // Every level ends with its blank line, so that dumps can simply be joined.
            sifted.text.push(b'\n');
        }
        Standing::Passed(Passed {
            id: self.unique.then(|| measured.id()),
            text: first_byte..sifted.text.len(),
            sort_key: self.sort.as_ref().and_then(|sort| sort.eval(measured)),
            whole: self.export.then(|| Box::new((measured.level.clone(), rated))),
        })
    }
}

/// A column as summaries know it.
pub fn field(column: &Column) -> Field {
    let variable = column.variable();
    Field {
        name: column.name.to_owned(),
        kind: variable.kind,
        decimals: column.decimals(),
        choices: variable.choices,
        summarised: column.is_summarised(),
    }
}
