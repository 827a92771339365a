//! One level of a file that is there already.

use std::path::Path;

use super::bookmark::{Bookmark, Stamp};
use super::saving::{SaveOptions, Saved, with_fresh_par};
use super::whole;
use crate::format::{LevelFile, ReadOptions, Revision};
use crate::job::{Context, Error, OutputError};
use crate::level::Level;
use crate::measure::{Rated, rate};
use crate::store::{CORE, FileState, Folder, PACK, Permission, Staged, recover};

/// Reads all of a level file.
pub fn open(path: &Path, reading: &ReadOptions, context: &Context) -> Result<LevelFile, Error> {
    recover(folder_of(path), context);
    let reading = ReadOptions { boundary: context.boundary().clone(), ..reading.clone() };
    Ok(LevelFile::new(path, whole::read(path, context)?, &reading)?)
}

/// Puts `level` in the place of the one that was `opened`, and leaves the rest of the file as it is.
pub fn save(
    path: &Path,
    opened: Bookmark,
    level: &Level,
    options: &SaveOptions,
    context: &Context,
) -> Result<Saved, Error> {
    let file = open(path, &options.reading, context)?;
    if Stamp::of_file(&file) != opened.file {
        let place = opened.find(file.items().iter().map(|item| item.draft.as_ref()));
        let now = Bookmark::in_file(&file, place.unwrap_or(opened.place));
        return Ok(Saved::Overtaken { now, is_same_level: place.is_some() });
    }
    let level = with_fresh_par(level, context.solver());
    let rated = rate(&level, context.solver());
    let revision = file.revised(opened.place, &level, rated.as_ref().map(Rated::rating));
    let Revision { files, mut losses, .. } = revision.map_err(Error::Export)?;

    let folder = Folder::Disk(folder_of(path).to_owned());
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if folder.listed_files().iter().any(|own| *own == name) {
        if folder.holds(PACK) && CORE.contains(&&*name) {
            return Err(OutputError::PartOfRun(path.to_owned()).into());
        }
        losses.push("the file is part of a run or pack, which will no longer verify".into());
    }
    if !losses.is_empty() && !options.accept_losses {
        return Ok(Saved::WouldLose(losses));
    }
    let earlier = files.iter().map(|(name, _)| (name.clone(), FileState::AsWritten)).collect();
    write(&folder, files, Permission { earlier, ..Permission::default() }, context)?;
    reopened(path, opened.place, &options.reading, context)
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Writes all the `files`, or none.
pub(super) fn write(
    folder: &Folder,
    files: Vec<(String, Vec<u8>)>,
    permission: Permission,
    context: &Context,
) -> Result<(), OutputError> {
    let staged = Staged::open(folder, permission, context)?;
    files.iter().try_for_each(|(name, bytes)| staged.write(name, bytes))?;
    staged.commit(files.into_iter().map(|(name, _)| name).collect()).map(drop)
}

pub(super) fn reopened(
    path: &Path,
    place: usize,
    reading: &ReadOptions,
    context: &Context,
) -> Result<Saved, Error> {
    let file = open(path, reading, context)?;
    let draft = file.items().get(place).and_then(|item| item.draft.clone());
    Ok(match draft.zip(Bookmark::in_file(&file, place)) {
        Some((draft, bookmark)) => Saved::Done {
            path: path.to_owned(),
            draft: draft.into(),
            bookmark,
            remarks: Vec::new(),
        },
        None => Saved::Overtaken { now: None, is_same_level: false },
    })
}
