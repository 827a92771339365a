//! Summarising and comparing the statistics of runs and packs.

use engine::measure::Column;

use super::tables::{Joined, Reading, open_bytes};
use crate::job::{Context, Error, QueryError, TableError};
use crate::stats::playtests::Playtests;
use crate::stats::{
    Comparison, Pairing, Query, QueryOptions, Sample, Selection, StatsReport, attempts,
    condition_on,
};
use crate::store::Source;

/// What to find out about some rows of statistics, beyond a summary of each column.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct StatsOptions {
    /// An expression that a row must meet to be counted.
    pub condition: Option<String>,
    /// A column for each of whose values to make a summary, or several with commas between.
    pub group_by: Option<String>,
    /// Whether to find how closely each pair of columns moves together.
    pub correlate: bool,
    /// Two columns to count the levels over.
    pub heatmap: Option<[String; 2]>,
    /// Files of attempts to compare the figures with.
    pub playtests: Vec<Source>,
}

/// Summarises CSV files, or the statistics in the folders of runs and packs, in one pass. Several
/// count as one, and must have the first one's columns. A level that two of them hold counts once.
pub fn stats(
    sources: &[Source],
    options: &StatsOptions,
    context: &Context,
) -> Result<StatsReport, Error> {
    let [first, rest @ ..] = sources else { return Ok(Query::of(&[]).finish()) };
    let tables = Joined::open(first, rest, context)?;
    let mut files = Vec::new();
    for source in &options.playtests {
        files.push(attempts::read(&source.name().to_string_lossy(), open_bytes(source)?)?);
    }
    let playtests =
        if files.is_empty() { None } else { Some(Playtests::of(files, tables.objectives()?)) };
    let questions = QueryOptions {
        condition: options.condition.as_deref(),
        group_by: options.group_by.as_deref(),
        correlate: options.correlate,
        heatmap: options.heatmap.as_ref().map(|[x, y]| [x.as_str(), y]),
        playtests,
    };
    let mut query = Query::new(tables.fields(), questions).map_err(with_advice)?;
    let Reading { selection, repeated } = tables.read(&mut |row| Ok(query.add(row)?))?;
    let mut report = StatsReport { repeated_rows: repeated, ..query.finish() };
    report.select(Selection { condition: options.condition.clone(), ..selection });
    Ok(report)
}

/// A column that keymaze can write is missing, and not misspelt.
pub(crate) fn with_advice(error: QueryError) -> QueryError {
    match error {
        QueryError::NoColumn { option, name, .. } if Column::named(&name).is_some() => {
            QueryError::ColumnNotWritten { option, name }
        }
        other => other,
    }
}

/// How the second of two CSV files, runs or packs differs from the first, over the rows that meet
/// the `condition`. The levels that they share are compared in pairs.
pub fn compare(
    sources: [&Source; 2],
    condition: Option<&str>,
    context: &Context,
) -> Result<Comparison, Error> {
    compare_paired(sources, condition, Pairing::Auto, context)
}

/// The same, with a choice of how rows are paired.
pub fn compare_paired(
    [first, second]: [&Source; 2],
    condition: Option<&str>,
    pairing: Pairing,
    context: &Context,
) -> Result<Comparison, Error> {
    let samples = [sample(first, condition, context)?, sample(second, condition, context)?];
    let found = Comparison::paired(&samples[0], &samples[1], pairing);
    if let Some([before, after]) = found.mixed_trickiness
        && condition.is_some_and(|text| text.to_lowercase().contains("trickiness"))
    {
        let message = format!(
            "its trickiness is version {after}, and that of {} is version {before}, so one condition \
             cannot select from both; measure both again with `keymaze analyze`",
            first.name().display()
        );
        return Err(TableError::new(&second.name().to_string_lossy(), None, message).into());
    }
    Ok(found)
}

/// One side of such a comparison.
pub fn sample(
    source: &Source,
    condition: Option<&str>,
    context: &Context,
) -> Result<Sample, Error> {
    let tables = Joined::open(source, &[], context)?;
    let parsed = condition_on(tables.fields(), condition)?;
    let mut sample = Sample::of(tables.fields(), tables.trickiness_version());
    sample.set_seed(tables.seed());
    let reading = tables.read(&mut |row| {
        if parsed.holds(row) {
            sample.add_row(row);
        }
        Ok(())
    })?;
    sample.select(Selection { condition: condition.map(String::from), ..reading.selection });
    Ok(sample)
}
