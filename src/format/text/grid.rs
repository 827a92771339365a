//! Rows of symbols, turned into squares.

use engine::grid::{Pos, find_codes};
use engine::level::Cost;

use super::census::Census;
use super::cut::Cut;
use super::error::{ParseError, Place};
use super::hint::{Hint, Message, say};
use super::legend::Legend;
use super::line::{Kind, Line};
use super::sketch::Sketch;
use super::spaces::Spaces;
use super::square::{LANDMARKS, Square};
use super::syntax::Syntax;
use super::title::{has_word, known_field};
use crate::words::counted;

/// The grid that `rows` draw, of which there is at least one, and how they were cut into squares.
pub(super) fn read(rows: &[Line], syntax: &Syntax) -> Result<(Sketch, Cut), ParseError> {
    let width = rows[0].text.len();
    let is_plain = |row: &Line| row.kind == Kind::PlainRow && row.text.len() == width;
    let (mut sketch, cut) = if !syntax.template && rows.iter().all(is_plain) {
        (read_plain(rows, &syntax.legend)?, Cut::Columns { from: 0, to: width })
    } else {
        read_typed(rows, syntax)?
    };
    sketch.drawn = true;
    Ok((sketch, cut))
}

/// Calls `visit` with the column, the row and the symbol of each square.
pub(super) fn each_symbol(
    rows: &[Line],
    cut: Cut,
    legend: &Legend,
    visit: &mut dyn FnMut(usize, usize, &str),
) {
    for (y, row) in rows.iter().enumerate() {
        if let (Kind::PlainRow, Cut::Columns { from: 0, to }) = (row.kind, cut) {
            for x in 0..to.min(row.text.len()) {
                visit(x, y, &row.text[x..=x]);
            }
            continue;
        }
        for (x, symbol) in cut.symbols(row.text, legend).into_iter().enumerate() {
            visit(x, y, symbol);
        }
    }
}

/// One message for all that is unknown among the lines of a `block` that could not be read.
pub(super) fn explain_unknown(block: &[Line], legend: &Legend) -> Option<Message> {
    let widths: Vec<_> = block.iter().rev().map(Line::width).collect();
    let usual = commonest(&widths);
    let is_row = |line: &&Line| match line.kind {
        _ if known_field(line).is_some() => false,
        Kind::Field => line.width() == usual && !has_word(line.text),
        Kind::Comment => line.width() == usual && !line.text.trim().contains(' '),
        _ => line.width() == usual || !has_word(line.text) || line.text.contains(['.', '#']),
    };
    let rows: Vec<&str> = block.iter().filter(is_row).map(|line| line.text).collect();
    let cells = |row: &str| row.split_whitespace().count();
    let has_cells = cells(rows.first()?) > 1 && rows.iter().all(|row| cells(row) == cells(rows[0]));
    let is_short = |row: &&str| {
        row.split_whitespace().all(|cell| cell.chars().count() == 1 || cell.parse::<i64>().is_ok())
    };
    let has_cells = has_cells && rows.iter().all(is_short);
    let indent =
        rows.iter().map(|row| row.chars().take_while(|c| c.is_whitespace()).count()).min()?;
    let symbols = |row| -> Vec<&str> {
        if has_cells {
            str::split_whitespace(row).collect()
        } else {
            str::trim_end(row).matches(|_| true).skip(indent).collect()
        }
    };
    let width = rows.iter().map(|&row| symbols(row).len()).max()?;
    let census = Census::take((width, rows.len()), legend, &|visit| {
        for (y, &row) in rows.iter().enumerate() {
            for (x, symbol) in symbols(row).into_iter().enumerate() {
                visit(x, y, symbol);
            }
        }
    });
    census.explain_unknown()
}

/// The number that is there most often, and of those the first.
fn commonest(numbers: &[usize]) -> usize {
    let mut sorted = numbers.to_vec();
    sorted.sort_unstable();
    let runs = sorted.chunk_by(|a, b| a == b);
    runs.max_by_key(|run| (run.len(), run[0] == numbers[0])).map_or(0, |run| run[0])
}

/// The quick way, for rows as keymaze writes them.
fn read_plain(rows: &[Line], legend: &Legend) -> Result<Sketch, ParseError> {
    let width = rows[0].text.len();
    let mut sketch = Sketch::blank(width, rows.len(), Place::new(rows[0].number, 1))?;
    let square = |byte| legend.byte(byte).unwrap_or(Square::FLOOR);
    let draft = &mut sketch.draft;
    let mut costly = false;
    for (tiles, row) in draft.tiles_mut().chunks_exact_mut(width).zip(rows) {
        for (tile, square) in tiles.iter_mut().zip(row.text.bytes().map(square)) {
            *tile = square.tile;
            costly |= square.cost != Cost::ONE;
        }
    }
    if costly {
        let symbols = rows.iter().flat_map(|row| row.text.bytes());
        draft.set_costs(symbols.map(|byte| square(byte).cost));
    }
    let codes = bytemuck::cast_slice(draft.tiles());
    sketch.landmarks.reserve(8);
    for range in LANDMARKS.code_ranges() {
        for index in find_codes(codes, range) {
            let pos = draft.size().pos(index);
            let place = Place::new(rows[usize::from(pos.y)].number, usize::from(pos.x) + 1);
            sketch.landmarks.push((pos, place));
        }
    }
    Ok(sketch)
}

fn read_typed(rows: &[Line], syntax: &Syntax) -> Result<(Sketch, Cut), ParseError> {
    let legend = &syntax.legend;
    for row in rows {
        refuse_strays(row, legend)?;
    }
    let cut = Cut::of(rows, legend, syntax.spaces)?;
    let width = match syntax.pad {
        Some(_) => rows.iter().map(|row| cut.symbols(row.text, legend).len()).max().unwrap_or(0),
        None => common_width(rows, cut, legend)?,
    };
    let mut sketch = Sketch::blank(width, rows.len(), rows[0].place())?;
    if let Some(pad) = syntax.pad {
        sketch.draft.tiles_mut().fill(pad.tile());
    }
    for (y, row) in (0..).zip(rows) {
        for (x, symbol) in (0..).zip(cut.symbols(row.text, legend)) {
            let square = match legend.cell(symbol) {
                Some(square) => square,
                None if symbol.trim().is_empty() => Square::FLOOR,
                None => return Err(row.place_of(symbol).error(legend.unknown(symbol))),
            };
            sketch.draw(Pos::new(x, y), square, || row.place_of(symbol));
            if syntax.template && symbol == "?" {
                sketch.open.push(Pos::new(x, y));
            }
        }
    }
    Ok((sketch, cut))
}

/// Fails on the first character of `row` that is no tile.
fn refuse_strays(row: &Line, legend: &Legend) -> Result<(), ParseError> {
    if row.kind.is_row() {
        return Ok(());
    }
    if known_field(row).is_some() || row.kind == Kind::Field && row.text.contains(": ") {
        return Err(row.place().error(
            "a field cannot follow a row; move it above its grid, or put a blank line before it \
             if it begins the next level",
        ));
    }
    let has_cells = row.text.trim().contains(char::is_whitespace);
    let cells =
        row.text.split_whitespace().filter(|cell| !has_cells || legend.cell(cell).is_none());
    let stray = cells.flat_map(|cell| cell.matches(|c| legend.char(c).is_none())).next();
    let Some(stray) = stray else { return Ok(()) };
    let is_title = has_word(row.text) && !row.text.contains(['.', '#']);
    let otherwise =
        if is_title { " (if this line is a title, put a blank line before it)" } else { "" };
    Err(row.place_of(stray).error(legend.unknown(stray) + otherwise))
}

/// The width of every row. The one to blame is the first that differs from most.
fn common_width(rows: &[Line], cut: Cut, legend: &Legend) -> Result<usize, ParseError> {
    let widths: Vec<usize> = rows.iter().map(|row| cut.symbols(row.text, legend).len()).collect();
    let width = commonest(&widths);
    let Some(odd) = widths.iter().position(|&other| other != width) else { return Ok(width) };
    let (row, found) = (&rows[odd], widths[odd]);
    let beyond = cut.symbols(row.text, legend).get(width).copied();
    let place = row.place_of(beyond.unwrap_or(&row.text[row.text.trim_end().len()..]));
    let model = rows[widths.iter().position(|&other| other == width).unwrap_or(0)].number;
    let has_edge_space = row.text.trim() != row.text && matches!(cut, Cut::Gaps);
    let mut message = say(ragged(found, format_args!("the row on line {model}"), width));
    if has_edge_space {
        message =
            message + " (if spaces are floor, pass " + Hint::Spaces(Some(Spaces::Floor)) + ")";
    } else if odd == 0 && row.text.trim().chars().all(char::is_alphanumeric) {
        message = message + " (if this line is a title, write `name:` before it)";
    } else {
        message = message + ", or if blanks were trimmed from the short ones pass " + Hint::Pad;
    }
    Err(place.error(message))
}

/// The message for a row of `found` tiles, where the `model` row has `width`.
pub(crate) fn ragged(found: usize, model: impl std::fmt::Display, width: usize) -> String {
    let found = counted(found, "tile");
    format!("this row has {found} and {model} has {width}; make every row the same length")
}

impl Sketch {
    /// Draws row `y` from its characters, which are as many as the grid is wide.
    pub fn draw_row(
        &mut self,
        y: u16,
        row: &str,
        legend: &Legend,
        place: impl Fn(&str) -> Place,
    ) -> Result<(), ParseError> {
        for (x, (at, c)) in (0..).zip(row.char_indices()) {
            let unknown = || place(&row[at..]).error(legend.unknown(&c.to_string()));
            self.draw(Pos::new(x, y), legend.char(c).ok_or_else(unknown)?, || place(&row[at..]));
        }
        Ok(())
    }
}
