//! Mazes drawn with posts and bars. Every post, bar and cell is a square, so a maze of w by h cells
//! is a grid of 2w+1 by 2h+1.
//!
//! ```text
//! +---+---+    #####
//! | S     |    #S..#
//! +---+   +    ###.#
//! | G     |    #D..#
//! +---+---+    #####
//! ```

use engine::grid::Pos;
use engine::level::Tile;

use super::census::Census;
use super::error::ParseError;
use super::line::{Kind, Line};
use super::sketch::Sketch;
use super::square::Square;
use super::syntax::Syntax;
use super::title;

/// The door's letter, unless the drawing has a `D`. Then it is a green gate, as in level text.
pub(crate) const GOAL: u8 = b'G';

/// What the top line of a drawing tells of the rest.
#[derive(Debug, Clone, Copy)]
pub(crate) struct TopLine {
    post: char,
    indent: usize,
    /// In characters, from the first post to the last.
    length: usize,
}

impl TopLine {
    /// `text` as a line of posts with bars, gaps or single symbols between them.
    pub fn of(text: &str) -> Option<Self> {
        let line = text.trim();
        let post = line.chars().next().filter(|c| matches!(c, '+' | 'o' | 'O'))?;
        let between = line.strip_prefix(post)?.strip_suffix(post)?;
        let is_side =
            |side: &str| !side.is_empty() && (is_bar(side) || side.trim().chars().count() <= 1);
        if !between.split(post).all(is_side) {
            return None;
        }
        let indent = text.chars().take_while(|c| c.is_whitespace()).count();
        Some(Self { post, indent, length: line.chars().count() - 1 })
    }

    /// Whether `text` could be a later line of posts.
    pub fn continues_in(self, text: &str) -> bool {
        !text.contains('|') || text.contains(self.post)
    }
}

fn is_bar(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte == b'-')
}

/// Where a drawing's posts stand.
struct Spacing {
    top: TopLine,
    period: usize,
}

/// The maze among `lines`, if there is one. Its fields and title stand above it.
pub(super) fn read(lines: &[Line], syntax: &Syntax) -> Result<Option<Sketch>, ParseError> {
    let found = lines.iter().enumerate().find_map(|(at, line)| Some((at, TopLine::of(line.text)?)));
    let Some((start, top)) = found else { return Ok(None) };
    let (above, below) = lines.split_at(start);
    let mut rows = below.to_vec();
    rows.retain(|line| line.kind != Kind::Comment);
    let is_prose = |line: &Line| title::has_word(line.text) && !line.text.contains('|');
    let drawn = rows.iter().rposition(|line| !is_prose(line)).map_or(0, |last| last + 1);
    let (rows, after) = rows.split_at(drawn);
    let spacing = Spacing::measure(rows, top)?;

    let mut legend = syntax.legend.clone();
    if !rows.iter().any(|row| row.text.contains(Tile::Door.symbol())) {
        legend = legend.with_default(GOAL, Tile::Door);
    }
    let width = 2 * top.length / spacing.period + 1;
    let mut sketch = Sketch::blank(width, rows.len(), rows[0].place())?;
    (sketch.drawn, sketch.has_goal_area) = (true, true);
    // Posts and bars are no symbols of the user's, so the census is not shown them.
    let symbols = |visit: &mut dyn FnMut(usize, usize, &str)| {
        for (y, row) in rows.iter().enumerate() {
            for (x, part) in spacing.parts(row).into_iter().enumerate() {
                if !spacing.is_wall(part) {
                    visit(x, y, part.trim());
                }
            }
        }
    };
    for (y, row) in (0..).zip(rows) {
        for (x, part) in (0..).zip(spacing.parts(row)) {
            let square = match (part.trim(), legend.cell(part.trim())) {
                _ if spacing.is_wall(part) => Square::of(Tile::Wall),
                ("", _) => continue,
                (_, Some(square)) => square,
                // A route may be drawn as wide as the cell.
                (marks, None) if marks.chars().all(|c| matches!(c, '*' | '.' | ' ')) => continue,
                (symbol, None) => {
                    let message = Census::take((0, 0), &legend, &symbols).explain_unknown();
                    return Err(row
                        .place_of(symbol)
                        .error(message.unwrap_or_else(|| legend.unknown(symbol))));
                }
            };
            sketch.draw(Pos::new(x, y), square, || row.place_of(part.trim()));
        }
    }
    sketch.read_fields(above.iter().filter(|line| line.kind == Kind::Field))?;
    title::read_title(above, &mut sketch)?;
    sketch.read_comments(lines);
    if let Some(first) = after.first() {
        title::refuse_mistyped_field(first.text, first.place())?;
        if title::known_field(first).is_some() {
            return Err(first.place().error("a field cannot follow a row; move it above its maze"));
        }
        sketch.warnings.push(title::passed_over(first));
    }
    sketch.check_symbols(&legend, &symbols)?;
    Ok(Some(sketch))
}

impl Spacing {
    fn measure(rows: &[Line], top: TopLine) -> Result<Self, ParseError> {
        let last = &rows[rows.len() - 1];
        if rows.len() < 3 || rows.len().is_multiple_of(2) {
            return Err(last.place().error(
                "the maze ends without its bottom line of posts; draw lines of posts and of cells in turn",
            ));
        }
        // A post in the middle of a long wall may be left out, so the nearest two set the period.
        let mut period = top.length;
        for row in rows.iter().step_by(2) {
            let posts = row.text.chars().enumerate().filter(|&(_, c)| c == top.post);
            let columns: Vec<_> = posts.map(|(column, _)| column).collect();
            period = columns.windows(2).map(|pair| pair[1] - pair[0]).fold(period, usize::min);
        }
        let period = period.max(2);
        for (y, row) in rows.iter().enumerate() {
            for (column, (at, c)) in row.text.char_indices().enumerate() {
                let within = column.checked_sub(top.indent).filter(|&column| column <= top.length);
                let is_on_post = within.is_some_and(|column| column % period == 0);
                let fits = match c {
                    _ if c.is_whitespace() => c != '\t' || within.is_none(),
                    _ if c == top.post && y % 2 == 0 => is_on_post,
                    '|' => is_on_post,
                    '-' => within.is_some() && y % 2 == 0,
                    _ => within.is_some(),
                };
                if !fits {
                    return Err(row.place_of(&row.text[at..]).error(format!(
                        "this does not line up with the posts, which stand {period} columns apart on \
                         every other line; mend the drawing, using spaces and no tabs"
                    )));
                }
            }
        }
        Ok(Self { top, period })
    }

    /// The text of each square of a row, as far as the row goes.
    fn parts<'a>(&self, row: &Line<'a>) -> Vec<&'a str> {
        let TopLine { indent, length, .. } = self.top;
        let offsets = row.text.char_indices().map(|(at, _)| at).chain([row.text.len()]);
        let mut cuts = Vec::new();
        for (column, at) in offsets.skip(indent).take(length + 2).enumerate() {
            if column % self.period <= 1 || at == row.text.len() {
                cuts.push(at);
            }
        }
        cuts.windows(2).map(|pair| &row.text[pair[0]..pair[1]]).collect()
    }

    fn is_wall(&self, part: &str) -> bool {
        is_bar(part) || part == "|" || part.parse() == Ok(self.top.post)
    }
}
