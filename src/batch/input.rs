//! The levels that a call reads, and the files that hold them.

use std::fs;
use std::path::{Path, PathBuf};

use engine::level::Level;

use super::entries::{Entries, FileRole};
use crate::boundary::Boundary;
use crate::format::{Format, ReadOptions};
use crate::job::{Context, Error, InputError};
use crate::store::{CONFIG, Folder, LEVELS, PACK, SUMMARY, Source, file_stem, recover};

/// Some levels, and how to read them. Nothing is read until a call needs it.
///
/// ```
/// use keymaze::batch::Input;
/// use keymaze::job::Context;
///
/// let input = Input::text("mine.txt", "S.K.D\n\nS#D\n");
/// assert_eq!(input.open(&Context::new())?.count(), 2);
/// # Ok::<(), keymaze::job::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Input {
    /// Where the levels are, in the order that they are read.
    pub sources: Vec<Source>,
    /// What the files' symbols and fields mean.
    pub options: ReadOptions,
    /// Whether an invalid level is a notice, and not an error.
    pub skip_invalid: bool,
    /// The run or pack that the levels are of, if it was given as one.
    home: Option<Folder>,
}

impl Input {
    /// The levels of these sources.
    pub fn new(sources: impl IntoIterator<Item = Source>) -> Self {
        Self { sources: sources.into_iter().collect(), ..Self::default() }
    }

    /// The levels of a file, of a folder of files, or of a run or pack.
    pub fn path(path: impl Into<PathBuf>) -> Self {
        Self::new([Source::Path(path.into())])
    }

    /// The levels in the text of a file that is called `name` in messages.
    pub fn text(name: &str, text: &str) -> Self {
        Self::new([Source::Bytes(name.into(), text.as_bytes().into())])
    }

    /// These levels.
    pub fn levels<'a>(levels: impl IntoIterator<Item = &'a Level>) -> Self {
        let text: String = levels.into_iter().map(|level| format!("{level}\n")).collect();
        Self::text(LEVELS, &text)
    }

    /// The levels of the run or pack in `folder`.
    pub fn stored(folder: &Folder) -> Result<Self, Error> {
        let source = match folder.on_disk() {
            Some(path) => Source::Path(path.to_owned()),
            None => folder.source(LEVELS)?,
        };
        Ok(Self { home: Some(folder.clone()), ..Self::new([source]) })
    }

    /// Other sources, to be read in the same way.
    pub fn with_sources(self, sources: impl IntoIterator<Item = Source>) -> Self {
        Self { sources: sources.into_iter().collect(), home: None, ..self }
    }

    /// Finds the files, and begins to read.
    pub fn open(&self, context: &Context) -> Result<Entries, Error> {
        for source in &self.sources {
            if let Source::Path(path) = source {
                context.boundary().admit(path)?;
                recover(if path.is_dir() { path } else { path.parent().unwrap_or(path) }, context);
            }
        }
        let found = find_files(&self.sources, context.boundary())?;
        let mut options = self.options.clone();
        if context.boundary().folder().is_some() {
            options.boundary = context.boundary().clone();
        }
        Ok(Entries::new(found, options, self.skip_invalid, context))
    }

    /// What the levels are called together: as their pack is, or else their first folder or file.
    pub fn title(&self) -> String {
        let first = self.sources.first().map_or(Path::new("-"), Source::name);
        let is_part = first.ends_with(LEVELS) || first.ends_with(PACK);
        let folder = if is_part { first.parent().unwrap_or(first) } else { first };
        let home = self.home.clone().or_else(|| Folder::if_supported(folder));
        home.and_then(|home| home.pack_name()).unwrap_or_else(|| file_stem(first))
    }

    /// The one folder that the input consists of, if it does.
    #[cfg(feature = "pages")]
    pub(crate) fn stored_folder(&self) -> Option<Folder> {
        match &self.sources[..] {
            [Source::Path(path)] => Folder::if_supported(path),
            _ => self.home.clone(),
        }
    }

    /// Whether its paths alone would give the same levels another time.
    pub(crate) fn can_be_read_again(&self) -> bool {
        let lasts = |source: &Source| {
            source
                .on_disk()
                .is_some_and(|path| !path.starts_with("/dev") && (path.is_file() || path.is_dir()))
        };
        self.sources
            .iter()
            .all(|source| lasts(source) && self.options.is_plain() && !self.skip_invalid)
    }

    /// What `keep` makes of each level. The files that were read are added to `files`.
    pub(crate) fn read_all<T>(
        &self,
        files: &mut Vec<PathBuf>,
        context: &Context,
        keep: impl Fn(Level) -> T,
    ) -> Result<Vec<T>, Error> {
        let entries = self.open(context)?;
        files.extend_from_slice(entries.files());
        entries.map(|entry| Ok(keep(entry?.level))).collect()
    }
}

/// Files that are about a folder, whatever examples they hold.
const DOCUMENTS: [&str; 6] = ["readme", "license", "licence", "copying", "changelog", "makefile"];
/// How far below a folder without level files they are looked for. A Unity export needs three.
const DEEPEST: usize = 4;

/// From the paths that a user names to the files to read.
fn find_files(sources: &[Source], boundary: &Boundary) -> Result<Vec<(Source, FileRole)>, Error> {
    if sources.iter().filter(|source| matches!(source, Source::Stdin)).count() > 1 {
        return Err(InputError::StdinTwice.into());
    }
    let mut files = Vec::new();
    for source in sources {
        match source {
            Source::Path(path) => {
                boundary.admit_all_in(path)?;
                let found = files_at(path)?.into_iter();
                files.extend(found.map(|(path, role)| (Source::Path(path), role)));
            }
            Source::Bytes(name, _) if name == Path::new(LEVELS) => {
                files.push((source.clone(), FileRole::Dump));
            }
            _ => files.push((source.clone(), FileRole::Named)),
        }
    }
    Ok(files)
}

fn files_at(path: &Path) -> Result<Vec<(PathBuf, FileRole)>, InputError> {
    if !fs::metadata(path).map_err(InputError::reading(path))?.is_dir() {
        let is_dump = path.ends_with(LEVELS) && path.parent().is_some_and(is_run);
        return Ok(vec![(path.to_owned(), if is_dump { FileRole::Dump } else { FileRole::Named })]);
    }
    let found = in_folder(path, DEEPEST)?;
    if found.is_empty() { Err(InputError::NoLevelFiles(path.to_owned())) } else { Ok(found) }
}

pub fn is_run(folder: &Path) -> bool {
    folder.join(SUMMARY).is_file() || folder.join(PACK).is_file()
}

fn in_folder(folder: &Path, depth: usize) -> Result<Vec<(PathBuf, FileRole)>, InputError> {
    let dump = folder.join(LEVELS);
    if is_run(folder) && dump.is_file() {
        return Ok(vec![(dump, FileRole::Dump)]);
    }
    if is_run(folder) && folder.join(CONFIG).is_file() {
        return Err(InputError::RunWithoutLevels(folder.to_owned()));
    }
    let paths = visible_in(folder)?;
    let levels = paths.iter().filter(|path| may_hold_levels(path));
    let mut files: Vec<_> = levels.map(|path| (path.clone(), FileRole::Found)).collect();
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
    Format::may_hold_levels(path)
        && !DOCUMENTS.contains(&&*lower(path.file_stem()))
        && path.is_file()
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
