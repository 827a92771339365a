//! Finding, reading and summarising the CSV files of runs.

use std::io::Read;

use super::summary::StoredSummary;
use crate::batch::field;
use crate::expr::{Kind, Value};
use crate::job::{Context, Error, InputError, Notice};
use crate::measure::Column;
use crate::stats::playtests::Playtests;
use crate::stats::{Field, Questions, StatsReport, Study, StudyError, Table, attempts};
use crate::store::{Folder, STATS, Source, recover};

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
/// count as one, and must have the first one's columns.
pub fn stats(
    sources: &[Source],
    options: &StatsOptions,
    context: &Context,
) -> Result<StatsReport, Error> {
    let [first, rest @ ..] = sources else { return Ok(Study::of(&[]).finish()) };
    let tables = Tables::open(first, rest, context)?;
    let mut files = Vec::new();
    for source in &options.playtests {
        files.push(attempts::read(&source.name().to_string_lossy(), open(source)?)?);
    }
    let playtests = if files.is_empty() { None } else { Some(Playtests::of(files)) };
    let questions = Questions {
        condition: options.condition.as_deref(),
        group_by: options.group_by.as_deref(),
        correlate: options.correlate,
        heatmap: options.heatmap.as_ref().map(|[x, y]| [x.as_str(), y]),
        playtests,
    };
    let mut study = Study::new(tables.fields(), questions).map_err(with_advice)?;
    tables.for_each_row(|row| Ok(study.add(&row)?))?;
    Ok(study.finish())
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

fn open(source: &Source) -> Result<Box<dyn Read + Send>, InputError> {
    source.open().map_err(InputError::reading(source.name()))
}

/// Several tables as one, with the columns of the first.
pub struct Tables<'a> {
    first: Table,
    rest: &'a [Source],
    context: &'a Context,
}

impl<'a> Tables<'a> {
    pub fn open(first: &Source, rest: &'a [Source], context: &'a Context) -> Result<Self, Error> {
        Ok(Self { first: table(first, context)?, rest, context })
    }

    pub fn fields(&self) -> &[Field] {
        self.first.fields()
    }

    /// Reads the column `name` as text, which keeps every digit of a long number.
    pub fn as_text(&mut self, name: &str) -> Result<(), Error> {
        let mut fields = self.fields().to_vec();
        for field in fields.iter_mut().filter(|field| field.name == name) {
            field.kind = Kind::Text;
        }
        Ok(self.first.select(&fields)?)
    }

    pub fn for_each_row(
        self,
        mut visit: impl FnMut(Vec<Value>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let fields = self.fields().to_vec();
        let rest = self.rest.iter().map(|source| table(source, self.context));
        for table in [Ok(self.first)].into_iter().chain(rest) {
            let mut table = table?;
            table.select(&fields)?;
            while let Some(row) = table.row()? {
                visit(row)?;
                self.context.stop_if_cancelled()?;
            }
        }
        Ok(())
    }
}

fn table(given: &Source, context: &Context) -> Result<Table, Error> {
    let source = match given {
        Source::Path(folder) if folder.is_dir() => {
            recover(folder, context);
            if !folder.join(STATS).exists() {
                return Err(InputError::NoStats(folder.clone()).into());
            }
            let summary =
                Folder::if_supported(folder).and_then(|run| StoredSummary::read(&run).ok());
            if summary.is_some_and(|summary| summary.rows() < Some(summary.candidates)) {
                context.notice(Notice::KeptRowsOnly(folder.clone()));
            }
            &Source::Path(folder.join(STATS))
        }
        _ => given,
    };
    let (name, known) =
        (source.name().to_string_lossy(), |name: &str| Column::named(name).map(field));
    match Table::open(&name, open(source)?, known, "a CSV with keymaze's columns") {
        Err(error) if error.is_foreign() => {
            Err(InputError::NotStats(given.name().into(), error).into())
        }
        opened => Ok(opened?),
    }
}
