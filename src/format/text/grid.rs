//! Rows of symbols, turned into squares. White space may be an indent, a gap or floor.

use engine::grid::{Pos, find_codes};
use engine::level::{Cost, Tile, TileSet};

use super::header::{has_word, known_field};
use super::line::{Kind, Line, Syntax};
use crate::format::declaring::FieldForm;
use crate::format::spacing::{self, FilledColumns, Spacing, either_meaning_of_a_space};
use crate::format::symbol_counts::SymbolCounts;
use crate::format::symbols::ragged;
use crate::format::{Hint, Legend, Message, ParseError, Place, RawLevel, Spaces, Square, say};

/// The grid that `rows` draw, of which there is at least one, and how they were cut into squares.
pub(super) fn read(rows: &[Line], syntax: &Syntax) -> Result<(RawLevel, RowSplit), ParseError> {
    let width = rows[0].text.len();
    let is_plain = |row: &Line| row.kind == Kind::PlainRow && row.text.len() == width;
    let is_narrow = syntax.spacing.tile_width.is_none_or(|width| width.get() == 1);
    let (mut raw, split) = if !syntax.template && is_narrow && rows.iter().all(is_plain) {
        (read_plain(rows, &syntax.legend)?, RowSplit::Columns { from: 0, to: width, step: 1 })
    } else {
        read_typed(rows, syntax)?
    };
    raw.drawn = true;
    raw.field_form = FieldForm::Line;
    Ok((raw, split))
}

/// Calls `visit` with the column, the row and the symbol of each square.
pub(super) fn each_symbol(
    rows: &[Line],
    split: RowSplit,
    legend: &Legend,
    visit: &mut dyn FnMut(usize, usize, &str),
) {
    for (y, row) in rows.iter().enumerate() {
        if let (Kind::PlainRow, RowSplit::Columns { from: 0, to, step: 1 }) = (row.kind, split) {
            for x in 0..to.min(row.text.len()) {
                visit(x, y, &row.text[x..=x]);
            }
            continue;
        }
        for (x, symbol) in split.symbols(row.text, legend).into_iter().enumerate() {
            visit(x, y, symbol);
        }
    }
}

/// One message for all that is unknown among the lines of a `block` that could not be read.
pub(super) fn explain_unknown(block: &[Line], syntax: &Syntax) -> Option<Message> {
    let legend = &syntax.legend;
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
    let cut = |step: usize| {
        let symbols = |row| {
            let to = str::trim_end(row).chars().count();
            let columns = RowSplit::Columns { from: indent, to, step };
            if has_cells { row.split_whitespace().collect() } else { columns.symbols(row, legend) }
        };
        Vec::from_iter(rows.iter().copied().map(symbols))
    };
    let Spacing { spaces, tile_width } = syntax.spacing;
    let spaced = FilledColumns::of(&rows).filter(|_| spaces != Some(Spaces::Floor));
    let step = tile_width.map(|width| width.get().into()).or(spaced.map(|columns| columns.step));
    let mut grid = cut(step.unwrap_or(1));
    let width = |grid: &[Vec<&str>]| grid.iter().map(Vec::len).max().unwrap_or(0);
    let is_like_corner = |x: usize, y: usize| grid[y].get(x) == grid[0].first();
    let repeats = spacing::repeats((width(&grid), grid.len()), is_like_corner);
    let repeats = repeats.filter(|_| step.is_none() && !has_cells);
    if let Some(repeats) = repeats {
        grid = cut(repeats.into());
    }
    let counts = SymbolCounts::of((width(&grid), grid.len()), legend, &|visit| {
        for (y, row) in grid.iter().enumerate() {
            for (x, symbol) in row.iter().enumerate() {
                visit(x, y, symbol);
            }
        }
    });
    let message = counts.explain_unknown(FieldForm::Line)?;
    Some(match repeats {
        Some(width) => {
            message
                + say(format!("; each square is {width} characters wide, so pass "))
                + Hint::TileWidth(width)
                + " too"
        }
        None => message,
    })
}

/// The number that is there most often, and of those the first.
fn commonest(numbers: &[usize]) -> usize {
    let mut sorted = numbers.to_vec();
    sorted.sort_unstable();
    let runs = sorted.chunk_by(|a, b| a == b);
    runs.max_by_key(|run| (run.len(), run[0] == numbers[0])).map_or(0, |run| run[0])
}

/// The fast path, for rows as keymaze writes them.
fn read_plain(rows: &[Line], legend: &Legend) -> Result<RawLevel, ParseError> {
    let width = rows[0].text.len();
    let mut raw = RawLevel::blank(width, rows.len(), Place::new(rows[0].number, 1))?;
    let square = |byte| legend.byte(byte).unwrap_or(Square::FLOOR);
    let draft = &mut raw.draft;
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
    raw.landmarks.reserve(8);
    for range in LANDMARKS.code_ranges() {
        for index in find_codes(codes, range) {
            let pos = draft.size().pos(index);
            let place = Place::new(rows[usize::from(pos.y)].number, usize::from(pos.x) + 1);
            raw.landmarks.push((pos, place));
        }
    }
    Ok(raw)
}

fn read_typed(rows: &[Line], syntax: &Syntax) -> Result<(RawLevel, RowSplit), ParseError> {
    let legend = &syntax.legend;
    for row in rows {
        refuse_strays(row, legend)?;
    }
    let split = RowSplit::of(rows, legend, syntax.spacing)?;
    let width = match syntax.pad {
        Some(_) => rows.iter().map(|row| split.symbols(row.text, legend).len()).max().unwrap_or(0),
        None => common_width(rows, split, legend)?,
    };
    let mut raw = RawLevel::blank(width, rows.len(), rows[0].place())?;
    if let Some(pad) = syntax.pad {
        raw.draft.tiles_mut().fill(pad.tile());
    }
    for (y, row) in (0..).zip(rows) {
        for (x, symbol) in (0..).zip(split.symbols(row.text, legend)) {
            let square = match legend.cell(symbol) {
                Some(square) => square,
                None if symbol.trim().is_empty() => Square::FLOOR,
                None => return Err(row.place_of(symbol).error(legend.unknown(symbol))),
            };
            raw.draw(Pos::new(x, y), square, || row.place_of(symbol));
            if syntax.template && symbol == "?" {
                raw.open.push(Pos::new(x, y));
            }
        }
    }
    Ok((raw, split))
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
fn common_width(rows: &[Line], split: RowSplit, legend: &Legend) -> Result<usize, ParseError> {
    let widths: Vec<usize> = rows.iter().map(|row| split.symbols(row.text, legend).len()).collect();
    let width = commonest(&widths);
    let Some(odd) = widths.iter().position(|&other| other != width) else { return Ok(width) };
    let (row, found) = (&rows[odd], widths[odd]);
    let beyond = split.symbols(row.text, legend).get(width).copied();
    let place = row.place_of(beyond.unwrap_or(&row.text[row.text.trim_end().len()..]));
    let model = rows[widths.iter().position(|&other| other == width).unwrap_or(0)].number;
    let has_edge_space = row.text.trim() != row.text && matches!(split, RowSplit::Gaps);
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

const LANDMARKS: TileSet = TileSet::KEYS.with(Tile::Start).with(Tile::Door);

/// How a grid's rows are cut into squares.
#[derive(Clone, Copy)]
pub(super) enum RowSplit {
    /// White space only separates.
    Gaps,
    /// Every `step` characters from column `from` up to `to` are a square.
    Columns { from: usize, to: usize, step: usize },
}

impl RowSplit {
    pub fn of(rows: &[Line], legend: &Legend, spacing: Spacing) -> Result<Self, ParseError> {
        if rows.iter().any(|row| row.text.trim().contains('\t')) {
            refuse_empty_cells(rows)?;
            return Ok(Self::Gaps);
        }
        let has_dot = rows.iter().any(|row| row.text.contains(|c| legend.is_dot(c)));
        let gap = rows.iter().find_map(|row| Some((row, gaps(row).next()?)));
        let at_gap =
            |message| gap.map_or(rows[0].place(), |(row, gap)| row.place_of(gap)).error(message);
        let apart = gap.filter(|_| has_dot).map_or(1, |(_, gap)| gap.chars().count());
        let alternates = gap.is_some()
            && rows.iter().all(|row| {
                row.text.split_whitespace().all(|tile| tile.chars().count() == 1)
                    && gaps(row).all(|gap| gap.chars().count() == apart)
            });
        let texts = Vec::from_iter(rows.iter().map(|row| row.text));
        let step = spacing.step(&texts, legend).map_err(at_gap)?;
        let is_wide = spacing.tile_width.is_some_and(|width| width.get() > 1);
        if step > 1 && (is_wide || !alternates) {
            let from = rows.iter().map(indent).min().unwrap_or(0);
            let to = rows.iter().map(|row| row.text.trim_end().chars().count()).max().unwrap_or(0);
            // Where spaces are floor, so is a square of them at the edge of every row.
            let end = rows.iter().map(|row| row.text.chars().count()).min().unwrap_or(0);
            let to = if is_wide { to.max(end - end.saturating_sub(from) % step) } else { to };
            return Ok(Self::Columns { from, to, step });
        }
        // Other programs' alphabets have the space as floor, and their files have it as a gap too.
        let is_spaced = step > 1 || alternates && has_dot && legend.given(" ").is_none();
        match spacing.spaces.or(legend.char(' ').filter(|_| !is_spaced).map(|_| Spaces::Floor)) {
            Some(Spaces::Floor) => Self::columns(rows, legend, true),
            Some(Spaces::Separator) => Ok(Self::Gaps),
            None if is_spaced => Ok(Self::Gaps),
            None if gap.is_none()
                && (has_dot || rows.iter().all(|row| indent(row) == indent(&rows[0]))) =>
            {
                Ok(Self::Gaps)
            }
            None if has_dot || alternates || is_table_of_costs(rows) => {
                Err(at_gap(either_meaning_of_a_space()))
            }
            None => Self::columns(rows, legend, false),
        }
    }

    /// Whether each character of a grid with this `row` is a square.
    pub fn is_one_to_one(self, row: &Line) -> bool {
        match self {
            Self::Gaps => gaps(row).next().is_none(),
            Self::Columns { step, .. } => step == 1,
        }
    }

    /// With spaces as floor, a margin of them may be a column of floor. It is dropped where it
    /// could join no two squares, and otherwise is floor only if the user has said so.
    fn columns(rows: &[Line], legend: &Legend, given: bool) -> Result<Self, ParseError> {
        let length = |text: &str| text.chars().count();
        let from = rows.iter().map(indent).min().unwrap_or(0);
        let to = rows.iter().map(|row| length(row.text.trim_end())).max().unwrap_or(0);
        let end = rows.iter().map(|row| length(row.text)).min().unwrap_or(0);
        let joins = |column: usize| {
            let symbols = rows.iter().filter_map(|row| row.text.chars().nth(column));
            symbols.filter(|&c| !legend.char(c).is_some_and(|s| s.tile.is_obstacle())).count() > 1
        };
        let left = from > 0 && rows[0].text.starts_with(' ') && joins(from);
        let right = end > to && joins(to - 1);
        if (left || right) && !given {
            let column = if left { 1 } else { to + 1 };
            return Err(Place::new(rows[0].number, column).error(
                say(
                    "the spaces at this edge of the grid could be floor or a margin; remove them, \
                     or pass ",
                ) + Hint::Spaces(Some(Spaces::Floor)),
            ));
        }
        Ok(Self::Columns {
            from: if left { 0 } else { from },
            to: if right { end } else { to },
            step: 1,
        })
    }

    /// The symbols of one row, as slices of it.
    pub fn symbols<'a>(self, row: &'a str, legend: &Legend) -> Vec<&'a str> {
        let characters = |text: &'a str| text.matches(|_| true);
        match self {
            Self::Columns { from, to, step } => {
                let offset =
                    |column| row.char_indices().nth(column).map_or(row.len(), |(at, _)| at);
                spacing::symbols(&row[offset(from.min(to))..offset(to)], step, legend)
            }
            Self::Gaps if !row.trim().contains(char::is_whitespace) => {
                characters(row.trim()).collect()
            }
            Self::Gaps => {
                let mut symbols = Vec::new();
                for cell in row.split_whitespace() {
                    if legend.given(cell).is_some() || cell.bytes().all(|b| b.is_ascii_digit()) {
                        symbols.push(cell);
                    } else {
                        symbols.extend(characters(cell));
                    }
                }
                symbols
            }
        }
    }
}

/// Whether every row has as many cells, of which some are numbers of two digits or more.
fn is_table_of_costs(rows: &[Line]) -> bool {
    let is_long = |cell: &str| cell.len() > 1 && cell.bytes().all(|byte| byte.is_ascii_digit());
    let is_cell = |cell: &str| is_long(cell) || cell.chars().count() == 1;
    let width = gaps(&rows[0]).count();
    let cells = || rows.iter().flat_map(|row| row.text.split_whitespace());
    width > 0
        && rows.iter().all(|row| gaps(row).count() == width)
        && cells().all(is_cell)
        && cells().any(is_long)
}

fn indent(row: &Line) -> usize {
    row.text.chars().take_while(|c| c.is_whitespace()).count()
}

/// The runs of white space between a row's tiles.
fn gaps<'a>(row: &Line<'a>) -> impl Iterator<Item = &'a str> {
    row.text.trim().split(|c: char| !c.is_whitespace()).filter(|gap| !gap.is_empty())
}

/// Two tabs in a row, or one more at the start, may be a spreadsheet's empty cell.
fn refuse_empty_cells(rows: &[Line]) -> Result<(), ParseError> {
    let tabs = |text: &str| text.matches('\t').count();
    let margin = |row: &Line| tabs(&row.text[..row.text.len() - row.text.trim_start().len()]);
    for row in rows {
        let doubled = gaps(row).find(|gap| tabs(gap) > 1);
        if doubled.is_some() || margin(row) != margin(&rows[0]) {
            return Err(row.place_of(doubled.unwrap_or(row.text)).error(
                say("there is no tile between these tabs; draw one, or pass ")
                    + Hint::Format("csv")
                    + " to read an empty cell as floor",
            ));
        }
    }
    Ok(())
}
