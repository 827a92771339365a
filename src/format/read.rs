//! One file's levels, whatever its format.

use std::fs::File;
use std::io::{self, BufRead, Cursor, Read};
use std::iter::{self, Once};
use std::path::Path;
use std::sync::Arc;

use super::{Claims, Format, Options, ParseError, ReadError};
use super::{benchmarks, guess, json, sheet, tiled, unity};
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
trait Source: Iterator<Item = Result<Sketch, ParseError>> + Send {
    /// Warnings that belong to no one level, once the last has been read.
    fn last_warnings(&mut self) -> Vec<ParseError> {
        Vec::new()
    }
}

impl<R: BufRead + Send> Source for text::Reader<R> {
    fn last_warnings(&mut self) -> Vec<ParseError> {
        std::mem::take(&mut self.warnings)
    }
}

impl Source for json::Document {}
impl<R: BufRead + Send> Source for json::LineReader<R> {}
impl Source for Once<Result<Sketch, ParseError>> {}

/// Tells the format of `bytes`, and begins to read them.
fn source(
    mut bytes: impl Read + Send + 'static,
    path: Option<&Path>,
    options: &Arc<Options>,
) -> Result<Box<dyn Source>, ParseError> {
    let mut head = Vec::new();
    bytes.by_ref().take(guess::HEAD).read_to_end(&mut head).map_err(ParseError::unreadable)?;
    let format = Format::of(&head, path, options)?;
    let mut text = decoding(Cursor::new(head).chain(bytes));
    let mut whole =
        || io::read_to_string(&mut text).map(text::unfenced).map_err(ParseError::unreadable);
    let drawn = |legend| Syntax { legend, spaces: options.spaces, template: false };
    let one = |sketch| Box::new(iter::once(sketch));
    Ok(match format {
        Format::Text => Box::new(text::Reader::new(text, drawn(options.legend.clone()))),
        Format::Gvgai => Box::new(text::Reader::new(text, drawn(benchmarks::gvgai(options)))),
        Format::Mazelib => Box::new(text::Reader::new(text, drawn(benchmarks::mazelib(options)))),
        Format::Jsonl => Box::new(json::LineReader::new(text, options)),
        Format::Json => Box::new(json::Document::new(whole()?, options)?),
        Format::Csv => one(sheet::read(&whole()?, &options.legend)),
        Format::Movingai => one(benchmarks::read_movingai(&whole()?, options)),
        Format::Unity => one(unity::read(&whole()?, options)),
        Format::Tiled => one(tiled::read(&whole()?, path, options)),
    })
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
        path: Option<&Path>,
        options: &Arc<Options>,
    ) -> Self {
        let source = source(bytes, path, options);
        let source = source.unwrap_or_else(|fault| Box::new(iter::once(Err(fault))));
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
