//! One file's levels, whatever its format.

use std::fs::File;
use std::io::{Cursor, Read};
use std::iter;
use std::path::Path;
use std::sync::Arc;

use engine::level::{Cost, Level};
use engine::solve::Solver;

use super::error::ReadError;
use super::names::Format;
use super::options::ReadOptions;
use super::source::{Head, Input, Opened, Request, Sketches};
use super::table::{self, Reader};
use crate::format::text::{Claims, Hint, Message, ParseError, Sketch, decode, say, unfenced};
use crate::words::{list, quoted};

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

/// A level that comes from no file.
impl From<Level> for Entry {
    fn from(level: Level) -> Self {
        Self { level, file: "<memory>".into(), position: 0, claims: Claims::default() }
    }
}

/// Opens a file of levels in any readable format. Level text and JSON Lines are read as they are
/// needed, so those may be of any length.
pub fn read_file(path: impl AsRef<Path>) -> Result<Levels, ReadError> {
    Levels::open(path, &ReadOptions::default())
}

/// The levels in `text`, in any readable format.
pub fn read_str(text: &str) -> Levels {
    Levels::new(Cursor::new(text.to_owned()), "<text>", None, &ReadOptions::default())
}

/// Tells the format of `bytes`, and begins to read them.
fn open(
    mut bytes: impl Read + Send + 'static,
    path: Option<&Path>,
    options: &ReadOptions,
) -> Opened {
    let mut head = Vec::new();
    let mut first = bytes.by_ref().take(Head::LENGTH as u64);
    first.read_to_end(&mut head).map_err(ParseError::unreadable)?;
    let reader = reader_for(&head, path, options)?;
    (reader.open)(Input { bytes: Box::new(Cursor::new(head).chain(bytes)), path, options })
}

/// The reader of the file that begins with `head`.
pub(super) fn reader_for(
    head: &[u8],
    path: Option<&Path>,
    options: &ReadOptions,
) -> Result<&'static Reader, ParseError> {
    if let Some((_, reader)) = table::readers()
        .find(|(_, reader)| reader.magic.is_some_and(|magic| head.starts_with(magic)))
    {
        return Ok(reader);
    }
    // A head that ends inside a character would not pass for UTF-8.
    let whole = head.iter().rposition(u8::is_ascii).map_or(head.len(), |last| last + 1);
    let text = unfenced(decode(if head.len() < Head::LENGTH { head } else { &head[..whole] }));
    if let Some(what) = binary(head, &text, path) {
        return Err(ParseError::foreign(what));
    }
    if let Some(format) = options.format {
        return Ok(format.entry().1);
    }
    let found = table::readers().find(|(spec, reader)| {
        let has_extension = path.is_some_and(|path| spec.names(path));
        (reader.recognises)(&Head {
            text: text.trim_start(),
            has_extension,
            legend: &options.legend,
        })
    });
    Ok(found.expect("level text takes whatever is left").1)
}

fn is_binary(text: &str) -> bool {
    let start = || text.chars().take(64);
    start().any(|c| c == '\0')
        || start().filter(|c| c.is_control() && !c.is_whitespace()).count() > 16
}

/// What to say of a file that is not text.
fn binary(head: &[u8], text: &str, path: Option<&Path>) -> Option<Message> {
    Some(say(match head {
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            "this is a workbook, a document or an archive; save it as CSV or as plain text"
        }
        [0x1f, 0x8b, ..] => return Some(say("this file is compressed; ") + Hint::Unpack),
        [b'{', b'\\', b'r', b't', b'f', ..] => "this is rich text; save it as plain text",
        _ if !is_binary(text) => return None,
        _ if path.is_some_and(|path| Format::Unity.entry().0.names(path)) => {
            "this asset is binary; in Unity, set Project Settings > Editor > Asset Serialization \
             to Force Text"
        }
        _ => "this is not a text file; give a file of levels",
    }))
}

/// The levels of one file. After a bad level it goes on with the next.
pub struct Levels {
    source: Box<dyn Sketches>,
    file: Arc<str>,
    options: ReadOptions,
    position: u64,
    warnings: Vec<ReadError>,
    /// The symbols outside the legend that have been warned of.
    left_out: Vec<String>,
}

/// Some levels of a file, which another thread can read.
pub(crate) struct SplitOff {
    pub levels: Box<Levels>,
    pub count: usize,
    /// Of their text.
    pub bytes: usize,
}

impl Levels {
    /// Opens the file at `path`.
    pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self, ReadError> {
        let path = path.as_ref();
        let name: Arc<str> = path.to_string_lossy().into();
        match File::open(path) {
            Ok(file) => Ok(Self::new(file, name, Some(path), options)),
            Err(error) => Err(ReadError::new(&name, ParseError::unreadable(error))),
        }
    }

    /// Reads `bytes`, which errors call `file`. The extension of their `path`, if they have one,
    /// helps to tell the format, and any files that they refer to are looked for beside it.
    pub fn new(
        bytes: impl Read + Send + 'static,
        file: impl Into<Arc<str>>,
        path: Option<&Path>,
        options: &ReadOptions,
    ) -> Self {
        let source = open(bytes, path, options);
        let source = source.unwrap_or_else(|fault| Box::new(iter::once(Err(fault))));
        Self {
            source,
            file: file.into(),
            options: options.clone(),
            position: 0,
            warnings: Vec::new(),
            left_out: Vec::new(),
        }
    }

    /// What the last call of `next` passed over or was unsure of.
    pub fn warnings(&self) -> &[ReadError] {
        &self.warnings
    }

    fn warn(&mut self, warnings: Vec<ParseError>) {
        self.warnings.extend(warnings.into_iter().map(|fault| ReadError::new(&self.file, fault)));
    }

    /// Goes on from the file before, so that no symbol is warned of twice.
    pub(crate) fn follow(&mut self, earlier: &Self) {
        self.left_out.clone_from(&earlier.left_out);
    }

    /// Up to `most_levels` of the next levels, unread, if the format and the text allow it. Without
    /// `claims`, theirs may be left out.
    pub(crate) fn split_off(&mut self, most_levels: usize, claims: bool) -> Option<SplitOff> {
        // A legend's warnings are given once, which takes the levels in order.
        if !self.options.legend.is_standard() {
            return None;
        }
        let is_bare = !claims && self.options.placed.is_empty() && !self.options.ends_at_gaps;
        let unread = self.source.split_off(Request { most_levels, is_bare })?;
        let (count, bytes) = (unread.levels(), unread.bytes());
        let levels = Self {
            source: Box::new(unread),
            // Threads that shared one name would fight over its count.
            file: Arc::from(&*self.file),
            options: self.options.clone(),
            position: self.position,
            warnings: Vec::new(),
            left_out: Vec::new(),
        };
        self.position += count as u64;
        Some(SplitOff { levels: Box::new(levels), count, bytes })
    }

    /// Like `next`, with the level as it was found, which an unfinished one has too.
    pub(super) fn next_with_sketch(
        &mut self,
    ) -> Option<(Option<Sketch>, Result<Entry, ReadError>)> {
        let sketch = self.next_sketch()?;
        Some((sketch.as_ref().ok().cloned(), self.entry(sketch)))
    }

    #[inline]
    fn next_sketch(&mut self) -> Option<Result<Sketch, ParseError>> {
        self.warnings.clear();
        let sketch = self.source.next();
        if sketch.is_none() {
            let warnings = self.source.last_warnings();
            self.warn(warnings);
        }
        sketch
    }

    #[inline]
    fn entry(&mut self, sketch: Result<Sketch, ParseError>) -> Result<Entry, ReadError> {
        let entry = sketch.and_then(|sketch| self.finish(sketch));
        self.position += 1;
        entry.map_err(|fault| ReadError::new(&self.file, fault))
    }

    fn finish(&mut self, mut sketch: Sketch) -> Result<Entry, ParseError> {
        let part = sketch.part.take();
        let in_part = |fault: ParseError| match &part {
            Some(part) => fault.in_part(part),
            None => fault,
        };
        self.warn_of_left_out(&mut sketch);
        self.warn(sketch.warnings.drain(..).map(in_part).collect());
        self.options.apply(&mut sketch).map_err(in_part)?;
        let size = sketch.draft.size();
        let built = sketch.build(|pos| self.options.origin.convert(size, pos));
        let (mut level, mut claims) = built.map_err(in_part)?;
        // The grid may have been edited since, or changed by the options.
        claims.par = level.claimed_par();
        if claims.par.is_some() {
            level.refresh_par(Solver::new());
        }
        Ok(Entry { level, file: Arc::clone(&self.file), position: self.position, claims })
    }

    /// A user who gives a legend may not know that the other symbols mean something too.
    fn warn_of_left_out(&mut self, sketch: &mut Sketch) {
        let mut named = Vec::new();
        for (symbol, square) in sketch.left_out.drain(..) {
            if !self.left_out.contains(&symbol) {
                let meaning = match square.cost {
                    Cost::ONE => square.tile.to_string(),
                    cost => format!("floor of cost {cost}"),
                };
                named.push(format!("{} as {meaning}", quoted(&symbol)));
                self.left_out.push(symbol);
            }
        }
        if !named.is_empty() {
            let message = format!("read {}, as keymaze does where ", list(named));
            let fix = " says nothing; list a symbol there to change or confirm its meaning";
            sketch.warnings.push(sketch.place.error(say(message) + Hint::Legend(None) + fix));
        }
    }
}

impl Iterator for Levels {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let sketch = self.next_sketch()?;
        Some(self.entry(sketch))
    }
}

impl std::fmt::Debug for Levels {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Levels").field("file", &self.file).finish_non_exhaustive()
    }
}
