//! The levels that a call reads.

mod browse;
mod entries;
mod files;
mod portion;
mod reading;
mod remarks;

use std::path::{Path, PathBuf};

pub use browse::{Listed, ListedKind, browse, find_packs};
use engine::level::Level;
pub use entries::Entries;
pub(crate) use portion::Portion;
pub(crate) use reading::Invalid;

use crate::format::ReadOptions;
use crate::job::{Context, Error};
use crate::store::{Folder, LEVELS, PACK, Source, file_stem, recover};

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
        let found = files::find(&self.sources, context.boundary())?;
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
    pub(crate) fn home(&self) -> Option<Folder> {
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
