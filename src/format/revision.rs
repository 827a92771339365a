//! What a format is given to put one level in the place of another, and what it gives back.

use std::path::Path;

use super::export::ExportError;
use super::options::ReadOptions;
use crate::level::text::Rating;
use crate::level::{Draft, Level};

/// A file with one level changed, not yet written.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Revision {
    /// The name and the new bytes of the file, and of any that go beside it.
    pub files: Vec<(String, Vec<u8>)>,
    /// A sentence for each thing that would be lost, of the file or of the level.
    pub losses: Vec<String>,
}

impl Revision {
    pub(super) fn losing_if(mut self, is_lost: bool, loss: &str) -> Self {
        self.losses.extend(is_lost.then(|| loss.to_owned()));
        self
    }
}

pub(super) type Revised = Result<Revision, ExportError>;

/// One level of a file, and the level that is to take its place.
pub(super) struct Swap<'a> {
    pub path: &'a Path,
    pub bytes: &'a [u8],
    /// Empty if the file is not text.
    pub text: &'a str,
    pub options: &'a ReadOptions,
    /// Every level of the file, where it could be read.
    pub all: Vec<Option<&'a Draft>>,
    /// The old level's place among those.
    pub place: usize,
    pub old: &'a Draft,
    /// The line on which its grid begins, in formats that can tell.
    pub line: u64,
    pub new: &'a Level,
    pub rating: Option<Rating<'a>>,
    /// Whether the file recorded the old level's rating.
    pub was_rated: bool,
    /// Makes a revision of the file's new text, once that has read back as it should.
    pub finish: &'a dyn Fn(&str) -> Revised,
}

impl Swap<'_> {
    pub fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The old level, unless it was unfinished.
    pub fn old_level(&self) -> Option<Level> {
        self.old.clone().build().ok()
    }
}

/// The error for a file that cannot take the level, because of `why`.
pub(super) fn unrevisable(why: &str) -> ExportError {
    ExportError::Unfit(format!("{why}; save the level to another file"))
}

pub(super) fn lost_track() -> ExportError {
    unrevisable("the file is laid out in a way that keymaze can read and cannot write into")
}
