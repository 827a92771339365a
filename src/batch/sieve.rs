//! The parallel half of a batch: measuring and judging each level, and writing its bytes.

use std::collections::HashSet;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Candidate;
use crate::expr::{Condition, Formula, Kind, Rejections, Value};
use crate::format::sheet_text;
use crate::level::{Label, Level, LevelId, text};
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
    pub(super) csv: Vec<u8>,
    pub(super) text: Vec<u8>,
    pub(super) cells: Vec<Value<'static>>,
    pub(super) rejections: Rejections,
    /// What ended the chunk early.
    pub(super) failure: Option<E>,
}

pub(super) struct Verdict {
    pub index: u64,
    /// `None` if nothing needed the level solved.
    pub steps: Option<Result<u64, Reason>>,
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

    /// The columns whose cells go into the summary.
    pub(super) fn summarised(&self) -> impl Iterator<Item = &'static Column> {
        self.columns.iter().filter(|column| self.summarise && column.is_summarised())
    }

    pub fn sift<E>(&self, chunk: impl IntoIterator<Item = Result<Candidate, E>>) -> Sifted<E> {
        let mut sheet = Sheet { csv: csv::Writer::from_writer(Vec::new()), cell: String::new() };
        let (verdicts, csv, text, cells, rejections) = Default::default();
        let mut sifted = Sifted { verdicts, csv, text, cells, rejections, failure: None };
        let every_route = self.rows == Rows::All
            && self.columns.iter().any(|c| c.effort == Effort::Route)
            || self.dump && self.condition.is_empty();
        let summarised: Vec<_> = self.summarised().collect();
        for candidate in chunk {
            let Candidate { mut level, file } = match candidate {
                Ok(candidate) => candidate,
                Err(failure) => {
                    sifted.failure = Some(failure);
                    break;
                }
            };
            self.assign_split(&mut level);
            let measured = Measured::new(&level, self.solver).read_from(file.as_deref());
            if every_route {
                measured.tour();
            }
            let steps = (self.summarise || !self.include_unsolvable).then(|| measured.steps());
            let standing = self.judge(&measured, &mut sifted);
            let (first_byte, first_cell) = (sheet.csv.get_ref().len(), sifted.cells.len());
            if self.rows == Rows::All
                || self.rows == Rows::Kept && matches!(standing, Standing::Passed(_))
            {
                sheet.write(&self.columns, &measured);
                sifted
                    .cells
                    .extend(summarised.iter().map(|column| column.read(&measured).into_owned()));
            }
            let (csv, cells) =
                (first_byte..sheet.csv.get_ref().len(), first_cell..sifted.cells.len());
            sifted.verdicts.push(Verdict { index: measured.index(), steps, standing, csv, cells });
        }
        Sifted { csv: sheet.csv.into_inner().unwrap_or_default(), ..sifted }
    }

    fn assign_split(&self, level: &mut Level) {
        if let Some(split) = &self.split {
            let part = split.part(level.layout_id()).clone();
            let fields = &mut level.labels_mut().fields;
            fields.retain(|(name, _)| name.as_str() != "split");
            fields.push((Label::builtin("split"), part));
        }
    }

    fn judge<E>(&self, measured: &Measured, sifted: &mut Sifted<E>) -> Standing {
        let qualifies = self.include_unsolvable || measured.steps().is_ok();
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

struct Sheet {
    csv: csv::Writer<Vec<u8>>,
    cell: String,
}

impl Sheet {
    /// Writing to memory cannot fail.
    fn write(&mut self, columns: &Columns, measured: &Measured) {
        for column in columns.iter() {
            self.cell.clear();
            column.write(measured, &mut self.cell);
            let _ = match column.variable().kind {
                Kind::Text => self.csv.write_field(sheet_text(&self.cell).as_bytes()),
                _ => self.csv.write_field(&self.cell),
            };
        }
        let _ = self.csv.write_record(None::<&[u8]>);
        let _ = self.csv.flush();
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
