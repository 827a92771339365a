//! Telling which files of an earlier run or pack are still as keymaze wrote them. No checksums are
//! stored: both can be made again from what they hold, and compared.

use super::options::RunOptions;
use super::resolved::Run;
use super::summary::StoredSummary;
use crate::config::{RecipeOptions, has_remarks};
use crate::job::{Context, Error};
use crate::packed;
use crate::store::{AVOIDED, CONFIG, FileState, Folder, Overwrite, PACK, SUMMARY, Staged};

/// A run of more squares than this takes too long to make again, and is judged by its files' times.
const MOST_SQUARES_TO_REMAKE: u64 = 20_000_000;

/// Lets the new files of `staged` take the place of the run or pack in its folder, as far as
/// `overwrite` allows. Tells whether there is one.
pub fn take_place_of_earlier(
    staged: &mut Staged,
    overwrite: Overwrite,
    context: &Context,
) -> Result<bool, Error> {
    let files = staged.earlier_files(overwrite)?;
    let Staged { folder, originals, permission, .. } = staged;
    let needs_proof = overwrite == Overwrite::Unedited
        && !files.is_empty()
        && !is_long_and_untouched(folder, &files, context);
    if needs_proof {
        // What cannot be made again cannot be shown to be unedited, and so is kept.
        let _ = if folder.holds(PACK) {
            packed::make_originals(folder, originals, context)
        } else {
            stored_run(folder, context).and_then(|run| run.write(originals, context))
        };
        context.stop_if_cancelled()?;
    }
    for name in &files {
        let text = || folder.read_text(name).unwrap_or_default();
        let state = match name.as_str() {
            _ if !needs_proof => FileState::AsWritten,
            PACK | SUMMARY => FileState::AsWritten,
            CONFIG => FileState::as_written_if(!has_remarks(&text())),
            AVOIDED => FileState::as_written_if(!text().lines().any(|line| line.starts_with(';'))),
            _ => FileState::of(name, folder, originals),
        };
        permission.earlier.insert(name.clone(), state);
    }
    Ok(!files.is_empty())
}

/// The run in `folder`, as far as it came.
pub fn stored_run(folder: &Folder, context: &Context) -> Result<Run, Error> {
    let recipe = RecipeOptions::file(folder.source(CONFIG)?);
    let mut run = Run::resolve(&RunOptions { recipe, ..RunOptions::default() }, context)?;
    let summary = StoredSummary::read(folder)?;
    if !summary.complete {
        run.stop_after = run.stop_after.min(summary.candidates);
    }
    Ok(run)
}

/// The summary is written last, so any later file has been touched.
fn is_long_and_untouched(folder: &Folder, files: &[String], context: &Context) -> bool {
    let (Ok(summary), Ok(run)) = (StoredSummary::read(folder), stored_run(folder, context)) else {
        return false;
    };
    let Some(ended) = folder.modified(SUMMARY) else { return false };
    summary.candidates.saturating_mul(run.recipe.size().squares() as u64) > MOST_SQUARES_TO_REMAKE
        && files.iter().all(|name| folder.modified(name).is_none_or(|time| time <= ended))
}
