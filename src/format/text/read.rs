//! Reading level text as a stream: the lines of one level at a time.

use std::io::BufRead;

use engine::level::{Level, Tile};

use super::decode::decoding;
use super::error::{ParseError, Place};
use super::held::Held;
use super::hint::{Hint, say};
use super::line::{Kind, Line, Lines};
use super::sketch::Sketch;
use super::spaces::Spaces;
use super::syntax::Syntax;
use super::title::{self, RowFinder};
use super::{grid, thin};
use crate::words::quoted;

/// The longest line of level text, in MiB.
const LONGEST_LINE: usize = 1;

/// The levels of a text. After a bad one it goes on with the next.
pub(crate) struct Reader<R> {
    lines: Lines<R>,
    syntax: Syntax,
    held: Held,
    has_read_grid: bool,
    /// The lines of spaces alone, if any, that came before the held block and that ended it.
    space_lines: [Option<u64>; 2],
    /// Warnings about lines that belong to no level.
    pub warnings: Vec<ParseError>,
}

impl<R: BufRead> Reader<R> {
    /// Reads `text`, which is UTF-8 with LF line ends.
    pub fn new(text: R, syntax: Syntax) -> Self {
        let lines = Lines::new(text, LONGEST_LINE);
        let (held, space_lines, warnings) = Default::default();
        Self { lines, syntax, held, has_read_grid: false, space_lines, warnings }
    }

    /// The same for a text that so many lines came before.
    pub fn after(self, lines: u64) -> Self {
        Self { lines: self.lines.after(lines), ..self }
    }

    /// Its lines, if it is in the standard alphabet and what has been read bears on nothing that
    /// follows.
    pub fn between_levels(&mut self) -> Option<(&mut Lines<R>, &Syntax)> {
        let Syntax { legend, thin_walls, template, .. } = &self.syntax;
        let is_plain = !thin_walls && !template && legend.is_built_in();
        let is_at_rest = self.has_read_grid && !self.held.broken && self.space_lines[1].is_none();
        if is_plain && is_at_rest { Some((&mut self.lines, &self.syntax)) } else { None }
    }

    /// Holds the lines up to the next gap, and tells whether any text follows.
    fn hold_block(&mut self, discard: bool) -> Result<bool, ParseError> {
        self.space_lines = [self.space_lines[1], None];
        // Lines of spaces are rows of floor only if another row follows them.
        let mut space_rows = 0;
        let mut more = false;
        while let Some(line) = self.lines.next() {
            let (number, text) = line?;
            let kind = Kind::of(text, &self.syntax.legend);
            if kind == Kind::Gap && !discard && is_row_of_spaces(text, &self.held, &self.syntax) {
                self.space_lines[1].get_or_insert(number);
                if !holds_both_ends(&self.held, &self.syntax) {
                    self.held.push(number, text, Kind::Row)?;
                    space_rows += 1;
                    continue;
                }
            }
            if kind == Kind::Gap || space_rows > 0 && !kind.is_row() {
                if kind != Kind::Gap {
                    self.lines.unread();
                }
                more = true;
                break;
            }
            if !discard {
                self.held.push(number, text, kind)?;
                (space_rows, self.space_lines[1]) = (0, None);
            }
        }
        for _ in 0..space_rows {
            self.held.pop();
        }
        Ok(more)
    }

    /// The level among the held lines, if its grid has come.
    fn held_level(&self, more: bool) -> Result<Option<Sketch>, ParseError> {
        if self.syntax.thin_walls {
            return thin::read(&self.held.lines(0), &self.syntax);
        }
        let block = self.held.lines(self.held.detached);
        let level = match size_line(&block) {
            Some((at, sides)) => self.sized_level(block, at, &sides, more),
            None => self.level_in(block, more),
        };
        let mut level = level?;
        if let (Some(sketch), Some(line)) =
            (&mut level, self.space_lines[0].or(self.space_lines[1]))
        {
            let aside = format!(
                "line {line} holds only spaces and so ends a level: if it is a row, draw a `.` in \
                 it and pass "
            );
            sketch.asides.push(say(aside) + Hint::Spaces(Some(Spaces::Floor)));
        }
        Ok(level)
    }

    /// The level in a `block` whose line `at` may give the `sides` of the grid below it.
    fn sized_level(
        &self,
        block: Vec<Line>,
        at: usize,
        sides: &[usize],
        more: bool,
    ) -> Result<Option<Sketch>, ParseError> {
        let mut rest = block.clone();
        let line = rest.remove(at);
        let sketch = match self.level_in(rest, more) {
            Ok(Some(sketch)) => sketch,
            Ok(None) => return self.level_in(block, more),
            Err(fault) => return self.level_in(block, more).or(Err(fault)),
        };
        let size = sketch.draft.size();
        let (width, height) = (usize::from(size.width()), usize::from(size.height()));
        let could_be_row = width == sides.len();
        let agrees = sides == [width, height] || sides == [height, width] || sides == [height];
        if agrees && !could_be_row {
            return Ok(Some(sketch));
        }
        self.level_in(block, more).map_err(|fault| {
            if could_be_row {
                return fault;
            }
            let given = quoted(line.text.trim());
            line.place().error(format!(
                "{given} looks like a size, and the grid is {size}; mend or remove it"
            ))
        })
    }

    /// Like [`level_as_drawn`](Self::level_as_drawn), with one message for all unknown symbols.
    fn level_in(&self, block: Vec<Line>, more: bool) -> Result<Option<Sketch>, ParseError> {
        self.level_as_drawn(&block, more).map_err(|fault| {
            let is_about_symbols = fault.hints().any(|hint| matches!(hint, Hint::Legend(_)));
            match grid::explain_unknown(&block, &self.syntax.legend) {
                Some(message) if is_about_symbols => fault.saying(message),
                _ => fault,
            }
        })
    }

    /// The level whose grid is in `block`, which the other held lines stand above.
    fn level_as_drawn(&self, block: &[Line], more: bool) -> Result<Option<Sketch>, ParseError> {
        let (finder, attached) = (RowFinder(&self.syntax.legend), self.held.detached);
        let start = finder.grid_start(block)?.map(|start| attached + start);
        if start.is_none() && more {
            return Ok(None);
        }
        let mut lines = Vec::new();
        if attached > 0 {
            lines = self.held.lines(0);
            lines.truncate(attached);
        }
        lines.extend_from_slice(block);
        // What looked like a title is a row after all if no grid follows it.
        let last_row = || lines.iter().rposition(|line| line.kind.is_row());
        let Some(start) = start.or_else(last_row) else {
            return self.refuse_drawn_comments(&lines).map(|()| None);
        };
        let first_row = lines[start];
        for comment in lines[start + 1..].iter().filter(|line| line.kind == Kind::Comment) {
            finder.refuse_mistyped_row(comment, &first_row)?;
        }
        let among_rows = lines.extract_if(start + 1.., |line| line.kind == Kind::Comment);
        let among_rows = Vec::from_iter(among_rows);
        let (above, rows) = lines.split_at(start);
        finder.refuse_lost_rows(above, attached, &first_row)?;
        let (mut sketch, cut) = grid::read(rows, &self.syntax)?;
        sketch.read_fields(above.iter().filter(|line| line.kind == Kind::Field))?;
        title::read_title(above, &mut sketch)?;
        if !self.syntax.template {
            sketch.read_comments(above);
            sketch.read_comments(&among_rows);
            let legend = &self.syntax.legend;
            sketch.check_symbols(legend, &|visit| grid::each_symbol(rows, cut, legend, visit))?;
        }
        Ok(Some(sketch))
    }

    /// A maze whose walls are `;` passes for a text of nothing but comments.
    fn refuse_drawn_comments(&self, lines: &[Line]) -> Result<(), ParseError> {
        let is_walled = |line: &Line| {
            line.kind == Kind::Comment
                && line.text.ends_with(';')
                && line.width() == lines[0].width()
        };
        if self.has_read_grid || lines.len() < 3 || !lines.iter().all(is_walled) {
            return Ok(());
        }
        match grid::explain_unknown(lines, &self.syntax.legend) {
            Some(message) => Err(ParseError::foreign(message)),
            None => Ok(()),
        }
    }

    /// Accounts for the lines that no grid followed.
    fn leftovers(&mut self) -> Result<(), ParseError> {
        let mut lines = self.held.lines(0);
        lines.retain(|line| line.kind != Kind::Comment);
        if let Some(field) = lines.iter().find(|line| title::known_field(line).is_some()) {
            let message = "no grid follows this field; fields stand above their grid";
            return Err(field.place().error(message));
        }
        if !self.has_read_grid && !lines.is_empty() {
            return Err(ParseError::foreign(
                say("there is no level in it; draw a grid such as `S.K.D`, or name your own \
                     symbols with ")
                    + Hint::Legend(None),
            ));
        }
        for line in &lines {
            title::refuse_mistyped_field(line.text, line.place())?;
        }
        if let Some(first) = lines.first() {
            self.warnings.push(title::passed_over(first));
        }
        Ok(())
    }

    fn next_level(&mut self) -> Result<Option<Sketch>, ParseError> {
        self.held.clear();
        if std::mem::take(&mut self.held.broken) {
            while self.hold_block(true).is_err() {}
        }
        loop {
            let more = self.hold_block(false).inspect_err(|_| self.held.broken = true)?;
            if let Some(sketch) = self.held_level(more)? {
                return Ok(Some(sketch));
            }
            if !more {
                return self.leftovers().map(|()| None);
            }
            (self.held.detached, self.held.rows) = (self.held.spans.len(), 0);
        }
    }

    /// The one level that the text must hold.
    pub fn only(mut self) -> Result<Sketch, ParseError> {
        let none = || Place::NOWHERE.error("there is no level; draw a grid such as `S.K.D`");
        let sketch = self.next().ok_or_else(none)??;
        match self.next().transpose()? {
            Some(second) => Err(second.place.error("a second grid begins here; keep just one")),
            None => Ok(sketch),
        }
    }
}

/// Whether `text` is spaces alone, as many as the last held row is wide, where spaces are floor.
fn is_row_of_spaces(text: &str, held: &Held, syntax: &Syntax) -> bool {
    if text.is_empty() || text.bytes().any(|byte| byte != b' ') || syntax.thin_walls {
        return false;
    }
    let Some(last) = held.last().filter(|line| line.kind.is_row()) else { return false };
    let are_floor = match syntax.spaces {
        Some(spaces) => spaces == Spaces::Floor,
        None => syntax.legend.char(' ').is_some() || !last.text.contains('.'),
    };
    are_floor && (syntax.pad.is_some() || last.text.chars().count() == text.len())
}

fn holds_both_ends(held: &Held, syntax: &Syntax) -> bool {
    let (finder, block) = (RowFinder(&syntax.legend), held.lines(held.detached));
    let holds = |tile| block.iter().any(|line| line.kind.is_row() && finder.holds(line, tile));
    holds(Tile::Start) && holds(Tile::Door)
}

/// The first line of a `block` after its fields, if it is one number or two: `7`, `3 5`, `3,5`.
fn size_line(block: &[Line]) -> Option<(usize, Vec<usize>)> {
    let at = block.iter().position(|line| !matches!(line.kind, Kind::Field | Kind::Comment))?;
    if block[at].text.len() > 24 || at + 1 == block.len() {
        return None;
    }
    let words = block[at].text.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    let sides: Vec<usize> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let is_size = sides.len() == 2 || sides.len() == 1 && block[at].width() < block[at + 1].width();
    if is_size { Some((at, sides)) } else { None }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Sketch, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        let level = self.next_level().transpose();
        self.has_read_grid = true;
        level
    }
}

/// Reads the text of exactly one level, as forgivingly as the command does.
///
/// ```
/// let level = keymaze::format::parse_level("The Crypt\ns . k\n# . d")?;
/// assert_eq!(level, "name: The Crypt\nS.K\n#.D".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn parse_level(text: &str) -> Result<Level, ParseError> {
    let sketch = Reader::new(decoding(text.as_bytes()), Syntax::default()).only()?;
    sketch.build(|pos| pos).map(|(level, _)| level)
}
