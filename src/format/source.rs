//! What a format's reader is given, and what it gives back.

use std::io::{BufRead, Read};
use std::path::Path;
use std::{fs, io, iter};

use engine::level::Mechanics;
use engine::level::text::split_field;

use super::declaring::declared_by;
use super::encoding::{decode, decoding};
use super::legend::FULL;
use super::{Legend, ParseError, Place, RawLevel, ReadOptions};
use crate::boundary::Boundary;

/// The start of a file, by which its format is detected.
pub(super) struct Head<'a> {
    /// Without white space or a Markdown fence before it.
    pub text: &'a str,
    /// Whether the file's extension is one of the format that is asked.
    pub has_extension: bool,
    pub legend: &'a Legend,
    pub grid_field: Option<&'a str>,
}

impl Head<'_> {
    /// The most bytes that it holds.
    pub const LENGTH: usize = 1 << 14;

    /// Whether some line is plainly a row of level text, whatever its titles and fields look like.
    pub fn is_level_text(&self) -> bool {
        let fields = self.text.lines().filter_map(split_field);
        let declared = fields.map(|(name, value)| declared_by(name, value));
        let legend = self.legend.declaring(declared.fold(Mechanics::NONE, Mechanics::union));
        self.text.lines().any(|line| is_plainly_row(line.trim(), &legend))
    }

    /// Whether the first line is a row of level text with mechanics, whose `{` or `<` opens nothing.
    pub fn begins_with_row(&self) -> bool {
        is_plainly_row(self.first_line(), &FULL)
    }

    /// Whether this JSON key is in it.
    pub fn has_key(&self, key: &str) -> bool {
        self.text.contains(&format!("\"{key}\""))
    }

    pub fn first_line(&self) -> &str {
        self.text.lines().next().unwrap_or_default().trim()
    }
}

/// Whether `line` is all tiles, and no line that a program has too.
fn is_plainly_row(line: &str, legend: &Legend) -> bool {
    let is_only = |marks: &[char]| line.trim_matches(marks).is_empty();
    let is_of_program = is_only(&['#']) || is_only(&['{', '}']) || line == "...";
    line.len() > 1 && !is_of_program && line.chars().all(|c| c != ' ' && legend.char(c).is_some())
}

/// A file to read, from its first byte.
pub(super) struct Input<'a> {
    pub bytes: Box<dyn Read + Send>,
    /// Where it lies, for finding the files that it refers to.
    pub path: Option<&'a Path>,
    pub options: &'a ReadOptions,
}

impl Input<'_> {
    /// The text, read as it is needed.
    pub fn stream(self) -> impl BufRead + Send + use<> {
        decoding(self.bytes)
    }

    /// All of the text, without any Markdown fence around it.
    pub fn text(&mut self) -> Result<String, ParseError> {
        let text = io::read_to_string(decoding(&mut self.bytes)).map_err(ParseError::unreadable)?;
        Ok(unfenced(text))
    }
}

/// The levels of one file, as its format's reader finds them.
pub(super) trait LevelSource: Send {
    /// After a bad level it goes on with the next.
    fn next_level(&mut self) -> Option<Result<RawLevel, ParseError>>;

    /// Warnings that belong to no one level, once the last has been read.
    fn last_warnings(&mut self) -> Vec<ParseError> {
        Vec::new()
    }

    /// Whether the file is a table of figures, which in a folder would only repeat the levels.
    fn is_by_product(&self) -> bool {
        false
    }

    /// Some of the next levels, unparsed, if their ends can be found without parsing them.
    fn split_off(&mut self, _: SplitRequest) -> Option<Unparsed> {
        None
    }
}

/// What is asked of [`LevelSource::split_off`].
#[derive(Clone, Copy)]
pub(super) struct SplitRequest {
    pub most_levels: usize,
    /// Whether a level need not come with its claims, nor with the places of its things.
    pub is_bare: bool,
}

/// Reads the text of one level, which so many lines came before.
type ReadOne = Box<dyn Fn(&[u8], u64) -> Result<RawLevel, ParseError> + Send>;

/// The text of some levels, each of which can be read by itself.
pub(super) struct Unparsed {
    text: Vec<u8>,
    lengths: std::vec::IntoIter<usize>,
    /// How much of `text` has been read.
    offset: usize,
    /// The lines of the file before that point.
    lines_before: u64,
    read: ReadOne,
}

impl Unparsed {
    /// Takes levels from `lines` for as long as `length` finds the length of the next one.
    pub fn take<R: BufRead>(
        lines: &mut Lines<R>,
        most_levels: usize,
        length: impl Fn(&[u8]) -> Option<usize>,
        read: ReadOne,
    ) -> Option<Self> {
        let mut lengths = Vec::with_capacity(most_levels);
        let (text, lines_before) = lines.take_unparsed(|text| {
            let mut end = 0;
            while lengths.len() < most_levels
                && let Some(length) = length(&text[end..])
            {
                lengths.push(length);
                end += length;
            }
            end
        })?;
        Some(Self { text, lengths: lengths.into_iter(), offset: 0, lines_before, read })
    }

    pub fn levels(&self) -> usize {
        self.lengths.len()
    }

    pub fn bytes(&self) -> usize {
        self.text.len()
    }
}

impl LevelSource for Unparsed {
    fn next_level(&mut self) -> Option<Result<RawLevel, ParseError>> {
        let text = &self.text[self.offset..][..self.lengths.next()?];
        let lines = self.lines_before;
        self.offset += text.len();
        self.lines_before += memchr::memchr_iter(b'\n', text).count() as u64;
        Some((self.read)(text, lines))
    }
}

/// A source, unless the whole file is unreadable.
pub(super) type Opened = Result<Box<dyn LevelSource>, ParseError>;

/// The source of a file whose `levels` are all found when it is opened, with its own `warnings`.
pub(super) fn listed(
    levels: impl Iterator<Item = Result<RawLevel, ParseError>> + Send + 'static,
    warnings: Vec<ParseError>,
) -> Box<dyn LevelSource> {
    Box::new(Listed { levels: Box::new(levels), warnings })
}

/// The source of a file that holds one level.
pub(super) fn single(raw: RawLevel) -> Opened {
    Ok(listed(iter::once(Ok(raw)), Vec::new()))
}

struct Listed {
    levels: Box<dyn Iterator<Item = Result<RawLevel, ParseError>> + Send>,
    warnings: Vec<ParseError>,
}

impl LevelSource for Listed {
    fn next_level(&mut self) -> Option<Result<RawLevel, ParseError>> {
        self.levels.next()
    }

    fn last_warnings(&mut self) -> Vec<ParseError> {
        std::mem::take(&mut self.warnings)
    }
}

/// Reads UTF-8 a line at a time, never holding more than a limit.
pub(crate) struct Lines<R> {
    reader: R,
    limit_mib: usize,
    line: Vec<u8>,
    /// The number of the last line.
    pub number: u64,
    ended: bool,
    /// The last line was too long, and the rest of it is still to be skipped.
    too_long: bool,
    /// Whether the last line is to be given once more.
    repeats: bool,
    /// What went wrong in looking ahead, which the next line is to report.
    failure: Option<io::Error>,
}

impl<R: BufRead> Lines<R> {
    pub fn new(reader: R, limit_mib: usize) -> Self {
        Self {
            reader,
            limit_mib,
            line: Vec::new(),
            number: 0,
            ended: false,
            too_long: false,
            repeats: false,
            failure: None,
        }
    }

    /// Takes some of the lines that have come already, as many bytes of them as `length` says, for
    /// someone else to read. With them is the number of the lines before.
    pub fn take_unparsed(&mut self, length: impl FnOnce(&[u8]) -> usize) -> Option<(Vec<u8>, u64)> {
        if self.repeats || self.too_long || self.ended || self.failure.is_some() {
            return None;
        }
        let buffer = self.reader.fill_buf().map_err(|error| self.failure = Some(error)).ok()?;
        let (taken, before) = (buffer[..length(buffer)].to_vec(), self.number);
        self.reader.consume(taken.len());
        self.number += memchr::memchr_iter(b'\n', &taken).count() as u64;
        if taken.is_empty() { None } else { Some((taken, before)) }
    }

    /// Has the next call give the last line again.
    pub fn unread(&mut self) {
        self.repeats = true;
    }

    /// The next line and its number, without its line feed.
    pub fn next(&mut self) -> Option<Result<(u64, &str), ParseError>> {
        if !std::mem::take(&mut self.repeats) {
            if self.ended {
                return None;
            }
            self.number += 1;
            if let Err(error) = self.fill() {
                self.ended = true;
                return Some(Err(ParseError::unreadable(error)));
            }
        }
        let place = Place::new(self.number, 0);
        if self.too_long {
            let limit = self.limit_mib;
            let message = format!("the line is longer than the limit of {limit} MiB; split it");
            return Some(Err(place.error(message)));
        }
        if self.ended && self.line.is_empty() {
            return None;
        }
        let text = str::from_utf8(&self.line).map_err(|error| place.error(error));
        // Files joined end to end keep their byte order marks, and DOS ends a file with Ctrl-Z.
        let bare = text.map(|text| text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}'));
        Some(bare.map(|text| (self.number, text)))
    }

    fn fill(&mut self) -> io::Result<()> {
        if let Some(error) = self.failure.take() {
            return Err(error);
        }
        if std::mem::take(&mut self.too_long) {
            self.reader.skip_until(b'\n')?;
        }
        self.line.clear();
        loop {
            let buffer = self.reader.fill_buf()?;
            let end = memchr::memchr(b'\n', buffer);
            let length = end.unwrap_or(buffer.len());
            self.ended = buffer.is_empty();
            self.too_long = self.line.len() + length > self.limit_mib << 20;
            if self.too_long {
                return Ok(());
            }
            self.line.extend_from_slice(&buffer[..length]);
            self.reader.consume(length + usize::from(end.is_some()));
            if end.is_some() || self.ended {
                return Ok(());
            }
        }
    }
}

/// Whether `line` opens or closes a Markdown code block.
pub(crate) fn is_fence(line: &str) -> bool {
    line.starts_with("```") || line.starts_with("~~~")
}

/// `text` with any Markdown fence around it made blank, so that its lines keep their numbers.
pub(crate) fn unfenced(text: String) -> String {
    if !is_fence(text.trim_start()) {
        return text;
    }
    text.lines().flat_map(|line| [if is_fence(line) { "" } else { line }, "\n"]).collect()
}

/// The text at `path`, which must be a plain file: a pipe or a device might never end.
pub(crate) fn read_linked(path: &Path, boundary: &Boundary) -> io::Result<String> {
    boundary.admit(path).map_err(io::Error::other)?;
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    decode(&fs::read(path)?)
}
