//! Putting another level in the place of one, among the comments and titles of a text.

use std::ops::Range;

use super::field_names::{Known, split, squashed};
use super::legend::Legend;
use super::line::Kind;
use crate::level::{Draft, Label};

/// A text, with one of its levels picked out.
pub(crate) struct Passage<'a> {
    lines: Vec<&'a str>,
    legend: &'a Legend,
    /// The level as it was read.
    old: &'a Draft,
    /// The lines since the grid before, and those of its own.
    header: Range<usize>,
    grid: Range<usize>,
}

impl<'a> Passage<'a> {
    /// `old` is the level whose grid begins on `first_row`, counted from 1.
    pub fn find(text: &'a str, first_row: u64, old: &'a Draft, legend: &'a Legend) -> Option<Self> {
        let lines = Vec::from_iter(text.split('\n'));
        let top = (first_row as usize).checked_sub(1)?;
        let kind = |place: usize| Kind::of(lines[place], legend);
        let mut rows = (top..lines.len()).filter(|&place| kind(place) != Kind::Comment);
        let bottom = rows.nth(usize::from(old.size().height()) - 1)?;
        let first = (0..top).rfind(|&place| kind(place).is_row()).map_or(0, |row| row + 1);
        Some(Self { lines, legend, old, header: first..top, grid: top..bottom + 1 })
    }

    /// The rows of its grid, as they were typed.
    pub fn rows(&self) -> impl Iterator<Item = &'a str> {
        self.lines[self.grid.clone()].iter().copied().filter(|line| !self.is_comment(line))
    }

    /// The text with the level that is `drawn` in its place. Comments among the old rows go above
    /// the new ones.
    pub fn replaced(&self, drawn: &str, name: Option<&Label>) -> String {
        let (fields, rows): (Vec<_>, Vec<_>) =
            drawn.lines().partition(|line| split(line).is_some());
        let indent = self.indent();
        let mut lines =
            Vec::from_iter(self.lines[..self.header.start].iter().map(|&l| l.to_owned()));
        lines.extend(self.header_with(fields, name));
        let comments = self.lines[self.grid.clone()].iter().filter(|line| self.is_comment(line));
        lines.extend(comments.map(|&line| line.to_owned()));
        lines.extend(rows.iter().map(|row| format!("{indent}{row}")));
        lines.extend(self.lines[self.grid.end..].iter().map(|&line| line.to_owned()));
        lines.join("\n")
    }

    /// The lines above the grid, where each of the `fresh` fields stands in its forerunner's place.
    fn header_with(&self, mut fresh: Vec<&str>, name: Option<&Label>) -> Vec<String> {
        let key = |line: &str| split(line).map(|(name, _)| squashed(name));
        let (title, indent) = (self.title(), self.indent());
        if title.is_some() {
            fresh.retain(|line| key(line).as_deref() != Some("name"));
        }
        let mut header = Vec::new();
        for place in self.header.clone() {
            let line = self.lines[place];
            if let Some((_, old_name)) = title.filter(|&(title, _)| title == place) {
                header.extend(name.map(|name| line.replacen(old_name, name.as_str(), 1)));
                continue;
            }
            let Some((field, value)) = split(line).filter(|_| self.is_read(line)) else {
                header.push(line.to_owned());
                continue;
            };
            // Only these are wrapped. Any other name that comes twice is two fields.
            let is_wrapped = matches!(Known::named(field), Some(Known::Costs | Known::Route));
            let namesakes = fresh.extract_if(.., |new| key(new) == key(line));
            match Vec::from_iter(namesakes.take(if is_wrapped { usize::MAX } else { 1 }))[..] {
                [new] if split(new).is_some_and(|(_, new)| new == value) => {
                    header.push(line.into())
                }
                ref new => header.extend(new.iter().map(|new| format!("{indent}{new}"))),
            }
        }
        header.extend(fresh.iter().map(|new| format!("{indent}{new}")));
        header
    }

    /// The line that gave the level its name without being a field, and that name.
    fn title(&self) -> Option<(usize, &'a str)> {
        let name = self.old.labels.name.as_ref()?.as_str();
        let is_name = |line: &&str| split(line).is_some_and(|(field, _)| squashed(field) == "name");
        if self.lines[self.header.clone()].iter().any(is_name) {
            return None;
        }
        let holds_it =
            |line: &str| line.contains(name) && !self.is_comment(line) && !self.is_read(line);
        Some((self.header.clone().rfind(|&place| holds_it(self.lines[place]))?, name))
    }

    /// Whether `line` is one of the old level's fields.
    fn is_read(&self, line: &str) -> bool {
        let is_its =
            |field| self.old.labels.field(field).is_some() || Known::named(field).is_some();
        Kind::of(line, self.legend) == Kind::Field
            && split(line).is_some_and(|(name, _)| is_its(name))
    }

    fn is_comment(&self, line: &str) -> bool {
        Kind::of(line, self.legend) == Kind::Comment
    }

    fn indent(&self) -> &'a str {
        let indents = self.rows().map(|row| &row[..row.len() - row.trim_start().len()]);
        indents.min_by_key(|indent| indent.len()).unwrap_or_default()
    }
}
