//! From the paths that a user names to the files to read.

use std::fs;
use std::path::{Path, PathBuf};

use crate::boundary::Boundary;
use crate::format::Format;
use crate::job::{Error, InputError};
use crate::store::{CONFIG, LEVELS, PACK, SUMMARY, Source};

/// Files that are about a folder, whatever examples they hold.
const PAPERS: [&str; 6] = ["readme", "license", "licence", "copying", "changelog", "makefile"];
/// How far below a folder without level files they are looked for. A Unity export needs three.
const DEEPEST: usize = 4;

/// Why a file is read, which decides what it means for it to hold no level.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The user named it, so it must hold a level.
    Named,
    /// It lies in a folder that the user named, and may be about something else.
    Found,
    /// It is the dump of a run, which may have kept nothing.
    Dump,
}

pub fn find(sources: &[Source], boundary: &Boundary) -> Result<Vec<(Source, Role)>, Error> {
    if sources.iter().filter(|source| matches!(source, Source::Stdin)).count() > 1 {
        return Err(InputError::StdinTwice.into());
    }
    let mut files = Vec::new();
    for source in sources {
        match source {
            Source::Path(path) => {
                boundary.admit_all_in(path)?;
                let found = at(path)?.into_iter();
                files.extend(found.map(|(path, role)| (Source::Path(path), role)));
            }
            Source::Bytes(name, _) if name == Path::new(LEVELS) => {
                files.push((source.clone(), Role::Dump));
            }
            _ => files.push((source.clone(), Role::Named)),
        }
    }
    Ok(files)
}

fn at(path: &Path) -> Result<Vec<(PathBuf, Role)>, InputError> {
    if !fs::metadata(path).map_err(InputError::reading(path))?.is_dir() {
        let is_dump = path.ends_with(LEVELS) && path.parent().is_some_and(is_run);
        return Ok(vec![(path.to_owned(), if is_dump { Role::Dump } else { Role::Named })]);
    }
    let found = in_folder(path, DEEPEST)?;
    if found.is_empty() { Err(InputError::NoLevelFiles(path.to_owned())) } else { Ok(found) }
}

pub fn is_run(folder: &Path) -> bool {
    folder.join(SUMMARY).is_file() || folder.join(PACK).is_file()
}

fn in_folder(folder: &Path, depth: usize) -> Result<Vec<(PathBuf, Role)>, InputError> {
    let dump = folder.join(LEVELS);
    if is_run(folder) && dump.is_file() {
        return Ok(vec![(dump, Role::Dump)]);
    }
    if is_run(folder) && folder.join(CONFIG).is_file() {
        return Err(InputError::RunWithoutLevels(folder.to_owned()));
    }
    let paths = visible_in(folder)?;
    let levels = paths.iter().filter(|path| may_hold_levels(path));
    let mut files: Vec<_> = levels.map(|path| (path.clone(), Role::Found)).collect();
    if !files.iter().all(|(path, _)| Format::is_last_resort(path)) {
        files.retain(|(path, _)| !Format::is_last_resort(path));
    }
    if files.is_empty() && depth > 0 {
        for inner in paths.iter().filter(|path| path.is_dir()) {
            files.extend(in_folder(inner, depth - 1)?);
        }
    }
    Ok(files)
}

/// What lies directly in `folder` and is not hidden, in natural order.
pub fn visible_in(folder: &Path) -> Result<Vec<PathBuf>, InputError> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let entries = entries.map_err(InputError::reading(folder))?;
    let mut paths: Vec<_> = entries.iter().map(fs::DirEntry::path).collect();
    paths.retain(|path| !lower(path.file_name()).starts_with(['.', '~']));
    paths.sort_by_cached_key(|path| (natural_order(&lower(path.file_name())), path.clone()));
    Ok(paths)
}

pub fn may_hold_levels(path: &Path) -> bool {
    Format::may_hold_levels(path) && !PAPERS.contains(&&*lower(path.file_stem())) && path.is_file()
}

fn lower(part: Option<&std::ffi::OsStr>) -> String {
    part.unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A key by which `level2` comes before `level10`.
fn natural_order(name: &str) -> Vec<u8> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let padding =
        |run: &[u8]| if run[0].is_ascii_digit() { 20_usize.saturating_sub(run.len()) } else { 0 };
    runs.flat_map(|run| std::iter::repeat_n(b'0', padding(run)).chain(run.iter().copied()))
        .collect()
}
