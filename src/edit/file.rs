//! One level of a file that is there already.

use std::path::Path;

use engine::level::Level;
use engine::measure::{Rated, rate};

use super::bookmark::{Bookmark, Fate};
use super::saving::{Merged, SaveOptions, Saved, with_fresh_par};
use super::whole;
use crate::format::{LevelFile, ReadOptions, Revision, is_unchanged};
use crate::job::{Context, Error, OutputError};
use crate::store::{CORE, FileState, Folder, PACK, Permission, Staged, recover};

pub(super) const SPOILS_A_RUN: &str =
    "the file is part of a run or pack, which will no longer verify";

/// Reads all of a level file.
pub fn open(path: &Path, reading: &ReadOptions, context: &Context) -> Result<LevelFile, Error> {
    recover(folder_of(path), context);
    let reading = ReadOptions { boundary: context.boundary().clone(), ..reading.clone() };
    Ok(LevelFile::new(path, whole::read(path, context)?, &reading)?)
}

/// Puts `level` in the place of the one that was `opened`, and leaves the rest of the file as it is.
/// A level that has not changed is not written.
pub fn save(
    path: &Path,
    opened: Bookmark,
    level: &Level,
    options: &SaveOptions,
    context: &Context,
) -> Result<Saved, Error> {
    let file = open(path, &options.reading, context)?;
    let draft_at = |place: usize| file.items().get(place)?.draft.as_ref();
    let now = match opened.find(&Vec::from_iter(Bookmark::all_in(&file))) {
        Fate::Kept(now) if now.file == opened.file => now,
        fate => return Ok(Saved::question(fate, opened, draft_at)),
    };
    let Some(stored) = draft_at(now.place) else { return Ok(Saved::GONE) };
    let Merged { level, mut losses, remarks } = Merged::new(level, opened, stored);
    if is_unchanged(stored, level.as_draft()) {
        return Ok(done(&file, now.place, remarks));
    }
    let level = with_fresh_par(&level, context.solver());
    let rated = rate(&level, context.solver());
    let revision = file.revised(now.place, &level, rated.as_ref().map(Rated::rating));
    let Revision { files, losses: of_format, .. } = revision.map_err(Error::Export)?;
    losses.extend(of_format);

    let folder = Folder::Disk(folder_of(path).to_owned());
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if folder.listed_files().iter().any(|own| *own == name) {
        if folder.holds(PACK) && CORE.contains(&&*name) {
            return Err(OutputError::PartOfRun(path.to_owned()).into());
        }
        losses.push(SPOILS_A_RUN.into());
    }
    if !losses.is_empty() && !options.accept_losses {
        return Ok(Saved::WouldLose(losses));
    }
    // To rate a large level takes long enough for someone else to save.
    if whole::read(path, context)? != file.bytes() {
        return save(path, opened, &level, options, context);
    }
    let earlier = files.iter().map(|(name, _)| (name.clone(), FileState::AsWritten)).collect();
    let staged = Staged::open(&folder, Permission { earlier, ..Permission::default() }, context)?;
    files.iter().try_for_each(|(name, bytes)| staged.write(name, bytes))?;
    staged.commit(files.into_iter().map(|(name, _)| name).collect())?;
    Ok(done(&open(path, &options.reading, context)?, now.place, remarks))
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The answer for a level that is saved at `place` in `file`.
pub(super) fn done(file: &LevelFile, place: usize, remarks: Vec<String>) -> Saved {
    let draft = file.items().get(place).and_then(|item| item.draft.clone());
    match draft.zip(Bookmark::in_file(file, place)) {
        Some((draft, bookmark)) => {
            Saved::Done { path: file.path().to_owned(), draft: draft.into(), bookmark, remarks }
        }
        None => Saved::GONE,
    }
}
