//! Choosing among levels that are read, for their rows of statistics or for themselves.

use std::io::Write;
use std::path::PathBuf;

use engine::expr::{Condition, Formula, Rejections};
use engine::level::{Level, LevelId};
use engine::measure::{COLUMNS, Columns, Measured, Provenance, Split, SplitBy, variables};

use super::collector::{Counts, Sink, Stream, collect};
use super::entries::{Entries, Invalid};
use super::filter::{Filter, Rows, escaped, may_search, write_row};
use super::input::Input;
use super::per_level::each_level;
use super::ranking::Ranking;
use super::source;
use super::source::Candidate;
use crate::format::{Entry, Hint};
use crate::job::{Context, Error, Notice, OptionError, Unit};
use crate::stats::Summary;
use crate::words::printable;

/// Which levels to keep. By default, the solvable ones.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Selection {
    /// An expression that a level must meet, such as `steps in 40..80`.
    pub condition: Option<String>,
    /// Whether to keep unsolvable levels too.
    pub include_unsolvable: bool,
    /// Whether to drop a level that repeats an earlier one, mirrored and rotated ones too.
    pub unique: bool,
    /// Levels to drop, under either door rule.
    pub exclude: Input,
    /// The parts of a data set to assign each layout to.
    pub split: Option<Split>,
    /// What decides the part, if it is not the layout.
    pub split_by: Option<SplitBy>,
}

/// What [`filter`] keeps, and in which order.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct FilterOptions {
    /// Which levels to keep.
    pub selection: Selection,
    /// An expression to order them by, least first.
    pub sort: Option<String>,
    /// Whether the greatest comes first.
    pub reverse: bool,
    /// How many of the first to keep.
    pub top: Option<u64>,
}

/// What [`analyze`] writes.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct AnalyzeOptions {
    /// The columns.
    pub columns: Columns,
    /// An expression that a level must meet to get a row.
    pub condition: Option<String>,
    /// Whether a grid that is no valid level gets a row too. The columns `valid` and `error` then
    /// follow the others.
    pub keep_invalid: bool,
    /// How the `error` column words a hint.
    pub hint_wording: fn(&Hint) -> String,
}

impl Default for AnalyzeOptions {
    fn default() -> Self {
        Self {
            columns: Columns::default_for(Provenance::Read),
            condition: None,
            keep_invalid: false,
            hint_wording: Hint::to_string,
        }
    }
}

/// Writes the chosen levels to `out` as level text, each with its par and route.
pub fn filter(
    input: &Input,
    options: &FilterOptions,
    out: impl Write + Send + 'static,
    context: &Context,
) -> Result<Counts, Error> {
    let FilterOptions { selection, sort, reverse, top } = options;
    let condition = parse_condition(selection.condition.as_deref())?;
    let sort = sort.as_deref().map(|sort| parse_formula("sort", sort)).transpose()?;
    let excluded = excluded_ids(&selection.exclude, &mut Vec::new(), context)?;
    let filter = Filter {
        condition,
        include_unsolvable: selection.include_unsolvable,
        exclude: excluded.into_iter().collect(),
        unique: selection.unique,
        keep: if sort.is_some() { None } else { *top },
        split: resolve_split(selection.split.as_ref(), selection.split_by)?,
        sort,
        dump: true,
        ..Filter::new(context.meter())
    };
    let entries = input.open(context)?;
    let mut out = Stream::new(out);
    warn_if_only_unsolvable_match(&filter, context);
    if filter.sort.is_none() {
        return stream(entries, filter, out, context);
    }
    let (mut counts, ranking) = read(entries, filter, Ranking::new(*reverse, *top), context)?;
    // Only the ranking knows which levels are among the top.
    let recounted = if top.is_some() { &mut counts.parts[..] } else { &mut [] };
    recounted.iter_mut().for_each(|part| part.kept = 0);
    ranking.finish(&mut |level| {
        context.stop_if_cancelled()?;
        if let Some(part) = level.part.and_then(|place| recounted.get_mut(place)) {
            part.kept += 1;
        }
        out.write(&level.text)
    })?;
    out.finish()?;
    Ok(counts)
}

/// Writes a CSV row to `out` for each level, solvable or not.
pub fn analyze(
    input: &Input,
    options: &AnalyzeOptions,
    out: impl Write + Send + 'static,
    context: &Context,
) -> Result<Counts, Error> {
    let condition = parse_condition(options.condition.as_deref())?;
    let entries = input.open(context)?;
    let mut out = Stream::new(out);
    if options.keep_invalid {
        return analyze_with_invalid(entries, options, condition, out, context);
    }
    let filter = Filter {
        columns: options.columns.clone(),
        rows: if condition.is_empty() { Rows::All } else { Rows::Kept },
        condition,
        include_unsolvable: true,
        ..Filter::new(context.meter())
    };
    out.write(filter.header().as_bytes())?;
    stream(entries, filter, out, context)
}

/// Writes the columns, then `valid` and `error`. The `condition` is only for the valid levels.
fn analyze_with_invalid(
    entries: Entries,
    options: &AnalyzeOptions,
    condition: Condition,
    mut out: Stream,
    context: &Context,
) -> Result<Counts, Error> {
    out.write(format!("{},valid,error\n", options.columns).as_bytes())?;
    let options = options.clone();
    let solver = context.solver();
    let own_condition = condition.clone();
    let may_search = may_search(&options.columns, &condition);
    let work = move |entry: Result<Entry, Invalid>| {
        let mut rejections = Rejections::default();
        let Candidate { level, file } = match entry {
            Ok(entry) => entry.into(),
            Err(invalid) => {
                let row = Some(invalid_row(&invalid, &options));
                return Ok(Analyzed {
                    index: invalid.position,
                    row,
                    rejections,
                    is_undecided: false,
                });
            }
        };
        let mut measured = Measured::new(&level, solver);
        measured.file = file.as_deref();
        let row = own_condition.admits(&measured, &mut rejections).then(|| {
            let mut row = String::new();
            write_row(&mut row, &options.columns, &measured);
            row.pop();
            row + ",true,\n"
        });
        let is_undecided = may_search && !level.is_plain() && measured.solvable().is_none();
        Ok(Analyzed { index: measured.index(), row, rejections, is_undecided })
    };
    let (out, mut counts, rejections) = each_level(
        entries.skipping_none(),
        work,
        (out, Counts::new(Summary::default(), false), Rejections::default()),
        |(out, counts, all_rejections), Analyzed { index, row, rejections, is_undecided }| {
            all_rejections.merge(&rejections);
            counts.candidates += 1;
            counts.undecided += u64::from(is_undecided);
            let Some(row) = row else { return Ok(()) };
            counts.kept += 1;
            counts.first_kept.get_or_insert(index);
            out.write(row.as_bytes())
        },
        context,
    )?;
    out.finish()?;
    counts.warn_of_undecided(context);
    counts.rejections = condition.explain(&rejections);
    Ok(counts)
}

/// What came of one grid.
struct Analyzed {
    index: u64,
    /// None if the condition rejected it.
    row: Option<String>,
    rejections: Rejections,
    is_undecided: bool,
}

/// Of an invalid grid, only its place and its file are known.
fn invalid_row(Invalid { position, error }: &Invalid, options: &AnalyzeOptions) -> String {
    let mut row = String::new();
    for column in options.columns.iter() {
        match column.name {
            "index" => row += &position.to_string(),
            "file" => row += &escaped(error.file()),
            _ => {}
        }
        row.push(',');
    }
    format!("{row}false,{}\n", escaped(&printable(&error.message_with(options.hint_wording))))
}

fn stream(
    entries: Entries,
    filter: Filter,
    out: Stream,
    context: &Context,
) -> Result<Counts, Error> {
    let (counts, out) = read(entries, filter, out, context)?;
    out.finish()?;
    Ok(counts)
}

fn read<S: Sink>(
    entries: Entries,
    filter: Filter,
    sink: S,
    context: &Context,
) -> Result<(Counts, S), Error> {
    let collected = collect(source::read(entries), filter, sink, (Unit::Levels, None), context)?;
    context.stop_if_cancelled()?;
    Ok(collected)
}

/// Warns if the filter drops the unsolvable levels, and its condition admits no others.
pub fn warn_if_only_unsolvable_match(filter: &Filter, context: &Context) {
    let solvable: Level = "SD".parse().expect("this is a level");
    let is_same_for_all = |column: usize| ["solvable", "reason"].contains(&COLUMNS[column].name);
    if !filter.include_unsolvable
        && filter.condition.is_ruled_out(&Measured::new(&solvable, filter.meter), is_same_for_all)
    {
        context.notice(Notice::WantsUnsolvable);
    }
}

/// The ids of the grids in `input` under each door rule, which does not make a grid another.
pub fn excluded_ids(
    input: &Input,
    files: &mut Vec<PathBuf>,
    context: &Context,
) -> Result<Vec<LevelId>, Error> {
    let ids = |level: Level| level.with_each_door_rule().map(|twin| twin.id());
    Ok(input.read_all(files, context, ids)?.into_flattened())
}

/// `split`, decided `by` what the user chose.
pub fn resolve_split(
    split: Option<&Split>,
    by: Option<SplitBy>,
) -> Result<Option<Split>, OptionError> {
    match (split.cloned(), by) {
        (Some(split), Some(by)) => Ok(Some(split.by(by))),
        (None, Some(_)) => Err(OptionError::Needs("split-by", "split")),
        (split, None) => Ok(split),
    }
}

/// A condition on levels. Without a source it always holds.
pub fn parse_condition(source: Option<&str>) -> Result<Condition, OptionError> {
    let Some(source) = source else { return Ok(Condition::default()) };
    Condition::parse(source, &variables()).map_err(|error| OptionError::Expression("where", error))
}

/// A figure of levels, which `option` gave.
pub fn parse_formula(option: &'static str, source: &str) -> Result<Formula, OptionError> {
    Formula::parse(source, &variables()).map_err(|error| OptionError::Expression(option, error))
}
