//! The titles, fields and comments around a grid, where taking one for a row would change the level.

use engine::level::text::{Field, split_field};
use engine::level::{Label, Tile};

use super::line::{Kind, Line};
use super::pieces::{spells_title, would_be_row};
use crate::format::legend::is_lower_case_alias;
use crate::format::raw_level::refuse_mistyped_field;
use crate::format::{Legend, ParseError, RawLevel};
use crate::words::quoted;

/// The line without the marks of a Markdown heading or a numbered list.
fn bare(line: &str) -> &str {
    let line = line.trim();
    let heading = line.trim_start_matches('#').strip_prefix(' ');
    let item = line.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(". ");
    heading.or(item).unwrap_or(line).trim_start()
}

/// `-----` or `=====`.
fn is_rule(line: &Line) -> bool {
    line.kind == Kind::Other
        && line.width() >= 3
        && line.text.trim().chars().all(|c| "-=_".contains(c))
}

/// Whether three different letters stand together in `text`.
pub(super) fn has_word(text: &str) -> bool {
    let varied = |word: &str| {
        let letters: Vec<char> = word.chars().collect();
        letters.windows(3).any(|w| w[0] != w[1] && w[1] != w[2] && w[0] != w[2])
    };
    text.split(|c: char| !c.is_alphabetic()).any(varied)
}

/// Distinguishes rows from the other lines, by an alphabet.
#[derive(Clone, Copy)]
pub(super) struct RowFinder<'a>(pub &'a Legend);

impl RowFinder<'_> {
    /// Where the grid begins among lines that stand together, if there is one.
    pub fn grid_start(self, block: &[Line]) -> Result<Option<usize>, ParseError> {
        let Some(first) = block.iter().position(|line| line.kind.is_row()) else {
            return Ok(self.broken_grid_start(block));
        };
        let (line, below) = (&block[first], &block[first + 1..]);
        let is_name = |line: &Line| known_field(line) == Some(Field::Name);
        let Some(next) = below.iter().position(|line| line.kind.is_row()) else {
            let has_company = block.len() > 1 && !self.is_word(line)
                || block[..first].iter().any(|line| line.kind == Kind::Field);
            return Ok(if !has_company && self.is_lone_title(line) { None } else { Some(first) });
        };
        // Below its declaration, `Lava` is a row as keymaze writes one.
        let is_declaration = |line: &Line| known_field(line) == Some(Field::Mechanics);
        let is_word = self.is_word(line)
            || !self.0.mechanics().is_empty()
                && spells_title(line.text)
                && !block[..first].iter().any(is_declaration);
        if !is_word || block[..first].iter().any(is_name) {
            return Ok(Some(first));
        }
        if line.width() != below[next].width() || below[0].kind == Kind::Field {
            return Ok(Some(first + 1 + next));
        }
        let holds = |tile| below.iter().any(|row| row.kind.is_row() && self.holds(row, tile));
        if holds(Tile::Start) && holds(Tile::Door) {
            return Err(either(line));
        }
        Ok(Some(first))
    }

    /// Where a grid begins in which every row has a mistake, or is in another alphabet.
    fn broken_grid_start(self, block: &[Line]) -> Option<usize> {
        let is_drawing = |line: &Line| {
            let is_prose = has_word(line.text) && line.text.trim().contains(' ');
            line.kind == Kind::Other && !is_rule(line) && !is_prose
        };
        (0..block.len()).find(|&at| {
            let line = &block[at];
            let is_twin = |next: &Line| is_drawing(next) && next.width() == line.width();
            let [start, door] = [Tile::Start, Tile::Door].map(|tile| self.holds(line, tile));
            let is_terse = line.width() > 2
                && !line.text.trim().contains(' ')
                && !line.text.contains(is_lower_case_alias);
            let is_level = start && door || (start || door) && is_terse;
            let is_last_field = at + 1 == block.len() && known_field(line).is_none();
            match line.kind {
                Kind::Other if self.is_mostly_marks(line.text) => true,
                Kind::Other if start && door && would_be_row(line.text) => true,
                Kind::Other if is_drawing(line) && block.get(at + 1).is_some_and(is_twin) => true,
                Kind::Field if !is_last_field || line.text.contains(": ") => false,
                Kind::Comment if line.text.trim().contains(' ') => false,
                _ => is_level && self.strays(line.text) == 1 && !is_capitalised(line.text),
            }
        })
    }

    /// Checks the lines `above` a grid whose first row is `row`.
    /// Those from `attached` on have no blank line between them and the grid.
    pub fn refuse_lost_rows(
        self,
        above: &[Line],
        attached: usize,
        row: &Line,
    ) -> Result<(), ParseError> {
        for (at, line) in above.iter().enumerate() {
            if line.kind.is_row() && !self.is_word(line) && line.width() == row.width() {
                return Err(either(line));
            }
            if at >= attached {
                self.refuse_mistyped_row(line, row)?;
            }
        }
        Ok(())
    }

    /// Fails if `line`, which touches the grid of `row`, may be a row with a typo in it.
    pub fn refuse_mistyped_row(self, line: &Line, row: &Line) -> Result<(), ParseError> {
        if line.kind.is_row() || known_field(line).is_some() {
            return Ok(());
        }
        let text = line.text.trim();
        let spaced = row.text.trim().contains(char::is_whitespace);
        let is_stray = |c: char| self.0.char(c).is_none() && !(spaced && c.is_whitespace());
        let strays = text.chars().filter(|&c| is_stray(c)).count();
        let (width, off_by) = (line.width(), line.width().abs_diff(row.width()));
        let marks = self.marks(bare(text));
        let (may_be_row, otherwise) = match line.kind {
            Kind::Comment => {
                (strays == 1 && off_by <= 1 && width > 1, "a comment, add a word to it")
            }
            Kind::Field => (strays == 1 && off_by <= 1, "a field, put a space after the colon"),
            _ if is_rule(line) => (off_by == 0, "an underline, remove it"),
            _ => (
                self.is_mostly_marks(text)
                    || off_by == 0 && (strays <= 1.max(width / 4) || marks > 1 || !has_word(text))
                    || off_by == 1
                        && strays == 1
                        && (marks > 0 || !text.contains(is_lower_case_alias)),
                "a title, write `name:` before it",
            ),
        };
        let is_spaced_field = line.kind == Kind::Field && text.contains(": ") && marks == 0;
        let stray = text.matches(is_stray).next().filter(|_| may_be_row && !is_spaced_field);
        let Some(stray) = stray else { return Ok(()) };
        let message = self.0.unknown(stray) + " (if this line is " + otherwise + ")";
        Err(line.place_of(stray).error(message))
    }

    /// Whether a line of tiles spells a word that keymaze would never write as a row: `Keep`.
    fn is_word(self, line: &Line) -> bool {
        let text = bare(line.text);
        let is_alias = |c: char| {
            is_lower_case_alias(c) && self.0.char(c) == self.0.char(c.to_ascii_uppercase())
        };
        text.chars().all(|c| c.is_alphanumeric() || c == ' ')
            && text.split(' ').any(|word| word.len() > 1 && word.contains(is_alias))
    }

    /// Whether a line of tiles that stands alone is a title rather than a level of one row.
    fn is_lone_title(self, line: &Line) -> bool {
        let [start, door] = [Tile::Start, Tile::Door].map(|tile| self.holds(line, tile));
        if self.is_word(line) {
            return !(start && door) || is_capitalised(line.text);
        }
        !start && !door && bare(line.text).chars().all(|c| c.is_alphanumeric() || c == ' ')
    }

    pub fn holds(self, line: &Line, tile: Tile) -> bool {
        line.text.chars().any(|c| self.0.char(c).is_some_and(|square| square.tile == tile))
    }

    /// How many characters are neither tiles nor white space.
    fn strays(self, text: &str) -> usize {
        text.chars().filter(|&c| !c.is_whitespace() && self.0.char(c).is_none()).count()
    }

    /// How many characters are tiles that words have little use for, such as `#` and `.`.
    fn marks(self, text: &str) -> usize {
        let is_mark = |c: char| c == '…' || !c.is_alphanumeric() && self.0.char(c).is_some();
        text.chars().filter(|&c| c != ' ' && is_mark(c)).count()
    }

    fn is_mostly_marks(self, text: &str) -> bool {
        let text = bare(text);
        2 * self.marks(text) >= text.chars().filter(|c| !c.is_whitespace()).count()
    }
}

/// Names the level after the first title `above` its grid, unless it has a name. Other prose is
/// kept as comments.
pub(super) fn read_title(above: &[Line], raw: &mut RawLevel) -> Result<(), ParseError> {
    let is_title = |line: &&Line| !matches!(line.kind, Kind::Field | Kind::Comment);
    for line in above.iter().filter(is_title).filter(|line| !is_rule(line)) {
        refuse_mistyped_field(line.text, line.place())?;
        let name = &mut raw.draft.labels.name;
        if name.is_none() {
            let text = line.text.trim();
            let heading = text.trim_start_matches('#').strip_prefix(' ');
            let title = heading.unwrap_or(text).trim_matches(['*', '=', ' ']);
            *name = Label::unless_empty(title.trim_end_matches(':'));
        } else {
            raw.draft.labels.add_comment(line.text.trim());
        }
    }
    Ok(())
}

pub(super) fn is_capitalised(text: &str) -> bool {
    let mut letters = bare(text).chars();
    letters.next().is_some_and(char::is_uppercase)
        && letters.all(|c| c.is_lowercase() || c == ' ' || c.is_ascii_digit())
}

pub(super) fn known_field(line: &Line) -> Option<Field> {
    if line.kind != Kind::Field {
        return None;
    }
    let (name, _) = split_field(line.text)?;
    Field::named(name)
}

pub(super) fn ignored_line(line: &Line) -> ParseError {
    let text = quoted(line.text.trim());
    line.place().error(format!("{text} is ignored; begin it with `;` to make it a comment"))
}

fn either(line: &Line) -> ParseError {
    line.place().error(format!(
        "{} could be a title or a row; for a title write `name:` before it, and for a row join it \
         to the grid and put a `name:` line above it",
        quoted(line.text.trim())
    ))
}

impl RawLevel {
    /// Keeps the comments among `lines`, but for the remarks that solving puts above a level.
    pub(super) fn read_comments(&mut self, lines: &[Line]) {
        let comments = lines.iter().filter(|line| line.kind == Kind::Comment);
        for line in comments.filter(|line| !is_remark(line.text)) {
            self.draft.labels.add_comment(line.text);
        }
    }

    /// Applies the fields among the `lines` above a grid.
    pub(super) fn read_fields<'a>(
        &mut self,
        lines: impl Iterator<Item = &'a Line<'a>>,
    ) -> Result<(), ParseError> {
        let mut seen = 0_u16;
        for line in lines {
            let Some((name, value)) = split_field(line.text) else { continue };
            let Some(known) = Field::of_line(name, value) else {
                self.add_field(name, value, line.place())?;
                continue;
            };
            if seen >> known as u8 & 1 == 1 && !known.may_repeat() {
                let message = format!("{} is given twice for one level; keep one", quoted(name));
                return Err(line.place().error(message));
            }
            seen |= 1 << known as u8;
            self.read_field(known, value).map_err(|message| line.place_of(value).error(message))?;
        }
        Ok(())
    }
}

/// Whether a comment is one of those that say what a level's routes are. It would go out of date.
fn is_remark(line: &str) -> bool {
    let text = line.trim().strip_prefix("; ").unwrap_or_default();
    let has_figures = text.contains(" exposure") && text.contains(" cost");
    let of_figures = [
        "shortest: ",
        "cheapest: ",
        "safest: ",
        "a cheaper route exists: ",
        "your route wins: ",
        "excess: ",
    ];
    let of_failure = [
        "unsolvable (",
        "undecided (limit)",
        "your route is illegal at move ",
        "your route is legal but does not win: ",
    ];
    has_figures && of_figures.iter().any(|start| text.starts_with(start))
        || of_failure.iter().any(|start| text.starts_with(start))
        || text == "nothing is better"
        || text
            .strip_prefix("slides: ")
            .is_some_and(|row| row.starts_with('|') && row.ends_with('|'))
}
