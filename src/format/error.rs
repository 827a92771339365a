//! What is wrong with a file, where, and the options that would fix it.

use std::ops::{Add, Range};
use std::sync::Arc;
use std::{fmt, io};

use engine::grid::{Pos, Size};
use engine::level::{Mechanics, Tile};

use super::Spaces;
use crate::words::quoted;

/// Why a file, or one level of it, could not be read. It shows as
/// `file:line:column: what is wrong; how to fix it`.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    file: Arc<str>,
    error: ParseError,
}

impl ReadError {
    pub(crate) fn new(file: &Arc<str>, error: ParseError) -> Self {
        Self { file: Arc::clone(file), error }
    }

    /// The file's path.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// What is wrong, and where in the file.
    pub fn parse_error(&self) -> &ParseError {
        &self.error
    }

    /// The error as it shows, with each hint as `word` puts it.
    pub fn message_with(&self, word: impl Fn(&Hint) -> String) -> String {
        let (file, message) = (&self.file, self.error.message_with(word));
        match (self.error.line(), self.error.column()) {
            (Some(line), Some(column)) => format!("{file}:{line}:{column}: {message}"),
            (Some(line), None) => format!("{file}:{line}: {message}"),
            (None, _) => format!("{file}: {message}"),
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message_with(Hint::to_string))
    }
}

/// A line and a column, counted from 1. Either is 0 where it is not known.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Place {
    pub line: u64,
    pub column: usize,
}

impl Place {
    pub const NOWHERE: Self = Self::new(0, 0);
    pub const START: Self = Self::new(1, 1);

    pub const fn new(line: u64, column: usize) -> Self {
        Self { line, column }
    }

    /// Where `part` begins, which is a slice of the `text` that begins here.
    pub fn within(self, text: &str, part: &str) -> Self {
        let before = &text[..span_in(text, part).start];
        let lines = memchr::memchr_iter(b'\n', before.as_bytes()).count() as u64;
        match before.rsplit_once('\n') {
            Some((_, last)) => Self::new(self.line + lines, last.chars().count() + 1),
            None => Self::new(self.line, self.column + before.chars().count()),
        }
    }

    /// An error here. The `message` says what is wrong and, after a semicolon, how to fix it.
    pub fn error(self, message: impl Into<Message>) -> ParseError {
        ParseError { place: self, message: message.into(), foreign: false }
    }
}

/// Finds the places of ever later offsets in a text, without counting its lines from the top.
pub(super) struct Cursor {
    offset: usize,
    place: Place,
}

impl Cursor {
    pub const START: Self = Self { offset: 0, place: Place::START };

    pub fn advance(&mut self, text: &str, offset: usize) -> Place {
        *self = Self { offset, place: self.place.within(&text[self.offset..], &text[offset..]) };
        self.place
    }
}

/// The bytes of `text` that `part`, a slice of it, takes up.
pub(super) fn span_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// Why a text is not a level. It shows as `line 2, column 5: what is wrong; how to fix it`.
///
/// ```
/// let error = keymaze::format::parse_level("S..\n.x.\n..D").unwrap_err();
/// assert_eq!((error.line(), error.column()), (Some(2), Some(2)));
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct ParseError {
    place: Place,
    message: Message,
    /// The text is no level file at all, as opposed to one with a mistake in it.
    foreign: bool,
}

impl ParseError {
    /// An error that has no line.
    pub(crate) fn new(message: impl Into<Message>) -> Self {
        Place::NOWHERE.error(message)
    }

    /// The line of the error, counted from 1.
    pub fn line(&self) -> Option<u64> {
        Some(self.place.line).filter(|&line| line > 0)
    }

    /// The column of the error, counted in characters from 1.
    pub fn column(&self) -> Option<usize> {
        Some(self.place.column).filter(|&column| column > 0)
    }

    /// What is wrong and how to fix it, without the place.
    pub fn message(&self) -> &str {
        self.message.as_str()
    }

    /// The options that the message names as fixes, in its order.
    pub fn hints(&self) -> impl Iterator<Item = &Hint> {
        self.message.hints()
    }

    /// Like [`message`](Self::message), with each hint as `word` puts it.
    ///
    /// ```
    /// use keymaze::format::Hint;
    ///
    /// let error = keymaze::format::parse_level("S..").unwrap_err();
    /// let message = error.message_with(|hint| match hint {
    ///     Hint::Place(tile, _) => format!("{tile}_at=(x, y)"),
    ///     other => other.to_string(),
    /// });
    /// assert!(message.ends_with("or pass door_at=(x, y)"));
    /// ```
    pub fn message_with(&self, word: impl Fn(&Hint) -> String) -> String {
        self.message.with(word)
    }

    /// The same place with another message.
    pub(crate) fn saying(self, message: Message) -> Self {
        Self { message, ..self }
    }

    /// The same error, in the `part` of its file that is named.
    pub(crate) fn in_part(self, part: &str) -> Self {
        Self { message: Message::from(part) + ": " + self.message, ..self }
    }

    /// The same error about the text of a `field`, whose record is at `place`.
    pub(crate) fn within(self, field: &str, place: Place) -> Self {
        let part = match (self.line(), self.column()) {
            (Some(line), Some(column)) => format!("{field}, line {line}, column {column}"),
            _ => field.to_owned(),
        };
        place.error(self.in_part(&part).message)
    }

    /// A file that holds something other than levels.
    pub(crate) fn foreign(message: impl Into<Message>) -> Self {
        Self { foreign: true, ..Self::new(message) }
    }

    pub(crate) fn is_foreign(&self) -> bool {
        self.foreign
    }

    pub(crate) fn unreadable(error: io::Error) -> Self {
        Self::new(format_args!("cannot be read: {error}"))
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.line(), self.column()) {
            (Some(line), Some(column)) => write!(f, "line {line}, column {column}: ")?,
            (Some(line), None) => write!(f, "line {line}: ")?,
            (None, _) => {}
        }
        f.write_str(self.message())
    }
}

/// An option that would fix an error. It shows as a phrase that fits its place in the message,
/// and a front end can put the name of its own flag, argument or button there instead.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// Reading the file as the format of this name.
    Format(&'static str),
    /// A legend, with its entries if they can be foreseen. A meaning of `?` is for the user to give.
    Legend(Option<String>),
    /// Declaring these mechanics, so that their pieces are tiles.
    Mechanics(Mechanics),
    /// Saying what a space means: this, or either.
    Spaces(Option<Spaces>),
    /// Reading this many characters as one square.
    TileWidth(u8),
    /// Naming the field that holds the grid, which may be this one.
    GridField(Option<String>),
    /// Filling out the rows that are too short.
    Pad,
    /// Taking the gaps in the border for the start and the door.
    EndsAtGaps,
    /// Placing this tile: here, or on a square of the user's choice.
    Place(Tile, Option<Pos>),
    /// Counting positions from another corner.
    Origin,
    /// Naming the fields of a Unity asset, with an example such as `width=FIELD`.
    Fields(Option<String>),
    /// Unpacking a gzip file.
    Unpack,
    /// Writing to a folder.
    Folder,
    /// Keeping only the levels of this size.
    OneSize(Size),
    /// Keeping fewer levels.
    FewerLevels,
    /// Writing levels even so that their answers change.
    AcceptLosses,
}

impl Hint {
    pub(crate) fn legend(entries: impl fmt::Display) -> Self {
        Self::Legend(Some(entries.to_string()))
    }

    pub(crate) fn fields(entries: impl fmt::Display) -> Self {
        Self::Fields(Some(entries.to_string()))
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Format(name) => write!(f, "the format `{name}`"),
            Self::Legend(Some(entries)) => write!(f, "the legend `{entries}`"),
            Self::Legend(None) => f.write_str("a legend"),
            Self::Mechanics(mechanics) => write!(f, "the option `mechanics` as `{mechanics}`"),
            Self::Spaces(Some(spaces)) => write!(f, "the option `spaces` as `{spaces}`"),
            Self::Spaces(None) => f.write_str("the option `spaces`"),
            Self::Place(tile, Some(pos)) => write!(f, "the {tile} position {pos}"),
            Self::Place(tile, None) => write!(f, "a position for the {tile}"),
            Self::TileWidth(width) => write!(f, "the option `tile_width` as {width}"),
            Self::GridField(Some(name)) => write!(f, "the option `grid_field` as {}", quoted(name)),
            Self::GridField(None) => f.write_str("the option `grid_field`"),
            Self::Pad => f.write_str("the option `pad`"),
            Self::EndsAtGaps => f.write_str("the option `ends_at_gaps`"),
            Self::Origin => f.write_str("the option `origin`"),
            Self::Fields(Some(entries)) => write!(f, "the field names `{entries}`"),
            Self::Fields(None) => f.write_str("the option `fields`"),
            Self::Unpack => f.write_str("unpack it"),
            Self::Folder => f.write_str("write to a folder"),
            Self::OneSize(size) => write!(f, "keep only the levels of one size, such as {size}"),
            Self::AcceptLosses => f.write_str("the option `accept_losses`"),
            Self::FewerLevels => f.write_str("choose some first"),
        }
    }
}

/// Words with hints among them, put together with `+`.
///
/// It has no `Display`, so that `format!` cannot lose its hints.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub(crate) struct Message {
    text: String,
    /// Each hint, and where its own wording stands in the text.
    hints: Vec<(Range<usize>, Hint)>,
}

impl Message {
    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn hints(&self) -> impl Iterator<Item = &Hint> {
        self.hints.iter().map(|(_, hint)| hint)
    }

    /// The text, with each hint as `word` puts it.
    pub fn with(&self, word: impl Fn(&Hint) -> String) -> String {
        let mut text = self.text.clone();
        for (span, hint) in self.hints.iter().rev() {
            text.replace_range(span.clone(), &word(hint));
        }
        text
    }
}

/// The start of a message that a hint will follow.
pub(crate) fn say(words: impl fmt::Display) -> Message {
    Message { text: words.to_string(), hints: Vec::new() }
}

impl<T: fmt::Display> From<T> for Message {
    fn from(words: T) -> Self {
        say(words)
    }
}

impl Add<&str> for Message {
    type Output = Self;

    fn add(mut self, words: &str) -> Self {
        self.text.push_str(words);
        self
    }
}

impl Add<Hint> for Message {
    type Output = Self;

    fn add(mut self, hint: Hint) -> Self {
        let start = self.text.len();
        self.text.push_str(&hint.to_string());
        self.hints.push((start..self.text.len(), hint));
        self
    }
}

impl Add for Message {
    type Output = Self;

    fn add(mut self, rest: Self) -> Self {
        let start = self.text.len();
        self.text.push_str(&rest.text);
        for (span, hint) in rest.hints {
            self.hints.push((start + span.start..start + span.end, hint));
        }
        self
    }
}
