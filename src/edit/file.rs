//! Saving a level in its place in a file, or as a file of its own.

use std::fs;
use std::path::{Path, PathBuf};

use engine::level::{Draft, Level};
use engine::measure::{Measured, Rated};

use super::bookmark::{Bookmark, ContentHash, Lookup};
use super::saving::{Merged, SaveOptions, Saved};
use crate::format::{
    Export, ExportError, LevelFile, MemoryFiles, ReadOptions, Revision, Style, is_unchanged,
};
use crate::job::{Context, Error, InputError, OutputError};
use crate::store::{CORE, FileState, Folder, PACK, Permission, Staged, Written, recover};

const BREAKS_A_RUN: &str = "the file is part of a run or pack, which will no longer verify";
/// The most bytes of a file that is opened to be edited.
const LARGEST_FILE: u64 = 32 << 20;

/// Reads all of a level file.
pub fn open(path: &Path, reading: &ReadOptions, context: &Context) -> Result<LevelFile, Error> {
    recover(folder_of(path), context);
    let reading = ReadOptions { boundary: context.boundary().clone(), ..reading.clone() };
    Ok(LevelFile::new(path, read_whole(path, context)?, &reading)?)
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
    let now = match opened.find(&Vec::from_iter(Bookmark::all_in(&file))) {
        Lookup::Unchanged(now) if now.file == opened.file => now,
        lookup => return Ok(Saved::question(lookup, opened, &|place| draft_at(&file, place))),
    };
    let Some(stored) = draft_at(&file, now.place) else { return Ok(Saved::GONE) };
    let Merged { mut level, mut losses, remarks } = Merged::new(level, opened, stored);
    if is_unchanged(stored, level.as_draft()) {
        return Ok(done(&file, now.place, remarks));
    }
    level.refresh_par(context.solver());
    let rated = Measured::new(&level, context.meter()).rated_in_full();
    let revision = file.revised(now.place, &level, rated.as_ref().map(Rated::rating));
    let Revision { files, losses: of_format, .. } = revision.map_err(Error::Export)?;
    losses.extend(of_format);

    let folder = Folder::Disk(folder_of(path).to_owned());
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if folder.listed_files().iter().any(|own| *own == name) {
        if folder.holds(PACK) && CORE.contains(&&*name) {
            return Err(OutputError::PartOfRun(path.to_owned()).into());
        }
        losses.push(BREAKS_A_RUN.into());
    }
    if !losses.is_empty() && !options.accept_losses {
        return Ok(Saved::WouldLose(losses));
    }
    // To rate a large level takes long enough for someone else to save.
    if read_whole(path, context)? != file.bytes() {
        return save(path, opened, &level, options, context);
    }
    let earlier = files.iter().map(|(name, _)| (name.clone(), FileState::AsWritten)).collect();
    let staged = Staged::open(&folder, Permission { earlier, ..Permission::default() }, context)?;
    files.iter().try_for_each(|(name, bytes)| staged.write(name, bytes))?;
    staged.commit(files.into_iter().map(|(name, _)| name).collect())?;
    Ok(done(&open(path, &options.reading, context)?, now.place, remarks))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The answer for a level that is saved at `place` in `file`.
fn done(file: &LevelFile, place: usize, remarks: Vec<String>) -> Saved {
    let bookmark = Bookmark::in_file(file, place);
    Saved::done(file.path().to_owned(), draft_at(file, place), bookmark, remarks)
}

fn draft_at(file: &LevelFile, place: usize) -> Option<&Draft> {
    file.items().get(place)?.draft.as_ref()
}

/// Writes `level` to the file at `path`, which gets the format's extension if it lacks one, with
/// whatever goes beside it. For a format that keeps files in folders of its own, as Unity's does,
/// `path` is the folder that those go in.
pub fn save_as(
    path: &Path,
    format: Export,
    level: &Level,
    options: &SaveOptions,
    context: &Context,
) -> Result<Saved, Error> {
    let file = format.with_extension(path);
    let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let style = Style { main_file: Some(PathBuf::from(&name)), ..Style::default() };
    let written = MemoryFiles::new();
    let mut level = level.clone();
    level.refresh_par(context.solver());
    let (own, mut losses) =
        export(format, &level, &style, &written, context).map_err(Error::Export)?;
    let (home, main) = match own {
        Some(own) if own.contains('/') => (path, own),
        _ => {
            if let Some(bytes) = own.and_then(|own| written.remove(&own)) {
                written.insert(&name, bytes);
            }
            (folder_of(&file), name)
        }
    };
    let folder = Folder::Disk(home.to_owned());
    context.boundary().admit(home)?;
    if folder.listed_files().contains(&main) {
        losses.push(BREAKS_A_RUN.into());
    }
    if matches!(format, Export::Tiled | Export::Tmj | Export::Ldtk) {
        keep_existing_tileset(&folder, &main, &written, &level, context);
    }

    // A companion of the file that was here before would be read along with the new one.
    let stale =
        Vec::from_iter(format.optional_companions(&style).filter(|name| folder.holds(name)));
    let write = |dry_run: bool| -> Result<Written, OutputError> {
        let mut permission = Permission::to_named_files(true, &[]);
        permission.earlier.extend(stale.iter().map(|name| (name.clone(), FileState::AsWritten)));
        let staged = Staged::open_unless(dry_run, &folder, permission, context)?;
        for name in written.names() {
            staged.write(&name, written.get(&name).unwrap_or_default())?;
        }
        staged.commit(written.names())
    };
    let Written { files, deleted, .. } = write(true)?;
    if !losses.is_empty() && !options.accept_losses {
        return Ok(Saved::WouldLose(losses));
    }
    let mut in_the_way = Vec::from_iter(files.iter().chain(&deleted));
    in_the_way.retain(|name| folder.is_taken(name));
    in_the_way.sort_by_key(|&name| *name != main);
    let in_the_way = Vec::from_iter(in_the_way.into_iter().map(|name| folder.path_of(name)));
    if let Some(first) = in_the_way.first().filter(|_| !options.force && options.replace.is_none())
    {
        return Err(OutputError::Exists(first.clone()).into());
    }
    if let Some(question) = options.ask_about(in_the_way) {
        return Ok(question);
    }
    write(false)?;
    Ok(done(&open(&home.join(main), &ReadOptions::default(), context)?, 0, Vec::new()))
}

/// Writes `level` to a new file beside the `original`, which could not take it whole. It replaces
/// nothing. The new file has the same format if that loses nothing, and is level text otherwise.
pub fn save_beside(original: &Path, level: &Level, context: &Context) -> Result<Saved, Error> {
    let options = SaveOptions { replace: Some(Vec::new()), ..SaveOptions::default() };
    let stem = original.file_stem().unwrap_or_default().to_string_lossy();
    let attempt = |format: Export| {
        let named = |number: u32| {
            let suffix = if number == 1 { String::new() } else { format!("-{number}") };
            format.with_extension(&original.with_file_name(format!("{stem}-edited{suffix}")))
        };
        let free = (1..).map(named).find(|path| path.symlink_metadata().is_err());
        save_as(&free.unwrap_or_default(), format, level, &options, context)
    };
    // An asset of keymaze's class would bring its scripts into the game.
    let own = Export::of_extension(original).filter(|&format| format != Export::Unity);
    match own.map(attempt).transpose()? {
        Some(saved @ Saved::Done { .. }) => Ok(saved),
        _ => attempt(Export::Text),
    }
}

/// Leaves the tileset and its picture out of what is `written`, where the folder has its own, which
/// other maps use and the user may have painted. That is, if the `level` reads the same with it.
fn keep_existing_tileset(
    folder: &Folder,
    main: &str,
    written: &MemoryFiles,
    level: &Level,
    context: &Context,
) {
    let reading = ReadOptions { boundary: context.boundary().clone(), ..ReadOptions::default() };
    let read =
        LevelFile::new(folder.path_of(main), written.get(main).unwrap_or_default(), &reading);
    let draft = read.as_ref().ok().and_then(|file| draft_at(file, 0));
    let fits = draft
        .is_some_and(|draft| ContentHash::of_grid(draft) == ContentHash::of_grid(level.as_draft()));
    for name in written.names().iter().filter(|&name| name != main && folder.holds(name)) {
        if fits || name.ends_with(".png") {
            written.remove(name);
        }
    }
}

/// The name that the format gave the level's file, unless it took the style's, and what was lost.
fn export(
    format: Export,
    level: &Level,
    style: &Style,
    files: &MemoryFiles,
    context: &Context,
) -> Result<(Option<String>, Vec<String>), ExportError> {
    let mut exporter =
        format.begin_folder(files, level.name().unwrap_or("level"), style.clone())?;
    let own = exporter.files_of(1, level).into_iter().next();
    let rated = Measured::new(level, context.meter()).rated_in_full();
    exporter.write(level, level.labels().index.unwrap_or(0), rated.as_ref().map(Rated::rating))?;
    let losses = exporter.finish()?;
    let only = <[String; 1]>::try_from(files.names()).ok().map(|[only]| only);
    Ok((own.or(only), losses))
}

/// Reads a whole file, unless it is a device or too large to edit.
pub(super) fn read_whole(path: &Path, context: &Context) -> Result<Vec<u8>, Error> {
    context.boundary().admit(path)?;
    let file = fs::metadata(path).map_err(InputError::reading(path))?;
    if !file.is_file() {
        return Err(InputError::NotAFile(path.to_owned()).into());
    }
    if file.len() > LARGEST_FILE {
        return Err(InputError::TooLargeToEdit(path.to_owned(), LARGEST_FILE >> 20).into());
    }
    Ok(fs::read(path).map_err(InputError::reading(path))?)
}
