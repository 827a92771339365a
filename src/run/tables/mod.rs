//! Finding, reading and summarising the CSV files of runs.

mod joined;
mod maker;
mod open;

use engine::expr::{Kind, Value};
use engine::measure::Column;
pub use joined::{Joined, Reading};
use open::table;

use crate::job::{Context, Error};
use crate::stats::playtests::Playtests;
use crate::stats::{Field, Questions, Selection, StatsReport, Study, StudyError, Table, attempts};
use crate::store::Source;

/// What to find out about some rows of statistics, beyond a summary of each column.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct StatsOptions {
    /// An expression that a row must meet to be counted.
    pub condition: Option<String>,
    /// A column for each of whose values to make a summary.
    pub group_by: Option<String>,
    /// Whether to find how closely each pair of columns moves together.
    pub correlate: bool,
    /// Two columns to count the levels over.
    pub heatmap: Option<[String; 2]>,
    /// Files of attempts to hold the figures against.
    pub playtests: Vec<Source>,
}

/// Summarises CSV files, or the statistics in the folders of runs and packs, in one pass. Several
/// count as one, and must have the first one's columns. A level that two of them hold counts once.
pub fn stats(
    sources: &[Source],
    options: &StatsOptions,
    context: &Context,
) -> Result<StatsReport, Error> {
    let [first, rest @ ..] = sources else { return Ok(Study::of(&[]).finish()) };
    let tables = Joined::open(first, rest, context)?;
    let mut files = Vec::new();
    for source in &options.playtests {
        files.push(attempts::read(&source.name().to_string_lossy(), open::bytes(source)?)?);
    }
    let playtests =
        if files.is_empty() { None } else { Some(Playtests::of(files, tables.objectives()?)) };
    let questions = Questions {
        condition: options.condition.as_deref(),
        group_by: options.group_by.as_deref(),
        correlate: options.correlate,
        heatmap: options.heatmap.as_ref().map(|[x, y]| [x.as_str(), y]),
        playtests,
    };
    let mut study = Study::new(tables.fields(), questions).map_err(with_advice)?;
    let Reading { selection, repeated } = tables.read(|row| Ok(study.add(row)?))?;
    let mut report = StatsReport { repeated_rows: repeated, ..study.finish() };
    report.select(Selection { condition: options.condition.clone(), ..selection });
    Ok(report)
}

/// A column that keymaze can write is missing, and not misspelt.
pub(crate) fn with_advice(error: StudyError) -> StudyError {
    match error {
        StudyError::NoColumn { option, name, .. } if Column::named(&name).is_some() => {
            StudyError::ColumnNotWritten { option, name }
        }
        other => other,
    }
}

/// Every row of one table as it stands.
pub struct Tables<'a> {
    table: Table,
    context: &'a Context,
}

impl<'a> Tables<'a> {
    pub fn open(source: &Source, context: &'a Context) -> Result<Self, Error> {
        Ok(Self { table: table(source, context)?, context })
    }

    pub fn fields(&self) -> &[Field] {
        self.table.fields()
    }

    /// Reads the column `name` as text, which keeps every digit of a long number.
    pub fn as_text(&mut self, name: &str) -> Result<(), Error> {
        let mut fields = self.fields().to_vec();
        for field in fields.iter_mut().filter(|field| field.name == name) {
            field.kind = Kind::Text;
        }
        Ok(self.table.select(&fields)?)
    }

    pub fn for_each_row(
        mut self,
        mut visit: impl FnMut(Vec<Value>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        while let Some(row) = self.table.row()? {
            visit(row)?;
            self.context.stop_if_cancelled()?;
        }
        Ok(())
    }
}
