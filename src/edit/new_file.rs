//! One level as a file of its own.

use std::path::{Path, PathBuf};

use super::file::{folder_of, reopened, write};
use super::saving::{SaveOptions, Saved, with_fresh_par};
use crate::format::{Export, ExportError, MemoryFiles, ReadOptions, Style};
use crate::job::{Context, Error, OutputError};
use crate::level::Level;
use crate::measure::{Rated, rate};
use crate::store::{FileState, Folder, Permission};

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
    let (own, losses) = export(format, &level, &style, &written, context).map_err(Error::Export)?;
    if !losses.is_empty() && !options.accept_losses {
        return Ok(Saved::WouldLose(losses));
    }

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
    let mut permission = Permission::to_named_files(options.force, &[]);
    // A companion of the file that was here before would be read along with the new one.
    for stale in format.optional_companions(&style).filter(|name| folder.holds(name)) {
        if !options.force {
            return Err(OutputError::Exists(folder.path_of(&stale)).into());
        }
        permission.earlier.insert(stale, FileState::AsWritten);
    }
    let files =
        written.names().into_iter().filter_map(|name| Some((name.clone(), written.remove(&name)?)));
    write(&folder, files.collect(), permission, context)?;
    reopened(&home.join(main), 0, &ReadOptions::default(), context)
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
