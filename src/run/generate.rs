//! Making a run.

use std::collections::BTreeMap;
use std::io::Write;

use serde::Serialize;

use super::options::RunOptions;
use super::resolved::Run;
use super::summary::RunSummary;
use super::writer::RunWriter;
use crate::batch::{self, Counts, Filter, Rows, Sink, Stream};
use crate::config;
use crate::generate::Recipe;
use crate::job::{Context, Error, OptionError, Progress, Unit};
use crate::store::{CONFIG, Output, Replace, SUMMARY, Staged, Written};

/// What came of a run.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct RunReport {
    /// The recipe's name.
    pub name: String,
    /// The recipe, which makes any of the levels again from the seed and its index.
    #[serde(skip)]
    pub recipe: Recipe,
    /// The seed.
    pub seed: u64,
    /// How many levels were to be kept, if a number was asked for.
    pub keep: Option<u64>,
    /// What became of the candidates.
    pub counts: Counts,
    /// What is left to do, if the run was cancelled.
    pub rest: Option<Rest>,
    /// The files, unless the levels went to a stream.
    pub written: Option<Written>,
}

/// The options that carry a cancelled run on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Rest {
    /// The first index that was not reached.
    pub first_index: u64,
    /// The candidates left.
    pub count: u64,
    /// The levels still to be kept.
    pub keep: Option<u64>,
}

impl RunReport {
    /// Whether fewer levels were kept than were asked for.
    pub fn fell_short(&self) -> bool {
        self.keep.is_some_and(|keep| self.counts.kept < keep)
    }

    fn new(run: Run, counts: Counts, written: Option<Written>) -> Self {
        let keep = run.settings.keep;
        let rest = (!run.is_complete(&counts)).then(|| Rest {
            first_index: run.indices.start + counts.candidates,
            count: run.candidates() - counts.candidates,
            keep: keep.map(|keep| keep - counts.kept),
        });
        Self { name: run.name, recipe: run.recipe, seed: run.seed, keep, counts, rest, written }
    }
}

/// Makes a run, and writes its levels, statistics, config and summary to a folder. A run that is
/// cancelled is written too, as far as it came.
pub fn generate(
    options: &RunOptions,
    output: impl Into<Output>,
    context: &Context,
) -> Result<RunReport, Error> {
    into_folder(options, output.into(), context)
}

fn into_folder(
    options: &RunOptions,
    output: Output,
    context: &Context,
) -> Result<RunReport, Error> {
    let run = Run::resolve(options, context)?;
    let filter = run.filter(context)?;
    let suffix = match run.indices.start {
        0 => run.seed.to_string(),
        first => format!("{}-from-{first}", run.seed),
    };
    let folder = output.folder(&run.name, &suffix);

    context.progress(Progress::new(Unit::Levels, 0, filter.keep.or(Some(run.candidates()))));
    let staged = Staged::open(&folder, Replace::earlier_run_if(options.force), &run.inputs)?;
    staged.reserve(&[CONFIG, SUMMARY])?;
    let title = format!("{}-{}", run.name, run.seed);
    let writer = RunWriter::new(staged, &filter, &run.settings.export, &title)?;
    let (counts, writer) = make(&run, filter, writer, context)?;

    let comment = "`keymaze generate --config` on this file makes the same run again.";
    let config = config::text(comment, &run.recipe, &BTreeMap::from([("run", &run.settings)]));
    let summary = RunSummary::new(&run.settings, &counts, run.is_complete(&counts));
    let written = writer.commit(&config, SUMMARY, &summary)?;
    Ok(RunReport::new(run, counts, Some(written)))
}

/// Makes a run, and writes only the text of its kept levels, to `out`.
pub fn generate_to_stream(
    options: &RunOptions,
    out: impl Write + Send + 'static,
    context: &Context,
) -> Result<RunReport, Error> {
    let run = Run::resolve(options, context)?;
    let filter = Filter { rows: Rows::None, ..run.filter(context)? };
    if !filter.dump || filter.export {
        return Err(OptionError::FilesInStream.into());
    }
    let (counts, out) = make(&run, filter, Stream::new(out), context)?;
    out.finish()?;
    Ok(RunReport::new(run, counts, None))
}

fn make<S: Sink>(
    run: &Run,
    filter: Filter,
    sink: S,
    context: &Context,
) -> Result<(Counts, S), Error> {
    let source = batch::generated(run.recipe.clone(), run.seed, run.indices.clone());
    batch::collect(source, filter, sink, (Unit::Levels, Some(run.candidates())), context)
}
