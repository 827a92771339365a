//! One file's levels, whatever its format.

use std::fs::File;
use std::io::{Cursor, Read};
use std::iter;
use std::path::Path;
use std::sync::Arc;

use engine::level::{Cost, Level};
use engine::solve::Solver;

use super::encoding::decode;
use super::source::{Head, Input, LevelSource, Opened, SplitRequest, unfenced};
use super::table::{FORMATS, Spec};
use super::{Claims, Format, Hint, ParseError, RawLevel, ReadError, ReadOptions, foreign, say};
use crate::format::source::listed;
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

/// Detects the format of `bytes`, and begins to read them.
pub(super) fn open(
    mut bytes: impl Read + Send + 'static,
    path: Option<&Path>,
    options: &ReadOptions,
) -> Opened {
    let mut head = Vec::new();
    let mut first = bytes.by_ref().take(Head::LENGTH as u64);
    first.read_to_end(&mut head).map_err(ParseError::unreadable)?;
    let spec = detect(&head, path, options)?;
    (spec.open)(Input { bytes: Box::new(Cursor::new(head).chain(bytes)), path, options })
}

/// The format of the file that begins with `head`.
pub(super) fn detect(
    head: &[u8],
    path: Option<&Path>,
    options: &ReadOptions,
) -> Result<&'static Spec, ParseError> {
    let has_magic = |spec: &&Spec| spec.magic.is_some_and(|magic| head.starts_with(magic));
    let given = options.format.map(Format::spec);
    if let Some(spec) = given.into_iter().chain(FORMATS).find(has_magic) {
        return Ok(spec);
    }
    let text = unfenced(head_text(head, path)?);
    let head_for = |spec: &Spec| Head {
        text: text.trim_start(),
        has_extension: path.is_some_and(|path| spec.has_extension(path)),
        legend: &options.legend,
        grid_field: options.grid_field.as_deref(),
    };
    let claims = |spec: &&Spec| (spec.detect)(&head_for(spec));
    // A table holds grids of any format, and is itself JSON or CSV.
    let table = Format::Table.spec();
    let may_be_table =
        options.grid_field.is_some() || matches!(options.format, Some(Format::Csv | Format::Jsonl));
    if let Some(spec) = Some(table).filter(|table| may_be_table && claims(table)).or(given) {
        return Ok(spec);
    }
    foreign::refuse(&head_for(table))?;
    Ok(FORMATS.iter().find(claims).expect("level text takes whatever is left"))
}

/// The `head` of a file as text, unless the file is something else.
fn head_text(head: &[u8], path: Option<&Path>) -> Result<String, ParseError> {
    // A head that ends inside a character would not pass for UTF-8.
    let whole = head.iter().rposition(u8::is_ascii).map_or(head.len(), |last| last + 1);
    let text = decode(if head.len() < Head::LENGTH { head } else { &head[..whole] });
    let is_control = |c: &char| c.is_control() && !c.is_whitespace();
    let message = match (head, text) {
        ([b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..], _) => {
            say("this is a workbook, a document or an archive; save it as CSV or as plain text")
        }
        (
            [0x89, b'P', b'N', b'G', ..]
            | [0xff, 0xd8, 0xff, ..]
            | [b'G', b'I', b'F', b'8', _, b'a', ..],
            _,
        ) => say("this is a picture, not a text file; give the maze as a grid of characters"),
        ([0x1f, 0x8b, ..], _) => say("this file is compressed; ") + Hint::Unpack,
        ([b'{', b'\\', b'r', b't', b'f', ..], _) => say("this is rich text; save it as plain text"),
        (_, Ok(text)) if text.chars().take(64).filter(is_control).count() <= 16 => return Ok(text),
        _ if path.is_some_and(|path| Format::Unity.spec().has_extension(path)) => say(
            "this asset is binary; in Unity, set Project Settings > Editor > Asset Serialization \
             to Force Text",
        ),
        (_, Ok(_)) => say("this is not a text file; give a file of levels"),
        (_, Err(nul)) if head.iter().take(64).any(|byte| (1..b'\t').contains(byte)) => say(nul),
        // With no other control byte it may well hold levels, so a folder must not skip it.
        (_, Err(nul)) => return Err(ParseError::new(nul)),
    };
    Err(ParseError::foreign(message))
}

/// The levels of one file. After a bad level it goes on with the next.
pub struct Levels {
    source: Box<dyn LevelSource>,
    file: Arc<str>,
    options: ReadOptions,
    position: u64,
    warnings: Vec<ReadError>,
    /// The symbols outside the legend that have been warned about.
    left_out: Vec<String>,
}

/// Some levels of a file, which another thread can read.
pub(crate) struct LevelChunk {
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
    /// helps to detect the format, and any files that they refer to are looked for beside it.
    pub fn new(
        bytes: impl Read + Send + 'static,
        file: impl Into<Arc<str>>,
        path: Option<&Path>,
        options: &ReadOptions,
    ) -> Self {
        let options = &options.for_readers();
        let source = open(bytes, path, options);
        let source = source.unwrap_or_else(|error| listed(iter::once(Err(error)), Vec::new()));
        Self::from_source(source, file.into(), options, 0)
    }

    fn from_source(
        source: Box<dyn LevelSource>,
        file: Arc<str>,
        options: &ReadOptions,
        position: u64,
    ) -> Self {
        let options = options.clone();
        Self { source, file, options, position, warnings: Vec::new(), left_out: Vec::new() }
    }

    /// What the last call of `next` skipped or was unsure of.
    pub fn warnings(&self) -> &[ReadError] {
        &self.warnings
    }

    fn warn(&mut self, warnings: Vec<ParseError>) {
        self.warnings.extend(warnings.into_iter().map(|error| ReadError::new(&self.file, error)));
    }

    /// Why the file is passed over in a folder, though it can be read when it is named.
    pub(crate) fn reason_to_skip(&self) -> Option<ReadError> {
        let message = "this is a table with a header row; to read its `grid` column, name the file";
        self.source
            .is_by_product()
            .then(|| ReadError::new(&self.file, ParseError::foreign(message)))
    }

    /// Goes on from the file before, so that no symbol is warned about twice.
    pub(crate) fn follow(&mut self, earlier: &Self) {
        self.left_out.clone_from(&earlier.left_out);
    }

    /// Up to `most_levels` of the next levels, not yet parsed, if the format and the text allow it.
    /// Without `claims`, theirs may be left out.
    pub(crate) fn split_off(&mut self, most_levels: usize, claims: bool) -> Option<LevelChunk> {
        // A legend's warnings are given once, which takes the levels in order.
        if !self.options.legend.is_standard() {
            return None;
        }
        let is_bare = !claims && self.options.placed.is_empty() && !self.options.ends_at_gaps;
        let unparsed = self.source.split_off(SplitRequest { most_levels, is_bare })?;
        let (count, bytes) = (unparsed.levels(), unparsed.bytes());
        // Threads that shared one name would fight over its count.
        let file = Arc::from(&*self.file);
        let levels = Self::from_source(Box::new(unparsed), file, &self.options, self.position);
        self.position += count as u64;
        Some(LevelChunk { levels: Box::new(levels), count, bytes })
    }

    /// Like `next`, with the level as it was found, which an unfinished one has too.
    pub(super) fn next_with_raw(&mut self) -> Option<(Option<RawLevel>, Result<Entry, ReadError>)> {
        let raw = self.next_raw()?;
        Some((raw.as_ref().ok().cloned(), self.entry(raw)))
    }

    #[inline]
    fn next_raw(&mut self) -> Option<Result<RawLevel, ParseError>> {
        self.warnings.clear();
        let raw = self.source.next_level();
        if raw.is_none() {
            let warnings = self.source.last_warnings();
            self.warn(warnings);
        }
        raw
    }

    #[inline]
    fn entry(&mut self, raw: Result<RawLevel, ParseError>) -> Result<Entry, ReadError> {
        let entry = raw.and_then(|raw| self.finish(raw));
        self.position += 1;
        entry.map_err(|error| ReadError::new(&self.file, error))
    }

    fn finish(&mut self, mut raw: RawLevel) -> Result<Entry, ParseError> {
        let part = raw.part.take();
        let in_part = |error: ParseError| match &part {
            Some(part) => error.in_part(part),
            None => error,
        };
        self.warn_of_left_out(&mut raw);
        self.warn(raw.warnings.drain(..).map(in_part).collect());
        self.options.apply(&mut raw).map_err(in_part)?;
        let size = raw.draft.size();
        let built = raw.build(|pos| self.options.origin.convert(size, pos));
        let (mut level, mut claims) = built.map_err(in_part)?;
        // The grid may have been edited since, or changed by the options.
        claims.par = level.claimed_par();
        if claims.par.is_some() {
            level.refresh_par(Solver::new());
        }
        Ok(Entry { level, file: Arc::clone(&self.file), position: self.position, claims })
    }

    /// A user who gives a legend may not know that the other symbols mean something too.
    fn warn_of_left_out(&mut self, raw: &mut RawLevel) {
        let mut named = Vec::new();
        for (symbol, square) in raw.left_out.drain(..) {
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
            raw.warnings.push(raw.place.error(say(message) + Hint::Legend(None) + fix));
        }
    }
}

impl Iterator for Levels {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let raw = self.next_raw()?;
        Some(self.entry(raw))
    }
}

impl std::fmt::Debug for Levels {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Levels").field("file", &self.file).finish_non_exhaustive()
    }
}
