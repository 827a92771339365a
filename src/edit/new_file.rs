//! One level as a file of its own.

use std::path::{Path, PathBuf};

use engine::level::Level;
use engine::measure::{Rated, rate};

use super::file::{SPOILS_A_RUN, done, folder_of, open};
use super::saving::{SaveOptions, Saved, with_fresh_par};
use super::stamp::Stamp;
use crate::format::{Export, ExportError, LevelFile, MemoryFiles, ReadOptions, Style};
use crate::job::{Context, Error, OutputError};
use crate::store::{FileState, Folder, Permission, Staged, Written};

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
    let level = with_fresh_par(level, context.solver());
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
        losses.push(SPOILS_A_RUN.into());
    }
    if matches!(format, Export::Tiled | Export::Ldtk) {
        spare_the_tileset(&folder, &main, &written, &level, context);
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
fn spare_the_tileset(
    folder: &Folder,
    main: &str,
    written: &MemoryFiles,
    level: &Level,
    context: &Context,
) {
    let reading = ReadOptions { boundary: context.boundary().clone(), ..ReadOptions::default() };
    let read =
        LevelFile::new(folder.path_of(main), written.get(main).unwrap_or_default(), &reading);
    let draft = read.as_ref().ok().and_then(|file| file.items().first()?.draft.as_ref());
    let fits = draft.is_some_and(|draft| Stamp::of_grid(draft) == Stamp::of_grid(level.as_draft()));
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
    let rated = rate(level, context.solver());
    exporter.write(level, level.labels().index.unwrap_or(0), rated.as_ref().map(Rated::rating))?;
    let losses = exporter.finish()?;
    let only = <[String; 1]>::try_from(files.names()).ok().map(|[only]| only);
    Ok((own.or(only), losses))
}
