//! What travels with a level without changing how it plays.

use std::fmt;

use smol_str::SmolStr;

use crate::words::is_unprintable;

/// One line of a user's text, safe to show and to store.
///
/// Tabs and line breaks become spaces, other control characters become U+FFFD, and the ends are
/// trimmed. No label can hold an escape code or break out of its line in a file.
///
/// ```
/// assert_eq!(keymaze_engine::level::Label::new(" The\tCrypt\n").as_str(), "The Crypt");
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Label(SmolStr);

impl Label {
    /// `text` as a label.
    pub fn new(text: &str) -> Self {
        if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            return Self(text.trim().into());
        }
        let clean = |c: char| match (is_unprintable(c), c.is_whitespace()) {
            (false, _) => c,
            (true, true) => ' ',
            (true, false) => char::REPLACEMENT_CHARACTER,
        };
        Self(text.trim().chars().map(clean).collect())
    }

    /// `text` as a label, unless there is nothing to it.
    pub fn unless_empty(text: &str) -> Option<Self> {
        Some(Self::new(text)).filter(|label| !label.0.is_empty())
    }

    /// One of keymaze's own words, which needs no cleaning and no allocation.
    pub(crate) const fn builtin(word: &'static str) -> Self {
        Self(SmolStr::new_static(word))
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// Whole lines that begin with `;`. They are about a level and no part of it, so levels that differ
/// only in these are equal.
#[derive(Debug, Clone, Eq, Default)]
struct Comments(Vec<Label>);

impl PartialEq for Comments {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A level's name, its origin, and the user's own fields and comments.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
#[non_exhaustive]
pub struct Labels {
    /// What people call the level.
    pub name: Option<Label>,
    /// Its position in its seed's sequence.
    pub index: Option<u64>,
    /// The algorithm that placed its walls.
    pub algorithm: Option<Label>,
    /// The user's own fields, as name and value, in the order read.
    pub(crate) fields: Vec<(Label, Label)>,
    /// The braid that a maze drew, in thousandths. Only a run knows it, as no file holds it.
    pub(crate) braid: Option<u16>,
    comments: Comments,
}

impl Labels {
    /// What a comment is called in a format that has only fields.
    pub const COMMENT: &str = ";";

    /// The place among the fields of the first one called `name` whose value `fits`.
    pub(crate) fn find_field(&self, name: &str, fits: impl Fn(&str) -> bool) -> Option<usize> {
        self.fields().position(|(field, value)| field == name && fits(value))
    }

    /// Sets a field whose name authors use too. It takes the place of one that `is_ours`, and goes
    /// before any other of its name.
    pub fn share_field(
        &mut self,
        name: &'static str,
        value: Label,
        is_ours: impl Fn(&str) -> bool,
    ) {
        match self.find_field(name, is_ours) {
            Some(place) => self.fields[place].1 = value,
            None => {
                let place = self.find_field(name, |_| true).unwrap_or(self.fields.len());
                self.fields.insert(place, (Label::builtin(name), value));
            }
        }
    }

    /// Sets a field that keymaze itself gives, such as `split`, where it stands or else last.
    pub(crate) fn set_field(&mut self, name: &'static str, value: Label) {
        self.share_field(name, value, |_| true);
    }

    /// The value of the first field called `name`.
    pub fn field(&self, name: &str) -> Option<&str> {
        self.fields().find(|&(field, _)| field == name).map(|(_, value)| value)
    }

    /// Whether a search made the level for a balanced set.
    pub fn is_searched(&self) -> bool {
        self.field("searched") == Some("true")
    }

    /// Sets the field `split`: the part of a data set that the level is in.
    pub fn set_part(&mut self, part: Label) {
        self.set_field("split", part);
    }

    /// Sets the field `searched`, as a balanced set does for the levels that a search made.
    pub fn mark_searched(&mut self) {
        self.set_field("searched", Label::builtin("true"));
    }

    /// The user's own fields, as name and value.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &str)> {
        self.fields.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The user's comments, each a line that begins with `;`.
    pub fn comments(&self) -> impl Iterator<Item = &str> {
        self.comments.0.iter().map(Label::as_str)
    }

    /// The fields, and then each comment as a field called [`COMMENT`](Self::COMMENT).
    pub fn fields_and_comments(&self) -> impl Iterator<Item = (&str, &str)> {
        self.fields().chain(self.comments().map(|line| (Self::COMMENT, line)))
    }

    pub(super) fn clear_comments(&mut self) {
        self.comments.0.clear();
    }

    /// Adds a comment, with or without its `;`.
    pub fn add_comment(&mut self, line: &str) {
        let text = line.trim().strip_prefix(';').unwrap_or(line);
        // With nothing after the mark but tiles, it could pass for a row with a typo.
        let gap = if text.starts_with([' ', ';']) { "" } else { " " };
        self.comments.0.push(Label::new(&format!(";{gap}{text}")));
    }
}
