//! What is wrong with a text, and where.

use std::{fmt, io};

use super::hint::{Hint, Message};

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
        let before = &text[..part.as_ptr().addr() - text.as_ptr().addr()];
        let lines = memchr::memchr_iter(b'\n', before.as_bytes()).count() as u64;
        match before.rsplit_once('\n') {
            Some((_, last)) => Self::new(self.line + lines, last.chars().count() + 1),
            None => Self::new(self.line, self.column + before.chars().count()),
        }
    }

    /// A fault here. The `message` says what is wrong and, after a semicolon, how to mend it.
    pub fn error(self, message: impl Into<Message>) -> ParseError {
        ParseError { place: self, message: message.into(), foreign: false }
    }
}

/// Why a text is not a level. It shows as `line 2, column 5: what is wrong; how to mend it`.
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
    /// The line of the fault, counted from 1.
    pub fn line(&self) -> Option<u64> {
        Some(self.place.line).filter(|&line| line > 0)
    }

    /// The column of the fault, counted in characters from 1.
    pub fn column(&self) -> Option<usize> {
        Some(self.place.column).filter(|&column| column > 0)
    }

    /// What is wrong and how to mend it, without the place.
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

    /// The same fault, in the `part` of its file that is named.
    pub(crate) fn in_part(self, part: &str) -> Self {
        Self { message: Message::from(part) + ": " + self.message, ..self }
    }

    /// A file that holds something other than levels.
    pub(crate) fn foreign(message: impl Into<Message>) -> Self {
        Self { foreign: true, ..Place::NOWHERE.error(message) }
    }

    pub(crate) fn is_foreign(&self) -> bool {
        self.foreign
    }

    pub(crate) fn unreadable(error: io::Error) -> Self {
        Place::NOWHERE.error(format_args!("cannot be read: {error}"))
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
