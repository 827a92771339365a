//! One file's levels, whatever its format.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use super::{Claims, Options, ParseError, ReadError};
use crate::level::Level;
use crate::level::text::{self, Sketch, Syntax, decoding};

/// A level, and where it was read.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The level.
    pub level: Level,
    /// The path of its file.
    pub file: Arc<str>,
    /// Its place in the whole input, from 0. Invalid levels count too.
    pub position: u64,
    /// What the file says of its solution.
    pub claims: Claims,
}

/// Opens a file of levels in any readable format. Level text and JSON Lines are read as they are
/// needed, so those may be of any length.
pub fn read_file(path: impl AsRef<Path>) -> Result<Levels, ReadError> {
    Levels::open(path.as_ref(), &Arc::default())
}

/// The levels in `text`, in any readable format.
pub fn read_str(text: &str) -> Levels {
    Levels::new(Cursor::new(text.to_owned()), "<text>".into(), None, &Arc::default())
}

/// A format's reader.
pub(super) trait Source: Iterator<Item = Result<Sketch, ParseError>> + Send {
    /// Warnings that belong to no one level, once the last has been read.
    fn last_warnings(&mut self) -> Vec<ParseError> {
        Vec::new()
    }
}

impl<R: std::io::BufRead + Send> Source for text::Reader<R> {
    fn last_warnings(&mut self) -> Vec<ParseError> {
        std::mem::take(&mut self.warnings)
    }
}

/// The levels of one file. After a bad level it goes on with the next.
pub struct Levels {
    source: Box<dyn Source>,
    file: Arc<str>,
    options: Arc<Options>,
    position: u64,
    warnings: Vec<ReadError>,
}

impl Levels {
    pub(crate) fn open(path: &Path, options: &Arc<Options>) -> Result<Self, ReadError> {
        let name = path.to_string_lossy().into();
        match File::open(path) {
            Ok(file) => Ok(Self::new(file, name, Some(path), options)),
            Err(error) => Err(ReadError::new(&name, ParseError::unreadable(error))),
        }
    }

    pub(crate) fn new(
        bytes: impl Read + Send + 'static,
        file: Arc<str>,
        _path: Option<&Path>,
        options: &Arc<Options>,
    ) -> Self {
        let syntax =
            Syntax { legend: options.legend.clone(), spaces: options.spaces, template: false };
        let source = Box::new(text::Reader::new(decoding(bytes), syntax));
        Self { source, file, options: Arc::clone(options), position: 0, warnings: Vec::new() }
    }

    /// What the last call of `next` passed over or was unsure of.
    pub fn warnings(&self) -> &[ReadError] {
        &self.warnings
    }

    fn warn(&mut self, warnings: Vec<ParseError>) {
        self.warnings.extend(warnings.into_iter().map(|fault| ReadError::new(&self.file, fault)));
    }

    fn finish(&mut self, mut sketch: Sketch) -> Result<Entry, ParseError> {
        self.warn(std::mem::take(&mut sketch.warnings));
        self.options.apply(&mut sketch)?;
        let size = sketch.draft.size();
        let (level, claims) = sketch.build(|pos| self.options.origin.convert(size, pos))?;
        Ok(Entry { level, file: Arc::clone(&self.file), position: self.position, claims })
    }
}

impl Iterator for Levels {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.warnings.clear();
        let Some(sketch) = self.source.next() else {
            let warnings = self.source.last_warnings();
            self.warn(warnings);
            return None;
        };
        let entry = sketch.and_then(|sketch| self.finish(sketch));
        self.position += 1;
        Some(entry.map_err(|fault| ReadError::new(&self.file, fault)))
    }
}

impl std::fmt::Debug for Levels {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Levels").field("file", &self.file).finish_non_exhaustive()
    }
}
