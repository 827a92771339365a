//! Saving a level in its slot of a pack.

use std::path::PathBuf;

use engine::level::{Draft, Level};

use super::bookmark::{Bookmark, Lookup};
#[cfg(feature = "pages")]
use super::page::update_pack;
use super::saving::{Merged, SaveOptions, Saved};
use crate::format::is_unchanged;
use crate::job::{Context, Error, OutputError};
#[cfg(not(feature = "pages"))]
use crate::pack::update as update_pack;
use crate::pack::{self, PackReport, UpdateOptions};
use crate::store::{AVOIDED, CONFIG, Folder, LEVELS, PACK};

/// Puts `level` in the place of the one that was `opened`, whichever slot that has moved to. It
/// keeps that slot's target, and its export files.
pub fn save_in_pack(
    folder: &Folder,
    opened: Bookmark,
    level: &Level,
    options: &SaveOptions,
    context: &Context,
) -> Result<Saved, Error> {
    let before = pack::contents(folder, context)?.pack;
    let place = match opened.find(&Bookmark::all_in_pack(&before)) {
        Lookup::Unchanged(now) => now.place,
        lookup => return Ok(Saved::question(lookup, opened, &|place| draft_at(&before, place))),
    };
    let Some(stored) = draft_at(&before, place) else { return Ok(Saved::GONE) };
    let Merged { mut level, losses, mut remarks } = Merged::new(level, opened, stored);
    level.labels_mut().index = stored.labels.index;
    if is_unchanged(stored, level.as_draft()) {
        return Ok(done(folder, &before, place, remarks));
    }
    if !losses.is_empty() && !options.accept_losses {
        return Ok(Saved::WouldLose(losses));
    }

    let mut update = UpdateOptions {
        put: vec![(place as u64 + 1, level)],
        discard_edits: options.force && options.replace.is_none(),
        ..UpdateOptions::default()
    };
    let report = match update_pack(folder, &update, context) {
        Err(Error::Output(OutputError::Edited(_) | OutputError::PerhapsEdited(_)))
            if options.replace.is_some() =>
        {
            update.discard_edits = true;
            if let Some(question) = options.ask_about(files_to_overwrite(folder, &update, context)?)
            {
                return Ok(question);
            }
            update_pack(folder, &update, context)?
        }
        report => report?,
    };
    report.check_not_broken()?;
    remarks.extend(report.warnings());
    Ok(done(folder, &report.pack, place, remarks))
}

/// The files that `update` would replace or delete without carrying over what is in them.
pub fn files_to_overwrite(
    folder: &Folder,
    update: &UpdateOptions,
    context: &Context,
) -> Result<Vec<PathBuf>, Error> {
    let dry_run = UpdateOptions { dry_run: true, ..update.clone() };
    let written = pack::update(folder, &dry_run, context)?.pack.written.unwrap_or_default();
    let is_lost = |name: &&String| {
        folder.holds(name) && ![AVOIDED, CONFIG, LEVELS, PACK].contains(&name.as_str())
    };
    let names = written.files.iter().chain(&written.deleted).filter(is_lost);
    Ok(names.map(|name| folder.path_of(name)).collect())
}

fn done(folder: &Folder, pack: &PackReport, place: usize, remarks: Vec<String>) -> Saved {
    let bookmark = Bookmark::all_in_pack(pack).get(place).copied().flatten();
    Saved::done(folder.path(), draft_at(pack, place), bookmark, remarks)
}

fn draft_at(pack: &PackReport, place: usize) -> Option<&Draft> {
    Some(pack.slots.get(place)?.found.as_ref()?.level.as_draft())
}

#[cfg(feature = "studio")]
impl super::bookmark::ContentHash {
    /// Of the files that say what the pack in `folder` is. It fails if they are too large to edit.
    pub(crate) fn of_pack(folder: &Folder, context: &Context) -> Result<Self, Error> {
        folder.recover(context);
        let read = |name| match folder.on_disk() {
            Some(path) => super::file::read_whole(&path.join(name), context),
            None => Ok(folder.read(name)?),
        };
        Ok(Self::of([read(PACK)?, read(LEVELS)?, read(CONFIG)?]))
    }
}
