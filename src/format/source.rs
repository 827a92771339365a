//! What a format's reader is given, and what it gives back.

use std::io::{self, BufRead, Read};
use std::iter;
use std::path::Path;

use super::options::ReadOptions;
use crate::format::text;
use crate::format::text::{Legend, Lines, ParseError, Sketch, decoding};

/// The start of a file, by which its format is told.
pub(super) struct Head<'a> {
    /// Without white space or a Markdown fence before it.
    pub text: &'a str,
    /// Whether the file's extension is one of the format that is asked.
    pub has_extension: bool,
    pub legend: &'a Legend,
}

impl Head<'_> {
    /// The most bytes that it holds.
    pub const LENGTH: usize = 1 << 14;

    /// Whether some line is plainly a row of level text, whatever its titles and fields look like.
    pub fn is_level_text(&self) -> bool {
        self.text.lines().map(str::trim).any(|line| {
            let is_comment_rule = line.bytes().all(|byte| byte == b'#') || line == "...";
            line.len() > 1
                && !is_comment_rule
                && line.chars().all(|c| c != ' ' && self.legend.char(c).is_some())
        })
    }

    pub fn first_line(&self) -> &str {
        self.text.lines().next().unwrap_or_default().trim()
    }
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
        Ok(text::unfenced(text))
    }
}

/// The levels of one file, as its format's reader finds them.
pub(super) trait Sketches: Iterator<Item = Result<Sketch, ParseError>> + Send {
    /// Warnings that belong to no one level, once the last has been read.
    fn last_warnings(&mut self) -> Vec<ParseError> {
        Vec::new()
    }

    /// Some of the next levels, unread, if they can be told apart without reading them.
    fn split_off(&mut self, _: Request) -> Option<Unread> {
        None
    }
}

/// What is asked of [`Sketches::split_off`].
#[derive(Clone, Copy)]
pub(super) struct Request {
    pub most_levels: usize,
    /// Whether a level need not come with its claims, nor with the places of its things.
    pub is_bare: bool,
}

/// Reads the text of one level, which so many lines came before.
type ReadOne = Box<dyn Fn(&[u8], u64) -> Result<Sketch, ParseError> + Send>;

/// The text of some levels, each of which can be read by itself.
pub(super) struct Unread {
    text: Vec<u8>,
    lengths: std::vec::IntoIter<usize>,
    /// The bytes of `text` that have been read, and the lines of the file.
    done: (usize, u64),
    read: ReadOne,
}

impl Unread {
    /// Takes levels from `lines` for as long as `length` can tell that of the first in a text.
    pub fn take<R: BufRead>(
        lines: &mut Lines<R>,
        most_levels: usize,
        length: impl Fn(&[u8]) -> Option<usize>,
        read: ReadOne,
    ) -> Option<Self> {
        let mut lengths = Vec::with_capacity(most_levels);
        let (text, lines_before) = lines.take_unread(|text| {
            let mut end = 0;
            while lengths.len() < most_levels
                && let Some(length) = length(&text[end..])
            {
                lengths.push(length);
                end += length;
            }
            end
        })?;
        Some(Self { text, lengths: lengths.into_iter(), done: (0, lines_before), read })
    }

    pub fn levels(&self) -> usize {
        self.lengths.len()
    }

    pub fn bytes(&self) -> usize {
        self.text.len()
    }
}

impl Iterator for Unread {
    type Item = Result<Sketch, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        let (bytes, lines) = self.done;
        let text = &self.text[bytes..][..self.lengths.next()?];
        self.done = (bytes + text.len(), lines + memchr::memchr_iter(b'\n', text).count() as u64);
        Some((self.read)(text, lines))
    }
}

impl Sketches for Unread {}

/// A source, unless the whole file is at fault.
pub(super) type Opened = Result<Box<dyn Sketches>, ParseError>;

impl Sketches for iter::Once<Result<Sketch, ParseError>> {}

/// The source of a file that holds one level.
pub(super) fn single(sketch: Sketch) -> Opened {
    Ok(Box::new(iter::once(Ok(sketch))))
}
