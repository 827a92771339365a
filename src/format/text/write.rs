//! Writing level text in any alphabet, and replacing one level among the comments and titles of a file.

use std::ops::Range;

use engine::grid::Pos;
use engine::level::text::{Field, Rating, normalized, split_field};
use engine::level::{Draft, Label, Level, text};

use super::line::{Kind, Syntax};
use super::pieces::would_be_row;
use super::read::Reader;
use super::thin;
use crate::format::export::{Draw, Losses, symbol_at};
use crate::format::revision::{Edit, Revised, SymbolChoice, unsupported_layout};
use crate::format::spacing::Spacing;
use crate::format::{ExportError, Legend};

pub(crate) fn revise(edit: &Edit) -> Revised {
    revise_with(&Drawing(edit.options.legend.clone()), patch, edit)
}

pub(crate) fn revise_thin(edit: &Edit) -> Revised {
    revise_with(&thin::ThinDrawing, thin::patch, edit)
}

/// Changes the squares that differ in the typed rows of a grid, which come without their indent.
type Patch = fn(&mut [Vec<char>], SymbolChoice, &Edit) -> Option<()>;

fn patch(rows: &mut [Vec<char>], choice: SymbolChoice, edit: &Edit) -> Option<()> {
    let width = usize::from(edit.old.size().width());
    // Spaces lie between the squares, unless there are too few squares without them.
    let columns = |row: &Vec<char>| {
        let marked = Vec::from_iter((0..row.len()).filter(|&at| !row[at].is_whitespace()));
        if marked.len() == width { marked } else { (0..width).collect() }
    };
    let columns = Vec::from_iter(rows.iter().map(columns));
    let place = |pos: Pos| (usize::from(pos.y), columns[usize::from(pos.y)][usize::from(pos.x)]);
    let mut usual = edit.usual(choice, |pos| rows[place(pos).0].get(place(pos).1).copied());
    for pos in edit.changed()? {
        let plain = || {
            let fits = |symbol: &str| symbol.chars().count() == 1;
            symbol_at(edit.new, pos, &edit.options.legend, fits).ok()?.0.chars().next()
        };
        let (y, column) = place(pos);
        rows[y].resize(rows[y].len().max(column + 1), ' ');
        rows[y][column] = usual.remove(&pos).or_else(plain)?;
    }
    Some(())
}

/// Puts the new level among the lines of the file: in place if it can, or else as `drawing` draws it.
fn revise_with(drawing: &impl Draw, patch: Patch, edit: &Edit) -> Revised {
    let typed_level = LevelText::find(edit.text, edit.begins.line, edit.old, &edit.options.legend);
    let typed_level = typed_level.ok_or_else(unsupported_layout)?;
    let drawn = |level: &Level, rating| {
        // The comments stay where they stand in the file.
        let bytes = drawing.draw(&level.without_comments(), rating, &mut Losses::default())?;
        Ok::<_, ExportError>(String::from_utf8_lossy(&bytes).into_owned())
    };
    let new = drawn(edit.new, edit.rating.filter(|_| edit.was_rated))?;
    let again = edit.old_level().and_then(|level| drawn(&level, None).ok());
    let again = again.unwrap_or_else(|| {
        let mut header = Vec::new();
        text::write_header(&mut header, edit.old, None, |pos| {
            edit.old.symbol(pos).is_ascii_digit()
        });
        String::from_utf8_lossy(&header).into_owned() + &Vec::from_iter(edit.old.rows()).join("\n")
    });
    let versions = Versions { before: &again, after: &new, name: edit.new.labels().name.as_ref() };

    let in_place = |choice| {
        let mut rows = Vec::from_iter(typed_level.rows().map(|row| Vec::from_iter(row.chars())));
        patch(&mut rows, choice, edit)?;
        Some(typed_level.patched(&versions, rows.into_iter().map(String::from_iter)))
    };
    if let Some(revision) = edit.in_place(in_place) {
        return Ok(revision);
    }
    let typed = Vec::from_iter(typed_level.rows());
    let is_plain = typed.iter().rev().zip(again.lines().rev()).all(|(a, b)| a.trim() == b.trim());
    let loss = "the grid is written plainly, without the spacing, route or other symbols that it was \
                typed with";
    Ok((edit.finish)(&typed_level.redrawn(&versions))?.losing_if(!is_plain, loss))
}

pub(crate) struct Drawing(pub Legend);

impl Draw for Drawing {
    const HOLDER: &str = "level text";
    const BETWEEN: Option<&str> = Some("\n");

    fn draw(
        &self,
        level: &Level,
        rating: Option<Rating>,
        _: &mut Losses,
    ) -> Result<Vec<u8>, ExportError> {
        let (legend, size, mut out) = (&self.0, level.size(), Vec::new());
        if legend.is_standard() {
            text::write(&mut out, level, rating);
            return Ok(out);
        }
        let symbol = |pos| symbol_at(level, pos, legend, |symbol| symbol.chars().count() == 1);
        let symbols: Vec<_> = size.positions().map(symbol).collect::<Result<_, _>>()?;
        text::write_header(&mut out, &level.to_draft(), rating, |pos| symbols[size.index(pos)].1);
        for row in symbols.chunks(size.width().into()) {
            out.extend(row.iter().flat_map(|(symbol, _)| symbol.bytes()).chain([b'\n']));
        }
        // With a space for a symbol, a row can vanish or pass for a margin.
        let syntax =
            Syntax { legend: legend.clone(), spacing: Spacing::SINGLE, ..Syntax::default() };
        if !Reader::new(&out[..], syntax).only().is_ok_and(|read| read.draft == level.to_draft()) {
            return Err(ExportError::Unfit(
                "in this legend the level would not read back the same; use symbols that are \
                 visible and spell no words"
                    .into(),
            ));
        }
        Ok(out)
    }
}

/// A text, with one of its levels picked out.
struct LevelText<'a> {
    lines: Vec<&'a str>,
    legend: &'a Legend,
    /// The level as it was read.
    old: &'a Draft,
    /// The lines since the grid before, and those of its own.
    header: Range<usize>,
    grid: Range<usize>,
}

/// A level as keymaze draws it `before` and `after` an edit, and its new name.
struct Versions<'a> {
    pub before: &'a str,
    pub after: &'a str,
    pub name: Option<&'a Label>,
}

impl<'a> LevelText<'a> {
    /// `old` is the level whose grid begins on `first_row`, counted from 1.
    pub fn find(text: &'a str, first_row: u64, old: &'a Draft, legend: &'a Legend) -> Option<Self> {
        let lines = Vec::from_iter(text.split('\n'));
        let top = (first_row as usize).checked_sub(1)?;
        let kind = |place: usize| Kind::of(lines[place], legend);
        let mut rows = (top..lines.len()).filter(|&place| kind(place) != Kind::Comment);
        let bottom = rows.nth(usize::from(old.size().height()) - 1)?;
        // The level before may have declared mechanics of its own.
        let is_row = |&place: &usize| kind(place).is_row() || would_be_row(lines[place]);
        let first = (0..top).rfind(is_row).map_or(0, |row| row + 1);
        Some(Self { lines, legend, old, header: first..top, grid: top..bottom + 1 })
    }

    /// The rows of its grid, as they were typed but for their indent.
    pub fn rows(&self) -> impl Iterator<Item = &'a str> {
        let indent = self.indent();
        self.typed_rows().map(move |row| row.strip_prefix(indent).unwrap_or(row))
    }

    /// The text with these `rows` in the places of the old ones, and the new version's fields.
    pub fn patched(&self, versions: &Versions, mut rows: impl Iterator<Item = String>) -> String {
        let indent = self.indent();
        let line = |&line: &&str| {
            let row = if self.is_comment(line) { None } else { rows.next() };
            let indent = if line.starts_with(indent) { indent } else { "" };
            row.map_or_else(|| line.to_owned(), |row| format!("{indent}{row}"))
        };
        let grid = self.lines[self.grid.clone()].iter().map(line).collect();
        self.with(self.header_with(versions, false), grid)
    }

    /// The text with the level as the new version draws it. Comments among the old rows go above the new.
    pub fn redrawn(&self, versions: &Versions) -> String {
        let indent = self.indent();
        let comments = self.lines[self.grid.clone()].iter().filter(|line| self.is_comment(line));
        let rows = versions.after.lines().filter(|line| split_field(line).is_none());
        let grid =
            comments.map(|&line| line.to_owned()).chain(rows.map(|row| format!("{indent}{row}")));
        self.with(self.header_with(versions, true), grid.collect())
    }

    fn with(&self, header: Vec<String>, grid: Vec<String>) -> String {
        let mut lines = self.lines[..self.header.start].to_vec();
        lines.extend(header.iter().chain(&grid).map(String::as_str));
        lines.extend(&self.lines[self.grid.end..]);
        lines.join("\n")
    }

    /// The lines above the grid, where each field that has changed stands in the old one's place.
    fn header_with(&self, versions: &Versions, is_redrawn: bool) -> Vec<String> {
        let key = |line: &str| {
            split_field(line).map(|(name, value)| (normalized(name), Field::of_line(name, value)))
        };
        let known_in = |line: &str| key(line)?.1;
        let mut fresh = Vec::from_iter(versions.after.lines().filter(|line| key(line).is_some()));
        let (title, indent) = (self.title(), self.indent());
        if title.is_some() {
            fresh.retain(|line| known_in(line) != Some(Field::Name));
        }
        let mut header = Vec::new();
        for place in self.header.clone() {
            let line = self.lines[place];
            if let Some((_, old_name)) = title.filter(|&(title, _)| title == place) {
                header.extend(versions.name.map(|name| line.replacen(old_name, name.as_str(), 1)));
                continue;
            }
            let Some((field, value)) = split_field(line).filter(|_| self.is_read(line)) else {
                header.push(line.to_owned());
                continue;
            };
            let known = Field::of_line(field, value);
            let is_namesake = |other: &&str| key(other) == key(line);
            // Only these are wrapped. Any other name that comes twice is two fields.
            let is_wrapped = matches!(known, Some(Field::Costs | Field::Route));
            let namesakes = fresh.extract_if(.., |new| is_namesake(new));
            let new = Vec::from_iter(namesakes.take(if is_wrapped { usize::MAX } else { 1 }));
            let stays = match known {
                Some(Field::Steps | Field::Difficulty | Field::Route) => false,
                Some(Field::Costs) if is_redrawn => false,
                _ => versions
                    .before
                    .lines()
                    .filter(is_namesake)
                    .eq(versions.after.lines().filter(is_namesake)),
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
