//! Fixes that are choices of the caller's, as data that each front end words in its own way.

use std::fmt;
use std::ops::{Add, Range};

use engine::grid::{Pos, Size};
use engine::level::Tile;

use super::spaces::Spaces;

/// An option that would mend an error. It shows as a phrase that fits its place in the message,
/// and a front end can put the name of its own flag, argument or button there instead.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// Reading the file as the format of this name.
    Format(&'static str),
    /// A legend, with its entries if they can be foreseen.
    Legend(Option<String>),
    /// Saying what a space means: this, or either.
    Spaces(Option<Spaces>),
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
            Self::Spaces(Some(spaces)) => write!(f, "the option `spaces` as `{spaces}`"),
            Self::Spaces(None) => f.write_str("the option `spaces`"),
            Self::Place(tile, Some(pos)) => write!(f, "the {tile} position {pos}"),
            Self::Place(tile, None) => write!(f, "a position for the {tile}"),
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
