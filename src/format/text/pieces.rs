//! Where the letters of mechanics could be taken for something else: a title, or a Markdown fence.

use engine::level::text::{Field, split_field};
use engine::level::{Mechanic, Mechanics, Tile};

use super::header::{has_word, is_capitalised, known_field};
use super::line::{Kind, Line};
use crate::format::declaring::{FieldForm, lettered_in};
use crate::format::legend::FULL;
use crate::format::{Legend, ParseError, Place, RawLevel, say};
use crate::words::quoted;

/// Whether `text` would be a row if every mechanic were declared, and holds no word such as `Lava`.
pub(super) fn would_be_row(text: &str) -> bool {
    let is_word = |letters: &str| {
        let has_one_case =
            !letters.contains(char::is_lowercase) || !letters.contains(char::is_uppercase);
        has_word(letters) && (has_one_case || is_capitalised(letters))
    };
    text.chars().all(|c| c.is_whitespace() || FULL.char(c).is_some())
        && !lettered_in(text).is_empty()
        && !text.split(|c: char| !c.is_alphabetic()).any(is_word)
}

/// Whether `text` is a word such as `Lava`, which only the letters of mechanics make a row.
pub(super) fn spells_title(text: &str) -> bool {
    is_capitalised(text) && has_word(text) && !lettered_in(text).is_empty()
}

/// The error of a field `mechanics` among `lines` that names something unknown. Until its letters
/// are missed, it passes for the author's own remark.
pub(super) fn mistyped_declaration(lines: &[Line]) -> Option<ParseError> {
    let mut fields = lines.iter().filter(|line| known_field(line) == Some(Field::Mechanics));
    fields.find_map(|line| {
        let (_, names) = split_field(line.text)?;
        Some(line.place_of(names).error(names.parse::<Mechanics>().err()?))
    })
}

/// The Markdown fences of tildes in a text, which look like rows of ice.
#[derive(Default)]
pub(super) struct TildeFences {
    /// How many tildes opened the block that the last line is in.
    open: Option<usize>,
    /// The line and the width of the last two that were tildes alone.
    bare: [Option<(u64, usize)>; 2],
}

impl TildeFences {
    /// The kind of a `line` that begins with three tildes, and stands below `last`.
    pub fn kind_of(&mut self, line: Line, last: Option<Line>) -> Kind {
        let text = line.text.trim();
        let tildes = text.len() - text.trim_start_matches('~').len();
        let is_bare = tildes == text.len();
        let last = last.filter(|last| last.width() == line.width());
        let is_undeclared = |last: Line| last.kind == Kind::Other && would_be_row(last.text);
        match line.kind {
            // With undeclared pieces above it, one message should cover the whole grid.
            Kind::Gap if is_bare && last.is_some_and(is_undeclared) => return Kind::Other,
            Kind::Gap => {}
            _ if is_bare && self.open == Some(tildes) => {}
            kind => return kind,
        }
        self.open = if self.open.is_some() { None } else { Some(tildes) };
        if is_bare {
            self.bare = [self.bare[1], Some((line.number, tildes))];
        }
        Kind::Gap
    }

    /// Whether none of them bears on the lines to come.
    pub fn is_at_rest(&self, line: u64) -> bool {
        self.open.is_none() && self.bare[1].is_none_or(|(number, _)| number < line)
    }

    /// Says so if one of them touches the `rows` of `raw`, and is as wide.
    pub fn warn(&self, rows: &[Line], legend: &Legend, raw: &mut RawLevel) {
        let (first, last) = (&rows[0], &rows[rows.len() - 1]);
        let could_be_row = |&(number, width): &(u64, usize)| {
            width == first.width() && (number + 1 == first.number || number == last.number + 1)
        };
        let Some((number, _)) = self.bare.into_iter().flatten().find(could_be_row) else { return };
        let message = say(format!("the tildes on line {number} are read as a Markdown fence; "))
            + "if they are ice, "
            + FieldForm::Line.offer(legend.mechanics().with(Mechanic::Ice));
        if raw.holds(Tile::Start) && raw.holds(Tile::Door) {
            raw.warnings.push(Place::new(number, 1).error(message));
        } else {
            raw.notes.push(message);
        }
    }
}

impl RawLevel {
    /// Warns of a row that could be a title, and of a title among the lines that touch the grid
    /// from `above` that could be a row.
    pub(super) fn warn_of_titles(&mut self, above: &[Line], first_row: &Line, legend: &Legend) {
        if self.draft.labels.name.is_none()
            && !legend.mechanics().is_empty()
            && spells_title(first_row.text)
        {
            let row = quoted(first_row.text.trim());
            let message =
                format!("{row} is read as a row; if it is a title, write `name:` before it");
            self.warnings.push(first_row.place().error(message));
        }
        for line in above.iter().filter(|line| line.kind == Kind::Other) {
            if line.width() == first_row.width() && would_be_row(line.text) {
                let title = quoted(line.text.trim());
                let needed = legend.mechanics().union(lettered_in(line.text));
                let message = say(format!("{title} is read as a title; if it is a row, "))
                    + FieldForm::Line.offer(needed);
                self.warnings.push(line.place().error(message));
            }
        }
    }
}
