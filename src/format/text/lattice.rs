//! What the drawings of thin walls share. Every post, bar and cell is a square, so a maze of w by h
//! cells is a grid of 2w+1 by 2h+1.

use std::collections::HashSet;
use std::ops::Range;

use engine::grid::Pos;
use engine::level::Tile;

use super::header;
use super::line::{Kind, Line};
use crate::format::declaring::FieldForm;
use crate::format::raw_level::refuse_mistyped_field;
use crate::format::source::Head;
use crate::format::symbol_counts::SymbolCounts;
use crate::format::{Hint, Legend, ParseError, Place, RawLevel, Square, say};
use crate::words::quoted;

/// The door's letter, unless the drawing has a `D`. Then it is a green gate, as in level text.
pub(super) const GOAL: u8 = b'G';
/// The symbol of every post and bar.
pub(super) const WALL: &str = "wall";

/// One way of drawing thin walls.
pub(crate) struct WallStyle {
    /// Whether a drawing begins with this line, given the next.
    pub(super) begins: fn(&str, &str) -> bool,
    /// Whether a line with this character in it is part of the drawing.
    pub(super) is_stroke: fn(char) -> bool,
    pub(super) cut: for<'a> fn(&'a [Line<'a>], &'a Legend) -> Result<Squares<'a>, ParseError>,
}

/// A drawing, cut into squares.
pub(super) struct Squares<'a> {
    pub width: usize,
    pub height: usize,
    /// The symbols of a row: [`WALL`], nothing for floor, or a slice of one of the lines.
    pub row: Box<dyn Fn(usize) -> Vec<&'a str> + 'a>,
    pub warnings: Vec<ParseError>,
}

impl WallStyle {
    fn start(&self, lines: &[&str]) -> Option<usize> {
        (0..lines.len()).find(|&at| (self.begins)(lines[at], lines.get(at + 1).unwrap_or(&"")))
    }

    /// Whether a file begins with such a drawing, and not just with a frame round a grid.
    pub(in crate::format) fn detect(&self, head: &Head) -> bool {
        let lines = Vec::from_iter(head.text.lines().take(64));
        let Some(start) = self.start(&lines) else { return false };
        let is_drawn = |line: &&str| line.contains(self.is_stroke);
        let drawn = Vec::from_iter(lines[start..].iter().copied().take_while(is_drawn));
        let all = || drawn.iter().flat_map(|line| line.chars());
        let has_wall_inside = |line: &&str| {
            let mut inside = line.trim().chars().skip(1).collect::<Vec<_>>();
            inside.pop();
            inside.into_iter().any(self.is_stroke)
        };
        let is_maze = drawn.iter().skip(1).rev().skip(1).any(has_wall_inside)
            || drawn.len() > 1 && all().all(|c| c == ' ' || (self.is_stroke)(c));
        // A user who gives the strokes a meaning wants each character to be a square.
        let is_given = all().any(|c| (self.is_stroke)(c) && head.legend.char(c).is_some());
        is_maze && !is_given && !head.is_level_text()
    }

    /// The maze among `lines`, if there is one. Its fields and title stand above it.
    pub(super) fn read(
        &self,
        lines: &[Line],
        legend: &Legend,
    ) -> Result<Option<RawLevel>, ParseError> {
        let Some(start) = self.start(&Vec::from_iter(lines.iter().map(|line| line.text))) else {
            return Ok(None);
        };
        let (above, below) = lines.split_at(start);
        let mut rows = below.to_vec();
        rows.retain(|line| line.kind != Kind::Comment);
        let is_prose =
            |line: &Line| header::has_word(line.text) && !line.text.contains(self.is_stroke);
        let drawn = rows.iter().rposition(|line| !is_prose(line)).map_or(0, |last| last + 1);
        if drawn == 0 {
            return Ok(None);
        }
        let (rows, after) = rows.split_at(drawn);
        let mut legend = legend.clone();
        if !rows.iter().any(|row| row.text.contains(Tile::Door.symbol())) {
            legend = legend.with_default(GOAL, Tile::Door);
        }
        let squares = (self.cut)(rows, &legend)?;
        let symbols = |visit: &mut dyn FnMut(usize, usize, &str)| {
            for y in 0..squares.height {
                for (x, symbol) in (squares.row)(y).into_iter().enumerate() {
                    visit(x, y, symbol);
                }
            }
        };
        let mut raw = RawLevel::blank(squares.width, squares.height, rows[0].place())?;
        raw.drawn = true;
        raw.has_goal_area = true;
        raw.field_form = FieldForm::Line;
        raw.warnings.clone_from(&squares.warnings);
        for y in 0..squares.height {
            for (x, symbol) in (0..).zip((squares.row)(y)) {
                let square = match (symbol, legend.cell(symbol)) {
                    (WALL, _) => Square::of(Tile::Wall),
                    (_, Some(square)) => square,
                    (marks, None) if is_route(marks) => continue,
                    (_, None) => {
                        let size = (squares.width, squares.height);
                        let message = SymbolCounts::of(size, &legend, &symbols)
                            .explain_unknown(FieldForm::Line)
                            .unwrap_or_else(|| legend.unknown(symbol));
                        return Err(place_among(rows, symbol).error(message));
                    }
                };
                raw.draw(Pos::new(x, y as u16), square, || place_among(rows, symbol));
            }
        }
        raw.read_fields(above.iter().filter(|line| line.kind == Kind::Field))?;
        header::read_title(above, &mut raw)?;
        raw.read_comments(lines);
        if let Some(first) = after.first() {
            refuse_mistyped_field(first.text, first.place())?;
            if header::known_field(first).is_some() {
                let message = "a field cannot follow a row; move it above its maze";
                return Err(first.place().error(message));
            }
            raw.warnings.push(header::ignored_line(first));
        }
        raw.check_symbols(&legend, &symbols)?;
        Ok(Some(raw))
    }
}

/// A route may be drawn as wide as its cell.
fn is_route(marks: &str) -> bool {
    marks.chars().all(|c| matches!(c, '*' | '.' | '·' | ' '))
}

fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.matches(|_| true)
}

/// Where `part` begins, which is a slice of one of the `lines`.
fn place_among(lines: &[Line], part: &str) -> Place {
    let holds_it = |line: &&Line| line.text.as_bytes().as_ptr_range().contains(&part.as_ptr());
    lines.iter().find(holds_it).map_or(lines[0].place(), |line| line.place_of(part))
}

/// A drawing whose posts have to be inferred, as characters by column and line. Columns count from
/// its left wall.
pub(super) struct Picture<'a> {
    pub lines: &'a [Line<'a>],
    /// Where each character of each line begins, and where the last ends.
    offsets: Vec<Vec<u32>>,
    legend: &'a Legend,
    is_stroke: fn(char) -> bool,
    /// The column of its right wall.
    pub right: usize,
}

/// A character's column and line.
pub(super) type Spot = (usize, usize);

impl<'a> Picture<'a> {
    /// The drawing between the outermost characters for which `is_side` holds.
    pub fn new(
        lines: &'a [Line<'a>],
        legend: &'a Legend,
        is_stroke: fn(char) -> bool,
        is_side: fn(char) -> bool,
    ) -> Result<Self, ParseError> {
        let columns = |line: &Line<'a>| line.text.chars().enumerate().filter(|&(_, c)| is_side(c));
        let sides = || lines.iter().flat_map(columns).map(|(column, _)| column);
        let (left, right) = (sides().min().unwrap_or(0), sides().max().unwrap_or(0));
        let mut offsets = Vec::new();
        for line in lines {
            let mut outside = characters(line.text).enumerate().filter(|&(column, symbol)| {
                let is_inside = (left..=right).contains(&column);
                if is_inside { symbol == "\t" } else { !symbol.trim().is_empty() }
            });
            if let Some((_, symbol)) = outside.next() {
                return Err(line.place_of(symbol).error(
                    "this is not between the walls of the maze; fix the drawing, using spaces and \
                     no tabs",
                ));
            }
            let starts =
                line.text.char_indices().map(|(at, _)| at).skip(left).take(right + 1 - left);
            let mut starts = Vec::from_iter(starts.map(|at| at as u32));
            starts.push(starts.last().map_or(0, |&last| {
                last + line.text[last as usize..].chars().next().map_or(0, char::len_utf8) as u32
            }));
            offsets.push(starts);
        }
        Ok(Self { lines, offsets, legend, is_stroke, right: right - left })
    }

    /// Some columns of the line `y`, as far as it goes.
    pub fn text(&self, columns: Range<usize>, y: usize) -> &'a str {
        let offset = |x: usize| self.offsets[y][x.min(self.offsets[y].len() - 1)] as usize;
        &self.lines[y].text[offset(columns.start)..offset(columns.end)]
    }

    pub fn at(&self, x: usize, y: usize) -> char {
        self.text(x..x + 1, y).chars().next().unwrap_or(' ')
    }

    /// The symbols in a rectangle, without strokes and without any route.
    pub fn marks(
        &self,
        columns: Range<usize>,
        lines: Range<usize>,
    ) -> impl Iterator<Item = &'a str> {
        let is_between = |c: char| c.is_whitespace() || (self.is_stroke)(c);
        let words = lines.flat_map(move |y| self.text(columns.clone(), y).split(is_between));
        words.filter(|word| !is_route(word) || self.legend.given(word).is_some())
    }

    /// The symbol in a rectangle, or nothing.
    pub fn mark(&self, columns: Range<usize>, lines: Range<usize>) -> &'a str {
        self.marks(columns, lines).next().unwrap_or_default()
    }

    /// The grid in which `symbol` says what each square holds. It must leave no mark out.
    pub fn into_squares(
        self,
        (width, height): (usize, usize),
        symbol: impl Fn(&Self, usize, usize) -> &'a str + 'a,
    ) -> Result<Squares<'a>, ParseError> {
        let squares = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let marks = squares.map(|(x, y)| symbol(&self, x, y)).filter(|&symbol| symbol != WALL);
        let taken: HashSet<_> = marks.flat_map(characters).map(str::as_ptr).collect();
        // Some draw their posts as commas.
        let is_left_out = |c: &&str| !taken.contains(&c.as_ptr()) && !is_route(c) && *c != ",";
        let all = self.marks(0..self.right + 1, 0..self.lines.len());
        if let Some(mark) = all.flat_map(characters).find(is_left_out) {
            return Err(place_among(self.lines, mark).error(format!(
                "{} shares its square with another symbol or a wall; give it a cell of its own",
                quoted(mark)
            )));
        }
        let row = move |y| (0..width).map(|x| symbol(&self, x, y)).collect();
        Ok(Squares { width, height, row: Box::new(row), warnings: Vec::new() })
    }

    pub fn place(&self, (x, y): Spot) -> Place {
        self.lines[y].place_of(self.text(x..x + 1, y))
    }

    /// How many columns apart the posts stand. `fits` says whether a line is well drawn from the
    /// post in a column up to the next, if they are so far apart.
    pub fn period(&self, fits: impl Fn(Spot, usize) -> bool) -> Result<usize, ParseError> {
        let misfits = |period: usize| {
            let posts = move |y| (0..=self.right).step_by(period).map(move |x| (x, y));
            let fits = &fits;
            (0..self.lines.len()).flat_map(posts).filter(move |&spot| !fits(spot, period))
        };
        // One wide cell is more likely a corridor of narrow ones.
        let is_possible = |&period: &usize| {
            self.right.is_multiple_of(period)
                && (period < self.right || self.right == period.min(4))
        };
        let periods = || (2..=6).rev().filter(is_possible);
        let fitting = Vec::from_iter(periods().filter(|&period| misfits(period).next().is_none()));
        match fitting[..] {
            [] => {
                let likeliest = periods().min_by_key(|&period| misfits(period).count() * period);
                Err(self
                    .misfit(likeliest.and_then(|period| misfits(period).next()).unwrap_or((0, 0))))
            }
            [widest, ..] if fitting.iter().all(|&other| widest.is_multiple_of(other)) => Ok(widest),
            _ => Err(self.place((0, 0)).error(
                "the drawing does not show how wide its cells are; mark the corners of the cells \
                 along its top wall, as in ` _ _ _` or `┌─┬─┬─┐`",
            )),
        }
    }

    /// The error for strokes near `spot` that are no thin walls.
    pub fn misfit(&self, spot: Spot) -> ParseError {
        let strokes = self.lines.iter().flat_map(|line| line.text.matches(self.is_stroke));
        let mut walls = Vec::new();
        for wall in strokes.map(|stroke| (stroke, Tile::Wall)) {
            if !walls.contains(&wall) {
                walls.push(wall);
            }
        }
        let message = "these lines do not form thin walls round cells of one size; fix the \
                       drawing here, or if each character is a square, pass ";
        self.place(spot).error(say(message) + Hint::legend(self.legend.text_with(&walls)))
    }
}
