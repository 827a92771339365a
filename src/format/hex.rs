//! Mazes with a hex digit for each cell, whose bits 1, 2, 4 and 8 are its walls to the north, east,
//! south and west. The entry, the exit and a route may follow.
//!
//! ```text
//! D3     #####
//! D6     #S..#
//!        ###.#
//! 0,0    #D..#
//! 0,1    #####
//! ESW
//! ```

use engine::grid::Pos;
use engine::level::text::split_field;
use engine::level::{Label, Tile};

use super::declaring::FieldForm;
use super::legend::FULL;
use super::raw_level::refuse_mistyped_field;
use super::source::{Head, Input, Opened, listed};
use super::symbols::ragged;
use super::{Hint, ParseError, Place, RawLevel, Square, say};
use crate::words::quoted;

const NORTH: u8 = 1;
const EAST: u8 = 2;
const SOUTH: u8 = 4;
const WEST: u8 = 8;

/// A cell's column and row.
type Cell = (usize, usize);

/// Whether the first rows of hex digits have walls round them, on which neighbours agree.
pub(super) fn detect(head: &Head) -> bool {
    let mut digits = "0123456789ABCDEFabcdef".matches(|_| true);
    if digits.any(|digit| head.legend.given(digit).is_some()) {
        return false;
    }
    let mazes = mazes(head.text);
    let Some(Maze { rows, route, .. }) = mazes.first() else { return false };
    let width = rows[0].1.len();
    let whole = rows.iter().map(|(_, row)| &row[..]).take_while(|row| row.len() == width);
    let cells = Vec::from_iter(whole);
    let open = |cell: u8, side: u8| usize::from(cell & side == 0);
    let top: usize = cells[0].iter().map(|&cell| open(cell, NORTH)).sum();
    let sides: usize =
        cells.iter().map(|row| open(row[0], WEST) + open(row[width - 1], EAST)).sum();
    let count = width * cells.len();
    let flaws = disagreements(&cells).count();
    // A large maze with a few flaws is still one, and its reader says where they are.
    let is_sound = if count < 12 { top + sides + flaws == 0 } else { flaws <= 1 + count / 50 };
    // Costs and small keys are hex digits too, but a level has a row with its start in it.
    let has_start = head.text.lines().map(str::trim).any(|line| {
        let is_route = route.is_some() && is_route(line);
        let is_row = line.len() == width && line.chars().all(|c| FULL.char(c).is_some());
        let is_in_a_cell =
            line.split(',').any(|cell| cell.trim().chars().eq([Tile::Start.symbol()]));
        (is_row && line.contains(Tile::Start.symbol()) || is_in_a_cell) && !is_route
    });
    count >= 4 && top + sides <= 2 && is_sound && !has_start
}

pub(super) fn open(mut input: Input) -> Opened {
    let levels = Vec::from_iter(mazes(&input.text()?).iter().map(Maze::level));
    Ok(listed(levels.into_iter(), Vec::new()))
}

/// The lines of one maze.
#[derive(Default)]
struct Maze<'a> {
    /// Its title and its fields.
    above: Vec<(Place, &'a str)>,
    rows: Vec<(Place, Vec<u8>)>,
    /// The entry, and then the exit.
    ends: Vec<(Place, Cell)>,
    route: Option<(Place, &'a str)>,
    /// The first line that touches its rows, or ends the file, and is none of these.
    stray: Option<(Place, &'a str)>,
}

/// The mazes of `text`, each of which has a row.
fn mazes(text: &str) -> Vec<Maze<'_>> {
    let (mut mazes, mut above, mut is_in_rows) = (Vec::<Maze>::new(), Vec::new(), false);
    for (number, line) in (1..).zip(text.lines()) {
        let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{1a}');
        if line.starts_with(';') || line.starts_with("# ") {
            continue;
        }
        let (place, bare) = (Place::new(number, 1), line.split(" #").next().unwrap_or(line).trim());
        let last = mazes.last_mut().filter(|_| above.is_empty());
        let was_in_rows = std::mem::take(&mut is_in_rows);
        match (last, position(bare), digits(bare)) {
            _ if line.is_empty() => {}
            // In a maze that is two cells wide, `9 3` is a row.
            (Some(maze), Some(cell), row)
                if maze.ends.len() < 2
                    && !(was_in_rows && row.as_ref().is_some_and(|it| maze.takes(it))) =>
            {
                maze.ends.push((place, cell));
            }
            (Some(maze), ..) if maze.ends.len() == 2 && maze.route.is_none() && is_route(bare) => {
                maze.route = Some((place, bare));
            }
            (Some(maze), _, Some(row)) if was_in_rows => {
                maze.rows.push((place, row));
                is_in_rows = true;
            }
            (Some(maze), ..) if was_in_rows => {
                maze.stray.get_or_insert((place, line));
                is_in_rows = true;
            }
            (.., Some(row)) => {
                let above = std::mem::take(&mut above);
                mazes.push(Maze { above, rows: vec![(place, row)], ..Maze::default() });
                is_in_rows = true;
            }
            _ => above.push((place, line)),
        }
    }
    if let Some(last) = mazes.last_mut() {
        last.stray = last.stray.or(above.first().copied());
    }
    mazes
}

fn digits(line: &str) -> Option<Vec<u8>> {
    let cells = line.chars().filter(|c| !matches!(c, ' ' | '\t' | ','));
    let row: Vec<u8> = cells.map(|c| Some(c.to_digit(16)? as u8)).collect::<Option<_>>()?;
    (!row.is_empty()).then_some(row)
}

/// `3,0`, `3 0` or `(3, 0)`.
fn position(line: &str) -> Option<Cell> {
    let line = line.trim_matches(['(', ')']);
    let (x, y) = line.split_once(',').or_else(|| line.split_once(char::is_whitespace))?;
    Some((x.trim().parse().ok()?, y.trim().parse().ok()?))
}

fn is_route(line: &str) -> bool {
    line.chars().all(|c| matches!(c, 'N' | 'E' | 'S' | 'W' | ' ' | ','))
}

/// The cells whose neighbour to the west or the north has another idea of the wall between them.
fn disagreements(cells: &[&[u8]]) -> impl Iterator<Item = (Cell, &'static str)> {
    let has = |x: usize, y: usize, side| cells[y][x] & side != 0;
    let all = (0..cells.len()).flat_map(|y| (0..cells[y].len()).map(move |x| (x, y)));
    all.filter_map(move |(x, y)| {
        let west = x > 0 && has(x, y, WEST) != has(x - 1, y, EAST);
        let north = y > 0 && has(x, y, NORTH) != has(x, y - 1, SOUTH);
        (west || north).then_some(((x, y), if west { "west" } else { "north" }))
    })
}

/// The square of a cell that is on the grid.
fn square_of((x, y): Cell) -> Pos {
    Pos::new(2 * x as u16 + 1, 2 * y as u16 + 1)
}

impl Maze<'_> {
    fn takes(&self, row: &[u8]) -> bool {
        self.rows[0].1.len() == row.len()
    }

    fn level(&self) -> Result<RawLevel, ParseError> {
        if let Some((place, line)) = self.stray {
            return Err(place.error(format!(
                "{} is no row of hex digits, position such as `0,0` or route such as `ESW`; fix it, \
                 or begin it with `;` to make it a comment",
                quoted(line)
            )));
        }
        let mut raw = self.walls()?;
        raw.field_form = FieldForm::Line;
        self.draw_ends(&mut raw)?;
        for &(place, line) in &self.above {
            if let Some((name, value)) = split_field(line) {
                raw.set_field(name, value, place)?;
                continue;
            }
            refuse_mistyped_field(line, place)?;
            match raw.draft.labels.name {
                Some(_) => raw.draft.labels.add_comment(line),
                None => raw.draft.labels.name = Label::unless_empty(line),
            }
        }
        Ok(raw)
    }

    fn walls(&self) -> Result<RawLevel, ParseError> {
        let (width, begins) = (self.rows[0].1.len(), self.rows[0].0);
        if let Some((place, row)) = self.rows.iter().find(|(_, row)| !self.takes(row)) {
            return Err(place.error(ragged(row.len(), "the first", width)));
        }
        let mut raw = RawLevel::blank(2 * width + 1, 2 * self.rows.len() + 1, begins)?;
        let cells = Vec::from_iter(self.rows.iter().map(|(_, row)| &row[..]));
        if let Some(((x, y), side)) = disagreements(&cells).next() {
            let message = format!(
                "the cell {x},{y} and its neighbour to the {side} disagree about the wall between \
                 them, where the bits 1, 2, 4 and 8 are north, east, south and west; fix one, or if \
                 each digit is a square, pass "
            );
            return Err(
                Place::new(self.rows[y].0.line, 0).error(say(message) + Hint::Format("text"))
            );
        }
        let size = raw.draft.size();
        let tiles = raw.draft.tiles_mut();
        tiles.fill(Tile::Wall);
        for (y, row) in cells.iter().enumerate() {
            for (x, cell) in row.iter().enumerate() {
                let (centre, down) = (size.index(square_of((x, y))), usize::from(size.width()));
                tiles[centre] = Tile::Floor;
                let sides = [
                    (NORTH, centre - down),
                    (EAST, centre + 1),
                    (SOUTH, centre + down),
                    (WEST, centre - 1),
                ];
                for (_, square) in sides.into_iter().filter(|(side, _)| cell & side == 0) {
                    tiles[square] = Tile::Floor;
                }
            }
        }
        Ok(raw)
    }

    /// A position is a column and a row, unless only the other way round fits the file's route.
    fn draw_ends(&self, raw: &mut RawLevel) -> Result<(), ParseError> {
        let mut ends = self.ends.clone();
        if let (Some((place, route)), [(_, entry), (_, exit)]) = (self.route, &mut ends[..])
            && self.walk(*entry, route) != Some(*exit)
        {
            let turned = |&mut (x, y): &mut Cell| (y, x);
            if self.walk(turned(entry), route) == Some(turned(exit)) {
                (*entry, *exit) = (turned(entry), turned(exit));
            } else {
                let message = "this route does not lead from the entry to the exit, and is ignored";
                raw.warnings.push(place.error(message));
            }
        }
        for (&(place, (x, y)), tile) in ends.iter().zip([Tile::Start, Tile::Door]) {
            if self.cell((x, y)).is_none() {
                let size = format!("{}x{}", self.rows[0].1.len(), self.rows.len());
                return Err(place.error(format!(
                    "{x},{y} is outside the maze of {size} cells; write a column and a row, from 0"
                )));
            }
            if raw.draft.tile(square_of((x, y))) != Tile::Floor {
                return Err(place.error("the exit is the entry too; move one of them"));
            }
            raw.draw(square_of((x, y)), Square::of(tile), || place);
        }
        Ok(())
    }

    fn cell(&self, (x, y): Cell) -> Option<u8> {
        self.rows.get(y)?.1.get(x).copied()
    }

    /// Where `route` leads `from` a cell, unless it meets a wall.
    fn walk(&self, from: Cell, route: &str) -> Option<Cell> {
        route.chars().filter(char::is_ascii_alphabetic).try_fold(from, |(x, y), letter| {
            let walls = self.cell((x, y))?;
            let (side, next) = match letter {
                'N' => (NORTH, (x, y.checked_sub(1)?)),
                'E' => (EAST, (x + 1, y)),
                'S' => (SOUTH, (x, y + 1)),
                _ => (WEST, (x.checked_sub(1)?, y)),
            };
            (walls & side == 0).then_some(next)
        })
    }
}
