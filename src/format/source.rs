//! What a format's reader is given, and what it gives back.

use std::io::{self, BufRead, Read};
use std::iter;
use std::path::Path;

use super::options::ReadOptions;
use crate::level::text::{self, Legend, ParseError, Sketch, decoding};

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
}

/// A source, unless the whole file is at fault.
pub(super) type Opened = Result<Box<dyn Sketches>, ParseError>;

impl Sketches for iter::Once<Result<Sketch, ParseError>> {}

/// The source of a file that holds one level.
pub(super) fn single(sketch: Sketch) -> Opened {
    Ok(Box::new(iter::once(Ok(sketch))))
}
