//! The parallel half of a batch: measuring and judging each level, and writing its row and its text.

use std::collections::HashSet;
use std::ops::Range;

use engine::expr::{Condition, Formula, Rejections, Value};
use engine::generate::is_kept;
use engine::level::{Level, LevelId, text};
use engine::measure::{
    COLUMNS, CellType, CellValue, Column, Columns, Effort, Measured, Meter, Rated, Split,
};
use engine::solve::Reason;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::pipeline::CHUNK_SQUARES;
use super::quotas::Binning;
use super::source::{Candidate, Chunk};
use crate::format::sheet_text;
use crate::job::Error;
use crate::stats::Field;

/// What to do with every level of a batch.
pub struct Filter {
    pub meter: Meter,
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
    /// Whether those come with their trickiness.
    pub rates_in_full: bool,
    /// Whether it wants them as levels without their ratings, and with the data of their columns.
    pub tabulate: bool,
}

/// A chunk after the filter. Its levels' bytes and cells lie end to end.
pub struct Filtered {
    pub verdicts: Vec<Verdict>,
    pub csv: String,
    pub text: Vec<u8>,
    pub cells: Vec<Cell>,
    pub data: Vec<CellValue>,
    pub rejections: Rejections,
    /// What ended the chunk early.
    pub error: Option<Error>,
    pub source: Box<dyn Chunk>,
}

pub struct Verdict {
    pub index: u64,
    /// `None` if the level is unsolvable, or if nothing needed it solved.
    pub steps: Option<u64>,
    pub reason: Option<Reason>,
    /// Whether the search was needed, and gave up at its limit.
    pub is_undecided: bool,
    /// Whether it passed, and has no sort key because it has mechanics.
    pub is_unranked: bool,
    pub is_searched: bool,
    pub outcome: Outcome,
    pub csv: Range<usize>,
    pub cells: Range<usize>,
}

pub enum Outcome {
    Rejected,
    Excluded,
    /// Whether it repeats an earlier level can only be decided in order.
    Passed(Passed),
}

pub struct Passed {
    pub id: Option<LevelId>,
    pub bin: Option<usize>,
    /// What decided its part of the split.
    pub split_key: Option<LevelId>,
    pub data: Range<usize>,
    pub text: Range<usize>,
    pub sort_key: Option<f64>,
    pub whole: Option<Box<(Level, Option<Rated>)>>,
}

impl Filter {
    /// One that keeps the solvable levels, and writes nothing of them.
    pub fn new(meter: Meter) -> Self {
        Self {
            meter,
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
            rates_in_full: false,
            tabulate: false,
        }
    }

    pub fn header(&self) -> String {
        format!("{}\n", self.columns)
    }

    /// Whether the unsolvable levels are counted by reason. A run pays only for the columns that it
    /// names, and this one takes floods of its own.
    pub fn counts_reasons(&self) -> bool {
        self.summarised().any(|column| column.name == "reason")
    }

    /// The columns whose cells go into the summary.
    pub fn summarised(&self) -> impl Iterator<Item = &'static Column> {
        self.columns.iter().filter(|column| self.summarise && column.is_summarised())
    }

    pub fn apply(&self, source: Box<dyn Chunk>) -> Filtered {
        let levels = source.most_levels();
        let cells = levels * self.columns.iter().count();
        let mut filtered = Filtered {
            verdicts: Vec::with_capacity(levels),
            csv: String::with_capacity(8 * cells),
            text: Vec::with_capacity(if self.dump { 2 * CHUNK_SQUARES } else { 0 }),
            cells: Vec::with_capacity(levels * self.summarised().count()),
            data: Vec::with_capacity(if self.tabulate { cells } else { 0 }),
            rejections: Rejections::default(),
            error: None,
            source,
        };
        let (needs_every_route, counts_reasons) = (self.needs_every_route(), self.counts_reasons());
        let needs_steps = self.summarise || !self.include_unsolvable;
        let may_search = needs_steps || self.may_search();
        let sorts_plain_only = self.sort.as_ref().and_then(plain_only_column).is_some();
        while let Some(mut candidate) = filtered.source.next_level() {
            let Ok(Candidate { level, file }) = &mut candidate else {
                filtered.error = candidate.err();
                break;
            };
            let mut split_key = None;
            if let Some(split) = &self.split {
                split.assign_by(*split_key.insert(split.key(level)), level);
            }
            let mut measured = Measured::new(level, self.meter);
            measured.file = file.as_deref();
            if needs_every_route {
                measured.find_route();
            }
            let steps = if needs_steps { measured.steps() } else { None };
            let reason = if counts_reasons { measured.reason() } else { None };
            let outcome = self.judge(&measured, split_key, &mut filtered);
            let (first_byte, first_cell) = (filtered.csv.len(), filtered.cells.len());
            if self.rows.include(matches!(outcome, Outcome::Passed(_))) {
                write_row_with(&mut filtered.csv, &self.columns, &measured, &mut |value| {
                    if self.summarise {
                        filtered.cells.push(value.into());
                    }
                });
            }
            let has_mechanics = !measured.level.is_plain();
            filtered.verdicts.push(Verdict {
                index: measured.index(),
                steps,
                reason,
                is_undecided: has_mechanics && may_search && measured.solvable().is_none(),
                is_unranked: has_mechanics
                    && sorts_plain_only
                    && matches!(outcome, Outcome::Passed(Passed { sort_key: None, .. })),
                is_searched: self.binning.is_some() && measured.level.labels().is_searched(),
                outcome,
                csv: first_byte..filtered.csv.len(),
                cells: first_cell..filtered.cells.len(),
            });
        }
        filtered
    }

    fn may_search(&self) -> bool {
        self.dump
            || self.export
            || self.sort.is_some()
            || may_search(&self.columns, &self.condition)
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
    ) -> Outcome {
        if !is_kept(measured, self.include_unsolvable, &self.condition, &mut filtered.rejections) {
            return Outcome::Rejected;
        }
        if !self.exclude.is_empty() && self.exclude.contains(&measured.id()) {
            return Outcome::Excluded;
        }
        let rated = match self.rates_in_full {
            true => measured.rated_in_full(),
            false => (self.dump || self.export).then(|| measured.rated()).flatten(),
        };
        let first_byte = filtered.text.len();
        if self.dump {
            text::write(&mut filtered.text, measured.level, rated.as_ref().map(Rated::rating));
            // Every level ends with its blank line, so that dumps can simply be joined.
            filtered.text.push(b'\n');
        }
        let first_datum = filtered.data.len();
        if self.tabulate {
            filtered.data.extend(self.columns.iter().map(|column| column.cell(measured)));
        }
        Outcome::Passed(Passed {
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

/// Whether a level may have to be solved for these.
pub(super) fn may_search(columns: &Columns, condition: &Condition) -> bool {
    let searches = |it: &Column| it.effort > Effort::Look && it.cell_type() != CellType::Id;
    columns.iter().any(searches) || condition.effort() > Effort::Look as u8
}

/// A column of `formula` that is empty for a level with mechanics, if it has one.
pub fn plain_only_column(formula: &Formula) -> Option<&'static str> {
    let mut columns = formula.variables().into_iter().map(|place| &COLUMNS[place]);
    columns.find(|column| column.is_plain_only).map(|column| column.name)
}

/// Which levels get a row of statistics.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Rows {
    /// Every candidate.
    All,
    /// The kept levels.
    Kept,
    /// None.
    None,
}

impl Rows {
    /// Every choice.
    pub const ALL: &[Self] = &[Self::All, Self::Kept, Self::None];

    /// As a config file writes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::All => "all",
            Self::Kept => "kept",
            Self::None => "none",
        }
    }

    #[inline]
    pub(super) fn include(self, is_kept: bool) -> bool {
        self == Self::All || self == Self::Kept && is_kept
    }
}

/// A value on its way to a summary. A short word takes no memory of its own.
pub enum Cell {
    Empty,
    Number(f64),
    Word(SmolStr),
    Truth(bool),
}

impl From<Value<'_>> for Cell {
    #[inline]
    fn from(value: Value) -> Self {
        match value {
            Value::Empty => Self::Empty,
            Value::Number(number) => Self::Number(number),
            Value::Text(word) => Self::Word(SmolStr::new(word)),
            Value::Truth(truth) => Self::Truth(truth),
        }
    }
}

impl Cell {
    #[inline]
    pub fn value(&self) -> Value<'_> {
        match *self {
            Self::Empty => Value::Empty,
            Self::Number(number) => Value::Number(number),
            Self::Word(ref word) => Value::Text(word.as_str().into()),
            Self::Truth(truth) => Value::Truth(truth),
        }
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

/// Appends one row of CSV.
pub fn write_row(out: &mut String, columns: &Columns, measured: &Measured) {
    write_row_with(out, columns, measured, &mut |_| {});
}

/// Like [`write_row`], and passes on the value of each column that is summarised.
pub(super) fn write_row_with(
    out: &mut String,
    columns: &Columns,
    measured: &Measured,
    on_value: &mut dyn FnMut(Value),
) {
    let row = out.len();
    for column in columns.iter() {
        let cell = out.len();
        if let Some(value) = column.write(measured, out) {
            on_value(value);
        }
        if column.is_free_text() && !is_plain(&out[cell..]) {
            let escaped = escaped(&out.split_off(cell));
            out.push_str(&escaped);
        }
        out.push(',');
    }
    out.pop();
    // A lone empty cell would read as a blank line.
    out.push_str(if out.len() == row { "\"\"\n" } else { "\n" });
}

/// Whether `text` is a cell as it stands, as nearly every one is.
fn is_plain(text: &str) -> bool {
    !needs_quotes(text) && sheet_text(text).len() == text.len()
}

/// A user's text as a cell: quoted if need be, and no formula.
pub(super) fn escaped(text: &str) -> String {
    let text = sheet_text(text);
    if text.is_empty() || needs_quotes(&text) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text.to_string()
    }
}

fn needs_quotes(text: &str) -> bool {
    // With no early exit, this compiles to vector instructions.
    text.bytes().fold(false, |any, byte| any | matches!(byte, b',' | b'"' | b'\r' | b'\n'))
}
