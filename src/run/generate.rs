//! Making a run.

use std::io::Write;

use engine::generate::Recipe;
use serde::Serialize;

use super::files::RunWriter;
use super::overwrite::overwrite_existing;
use super::resolved::Run;
use super::settings::RunOptions;
use crate::batch::{Counts, Filter, Rows, Stream, warn_if_only_unsolvable_match};
use crate::format::Export;
use crate::job::{Context, Error, Notice, OptionError, Progress, Unit};
use crate::store::{CONFIG, Output, Permission, SUMMARY, Staged, Written};
use crate::words::{counted, grouped, short_list};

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
    pub rest: Option<Remainder>,
    /// The files, unless the levels went to a stream.
    pub written: Option<Written>,
}

/// The options that carry a cancelled run on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Remainder {
    /// The first index that was not reached.
    pub first_index: u64,
    /// The candidates left.
    pub count: u64,
    /// The levels still to be kept.
    pub keep: Option<u64>,
}

impl RunReport {
    /// Whether fewer levels were kept than were asked for, or a part of the split has none.
    pub fn fell_short(&self) -> bool {
        self.lacks_levels() || self.counts.empty_parts().is_some()
    }

    /// Whether fewer levels were kept than were asked for.
    pub fn lacks_levels(&self) -> bool {
        self.keep.is_some_and(|keep| self.counts.kept < keep)
    }

    /// What is missing from a run that [fell short](Self::fell_short), in words.
    pub fn shortfall(&self) -> String {
        if !self.lacks_levels() {
            return self.counts.empty_parts().unwrap_or_default();
        }
        let kept = grouped(self.counts.kept);
        let keep = counted(self.keep.unwrap_or(0), "level");
        let mut words = format!("only {kept} of the {keep} asked for were found");
        for part in self.counts.parts.iter().filter(|part| part.missing() > 0) {
            words += &format!(", {} too few for {}", grouped(part.missing()), part.name);
        }
        let short = self.counts.bins.iter().filter(|bin| bin.missing() > 0);
        let short = Vec::from_iter(
            short.map(|bin| format!("{} from {} to {}", grouped(bin.missing()), bin.low, bin.high)),
        );
        if !short.is_empty() {
            words += &format!(", and the set is not balanced: it lacks {}", short_list(short, 5));
        }
        words
    }

    pub(crate) fn new(run: Run, counts: Counts, written: Option<Written>) -> Self {
        let keep = run.settings.keep;
        let rest = (!run.is_complete(&counts)).then(|| Remainder {
            first_index: run.indices.start + counts.candidates,
            count: run.candidates() - counts.candidates,
            keep: keep.map(|keep| keep - counts.kept),
        });
        Self { name: run.name, recipe: run.recipe, seed: run.seed, keep, counts, rest, written }
    }
}

/// Makes a run, and writes its levels, statistics, config and summary to a folder. A run that is
/// cancelled is written too, as far as it came, unless it would take the place of an earlier one.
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
    let folder = output.folder(&run.name, &suffix, context);
    warn_if_only_unsolvable_match(&filter, context);
    let can_join = filter.columns.iter().any(|column| ["index", "id"].contains(&column.name));
    if run.settings.export.contains(&Export::Npy) && filter.rows == Rows::All && !can_join {
        context.notice(Notice::NothingToJoinBy);
    }

    context.progress(Progress::new(Unit::Levels, 0, filter.keep.or(Some(run.candidates()))));
    let permission = Permission { inputs: run.inputs.clone(), ..Permission::default() };
    let mut staged = Staged::open(&folder, permission, context)?;
    let replaces_another = overwrite_existing(&mut staged, options.overwrite, None, context)?;
    let writer = RunWriter::new(&run, &filter, &staged.new, &folder)?;
    staged.reserve(staged.files()?.iter().map(String::as_str).chain([CONFIG, SUMMARY]))?;
    let (counts, writer) = run.make(filter, writer, context)?;
    if replaces_another && !run.is_complete(&counts) {
        return Err(Error::Cancelled);
    }
    let (files, losses) = writer.finish(&run, &counts)?;
    let written = Written { losses, ..staged.commit(files)? };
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
    warn_if_only_unsolvable_match(&filter, context);
    let (counts, out) = run.make(filter, Stream::new(out), context)?;
    out.finish()?;
    Ok(RunReport::new(run, counts, None))
}
