//! Reading level text as a stream: the lines of one level at a time.

use std::io::BufRead;
use std::ops::Range;
use std::str::FromStr;

use super::decode::decoding;
use super::error::{ParseError, Place};
use super::grid;
use super::hint::{Hint, say};
use super::line::{Kind, Line, Lines};
use super::sketch::Sketch;
use super::syntax::Syntax;
use super::title::{self, RowFinder};
use crate::grid::Size;
use crate::level::Level;

/// The longest line of level text, in MiB.
const LONGEST_LINE: usize = 1;
const MAX_SIDE: usize = Size::MAX_SIDE as usize;

/// The levels of a text. After a bad one it goes on with the next.
pub(crate) struct Reader<R> {
    lines: Lines<R>,
    syntax: Syntax,
    held: Held,
    has_read_grid: bool,
    /// Warnings about lines that belong to no level.
    pub warnings: Vec<ParseError>,
}

/// The lines since the last level.
#[derive(Default)]
struct Held {
    text: String,
    spans: Vec<(u64, Range<usize>, Kind)>,
    /// How many of them stood before the last blank line.
    detached: usize,
    /// How many since then may be rows.
    rows: usize,
    /// A limit was passed, and the rest of that level is still to be passed over.
    broken: bool,
}

impl Held {
    fn push(&mut self, number: u64, text: &str, kind: Kind) -> Result<(), ParseError> {
        self.rows += usize::from(!matches!(kind, Kind::Field | Kind::Comment));
        let too_wide = kind == Kind::PlainRow && text.len() > MAX_SIDE;
        // A few lines more than the limit may be a title.
        if too_wide || self.rows > MAX_SIDE + 16 {
            let (way, column) = if too_wide { ("wide", MAX_SIDE + 1) } else { ("high", 1) };
            return Err(Place::new(number, column).error(format!(
                "the grid is past the limit of 4,096 squares {way}; make it smaller"
            )));
        }
        let start = self.text.len();
        self.text.push_str(text);
        self.spans.push((number, start..self.text.len(), kind));
        Ok(())
    }

    /// The held lines, without the first `skipped`.
    fn lines(&self, skipped: usize) -> Vec<Line<'_>> {
        let line = |(number, span, kind): &(u64, Range<usize>, Kind)| Line {
            number: *number,
            text: &self.text[span.clone()],
            kind: *kind,
        };
        self.spans[skipped..].iter().map(line).collect()
    }

    fn clear(&mut self) {
        self.text.clear();
        self.spans.clear();
        (self.detached, self.rows) = (0, 0);
    }
}

impl<R: BufRead> Reader<R> {
    /// Reads `text`, which is UTF-8 with LF line ends.
    pub fn new(text: R, syntax: Syntax) -> Self {
        let lines = Lines::new(text, LONGEST_LINE);
        Self { lines, syntax, held: Held::default(), has_read_grid: false, warnings: Vec::new() }
    }

    /// Holds the lines up to the next gap, and tells whether any text follows.
    fn hold_block(&mut self, discard: bool) -> Result<bool, ParseError> {
        while let Some(line) = self.lines.next() {
            let (number, text) = line?;
            match Kind::of(text, &self.syntax.legend) {
                Kind::Gap => return Ok(true),
                _ if discard => {}
                kind => self.held.push(number, text, kind)?,
            }
        }
        Ok(false)
    }

    /// The level among the held lines, if its grid has come.
    fn held_level(&self, more: bool) -> Result<Option<Sketch>, ParseError> {
        let (finder, attached) = (RowFinder(&self.syntax.legend), self.held.detached);
        let block = self.held.lines(attached);
        let start = finder.grid_start(&block)?.map(|start| attached + start);
        if start.is_none() && more {
            return Ok(None);
        }
        let mut lines = if attached == 0 { block } else { self.held.lines(0) };
        // What looked like a title is a row after all if no grid follows it.
        let last_row = || lines.iter().rposition(|line| line.kind.is_row());
        let Some(start) = start.or_else(last_row) else { return Ok(None) };
        let first_row = lines[start];
        for comment in lines[start + 1..].iter().filter(|line| line.kind == Kind::Comment) {
            finder.refuse_mistyped_row(comment, &first_row)?;
        }
        lines.retain(|line| line.kind != Kind::Comment || line.number <= first_row.number);
        let (above, rows) = lines.split_at(start);
        finder.refuse_lost_rows(above, attached, &first_row)?;
        let mut sketch = grid::read(rows, &self.syntax)?;
        sketch.read_fields(above.iter().filter(|line| line.kind == Kind::Field))?;
        title::read_title(above, &mut sketch)?;
        Ok(Some(sketch))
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

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Sketch, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        let level = self.next_level().transpose();
        self.has_read_grid = true;
        level
    }
}

/// Reads the text of exactly one level.
///
/// ```
/// let level: keymaze::Level = "name: Crypt\nS.K\n#.D".parse()?;
/// assert_eq!(level.keys(), [keymaze::Pos::new(2, 0)]);
/// # Ok::<(), keymaze::format::ParseError>(())
/// ```
impl FromStr for Level {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let sketch = Reader::new(decoding(text.as_bytes()), Syntax::default()).only()?;
        sketch.build(|pos| pos).map(|(level, _)| level)
    }
}
