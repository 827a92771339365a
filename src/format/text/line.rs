//! Lines of bounded length, and what each looks like on its own.

use std::io::BufRead;

use super::error::{ParseError, Place};
use super::legend::Legend;

/// Reads UTF-8 a line at a time, never holding more than a limit.
pub(crate) struct Lines<R> {
    reader: R,
    limit_mib: usize,
    line: Vec<u8>,
    number: u64,
    ended: bool,
    /// The last line was too long, and the rest of it is still to be passed over.
    cut: bool,
    /// Whether the last line is to be given once more.
    repeats: bool,
    /// What went wrong in looking ahead, which the next line is to tell.
    failure: Option<std::io::Error>,
}

impl<R: BufRead> Lines<R> {
    pub fn new(reader: R, limit_mib: usize) -> Self {
        Self {
            reader,
            limit_mib,
            line: Vec::new(),
            number: 0,
            ended: false,
            cut: false,
            repeats: false,
            failure: None,
        }
    }

    /// The same for a text that so many lines came before.
    pub fn after(self, lines: u64) -> Self {
        Self { number: lines, ..self }
    }

    /// Takes some of the lines that have come already, as many bytes of them as `length` says, for
    /// someone else to read. With them is the number of the lines before.
    pub fn take_unread(&mut self, length: impl FnOnce(&[u8]) -> usize) -> Option<(Vec<u8>, u64)> {
        if self.repeats || self.cut || self.ended || self.failure.is_some() {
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
        if self.cut {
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

    fn fill(&mut self) -> std::io::Result<()> {
        if let Some(error) = self.failure.take() {
            return Err(error);
        }
        if std::mem::take(&mut self.cut) {
            self.reader.skip_until(b'\n')?;
        }
        self.line.clear();
        loop {
            let buffer = self.reader.fill_buf()?;
            let end = memchr::memchr(b'\n', buffer);
            let length = end.unwrap_or(buffer.len());
            self.ended = buffer.is_empty();
            self.cut = self.line.len() + length > self.limit_mib << 20;
            if self.cut {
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

/// What a line looks like. Its neighbours may yet show it to be something else.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// White space or a Markdown fence.
    Gap,
    /// ASCII tiles and nothing else, as keymaze writes them.
    PlainRow,
    /// Tiles among white space, or beyond ASCII.
    Row,
    Field,
    Comment,
    /// A title, or a row with a mistake in it.
    Other,
}

impl Kind {
    pub fn of(text: &str, legend: &Legend) -> Self {
        let is_tile = |byte| byte != b' ' && legend.byte(byte).is_some();
        if !text.is_empty() && text.bytes().all(is_tile) {
            return Self::PlainRow;
        }
        let text = text.trim();
        if text.chars().all(|c| c.is_whitespace() || legend.char(c).is_some()) {
            return if text.is_empty() { Self::Gap } else { Self::Row };
        }
        let is_field =
            |(name, value): (&str, &str)| !value.is_empty() || super::fields::is_known_field(name);
        match text.as_bytes() {
            _ if is_fence(text) => Self::Gap,
            [b';', ..] => Self::Comment,
            // `Crypt:` with no value is a title.
            _ if engine::level::text::split_field(text).is_some_and(is_field) => Self::Field,
            _ if !text.contains(char::is_whitespace) => Self::Other,
            _ if text.split_whitespace().all(|cell| legend.cell(cell).is_some()) => Self::Row,
            _ => Self::Other,
        }
    }

    pub fn is_row(self) -> bool {
        matches!(self, Self::PlainRow | Self::Row)
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: u64,
    pub text: &'a str,
    pub kind: Kind,
}

impl Line<'_> {
    /// Where `part`, a slice of this line, begins.
    pub fn place_of(&self, part: &str) -> Place {
        Place::new(self.number, 1).within(self.text, part)
    }

    /// Where the line's text begins.
    pub fn place(&self) -> Place {
        self.place_of(self.text.trim_start())
    }

    /// How many characters it has, without white space at the ends.
    pub fn width(&self) -> usize {
        self.text.trim().chars().count()
    }
}
