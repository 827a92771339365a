//! Putting another level in the place of one, among the comments and titles of a text.

use std::ops::Range;

use engine::level::text::{Field, normalized, split_field};
use engine::level::{Draft, Label};

use super::legend::Legend;
use super::line::Kind;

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

/// A level as keymaze draws it `before` and `after` an edit, and its new name.
pub(crate) struct Amendment<'a> {
    pub before: &'a str,
    pub after: &'a str,
    pub name: Option<&'a Label>,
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

    /// The rows of its grid, as they were typed but for their indent.
    pub fn rows(&self) -> impl Iterator<Item = &'a str> {
        let indent = self.indent();
        self.typed_rows().map(move |row| row.strip_prefix(indent).unwrap_or(row))
    }

    /// The text with these `rows` in the places of the old ones, and the fields of the `edit`.
    pub fn retouched(&self, edit: &Amendment, mut rows: impl Iterator<Item = String>) -> String {
        let indent = self.indent();
        let line = |&line: &&str| {
            let row = if self.is_comment(line) { None } else { rows.next() };
            let indent = if line.starts_with(indent) { indent } else { "" };
            row.map_or_else(|| line.to_owned(), |row| format!("{indent}{row}"))
        };
        let grid = self.lines[self.grid.clone()].iter().map(line).collect();
        self.with(self.header_with(edit, false), grid)
    }

    /// The text with the level as the `edit` draws it. Comments among the old rows go above the new.
    pub fn redrawn(&self, edit: &Amendment) -> String {
        let indent = self.indent();
        let comments = self.lines[self.grid.clone()].iter().filter(|line| self.is_comment(line));
        let rows = edit.after.lines().filter(|line| split_field(line).is_none());
        let grid =
            comments.map(|&line| line.to_owned()).chain(rows.map(|row| format!("{indent}{row}")));
        self.with(self.header_with(edit, true), grid.collect())
    }

    fn with(&self, header: Vec<String>, grid: Vec<String>) -> String {
        let mut lines = self.lines[..self.header.start].to_vec();
        lines.extend(header.iter().chain(&grid).map(String::as_str));
        lines.extend(&self.lines[self.grid.end..]);
        lines.join("\n")
    }

    /// The lines above the grid, where each field that has changed stands in its forerunner's place.
    fn header_with(&self, edit: &Amendment, is_redrawn: bool) -> Vec<String> {
        let key = |line: &str| {
            split_field(line).map(|(name, value)| (normalized(name), Field::of_line(name, value)))
        };
        let known_in = |line: &str| key(line)?.1;
        let mut fresh = Vec::from_iter(edit.after.lines().filter(|line| key(line).is_some()));
        let (title, indent) = (self.title(), self.indent());
        if title.is_some() {
            fresh.retain(|line| known_in(line) != Some(Field::Name));
        }
        let mut header = Vec::new();
        for place in self.header.clone() {
            let line = self.lines[place];
            if let Some((_, old_name)) = title.filter(|&(title, _)| title == place) {
                header.extend(edit.name.map(|name| line.replacen(old_name, name.as_str(), 1)));
                continue;
            }
            let Some((field, value)) = split_field(line).filter(|_| self.is_read(line)) else {
                header.push(line.to_owned());
                continue;
            };
            let (known, is_namesake) =
                (Field::of_line(field, value), |other: &&str| key(other) == key(line));
            // Only these are wrapped. Any other name that comes twice is two fields.
            let is_wrapped = matches!(known, Some(Field::Costs | Field::Route));
            let namesakes = fresh.extract_if(.., |new| is_namesake(new));
            let new = Vec::from_iter(namesakes.take(if is_wrapped { usize::MAX } else { 1 }));
            let stays = match known {
                Some(Field::Steps | Field::Difficulty | Field::Route) => false,
                Some(Field::Costs) if is_redrawn => false,
                _ => edit
                    .before
                    .lines()
                    .filter(is_namesake)
                    .eq(edit.after.lines().filter(is_namesake)),
            };
            if stays
                || matches!(new[..], [new] if split_field(new).is_some_and(|(_, new)| new == value))
            {
                header.push(line.into());
            } else {
                header.extend(new.iter().map(|new| format!("{indent}{new}")));
            }
        }
        // A figure that the file did not record is not added.
        fresh.retain(|line| {
            !matches!(known_in(line), Some(Field::Steps | Field::Difficulty | Field::Route))
        });
        header.extend(fresh.iter().map(|new| format!("{indent}{new}")));
        header
    }

    fn typed_rows(&self) -> impl Iterator<Item = &'a str> {
        self.lines[self.grid.clone()].iter().copied().filter(|line| !self.is_comment(line))
    }

    /// The line that gave the level its name without being a field, and that name.
    fn title(&self) -> Option<(usize, &'a str)> {
        let name = self.old.labels.name.as_ref()?.as_str();
        let is_name =
            |line: &&str| split_field(line).is_some_and(|(field, _)| normalized(field) == "name");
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
            |field| self.old.labels.field(field).is_some() || Field::named(field).is_some();
        Kind::of(line, self.legend) == Kind::Field
            && split_field(line).is_some_and(|(name, _)| is_its(name))
    }

    fn is_comment(&self, line: &str) -> bool {
        Kind::of(line, self.legend) == Kind::Comment
    }

    fn indent(&self) -> &'a str {
        let indents = self.typed_rows().map(|row| &row[..row.len() - row.trim_start().len()]);
        indents.min_by_key(|indent| indent.len()).unwrap_or_default()
    }
}
