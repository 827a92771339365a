//! White space in a grid: indentation, a gap between tiles, or floor.

use super::error::{ParseError, Place};
use super::hint::{Hint, say};
use super::legend::Legend;
use super::line::Line;
use super::spaces::Spaces;
use super::square::Square;

/// How a grid's rows are cut into squares.
#[derive(Debug, Clone, Copy)]
pub(super) enum Cut {
    /// White space only separates.
    Gaps,
    /// Every character from column `from` up to `to` is a square.
    Columns { from: usize, to: usize },
}

impl Cut {
    pub fn of(rows: &[Line], legend: &Legend, told: Option<Spaces>) -> Result<Self, ParseError> {
        if rows.iter().any(|row| row.text.trim().contains('\t')) {
            refuse_empty_cells(rows)?;
            return Ok(Self::Gaps);
        }
        match told.or(legend.char(' ').map(|_| Spaces::Floor)) {
            Some(Spaces::Separator) => return Ok(Self::Gaps),
            Some(Spaces::Floor) => return Self::columns(rows, legend, true),
            None => {}
        }
        let is_dot = |c| !matches!(c, '*' | '1') && legend.char(c) == Some(Square::FLOOR);
        let is_floor = |c| is_dot(c) || c == '1' && legend.given("1") == Some(Square::FLOOR);
        let has_dot = rows.iter().any(|row| row.text.contains(is_floor));
        let gap = rows.iter().find_map(|row| Some((row, gaps(row).next()?)));
        let Some((row, gap)) = gap else {
            let aligned = rows.iter().all(|row| indent(row) == indent(&rows[0]));
            return if has_dot || aligned {
                Ok(Self::Gaps)
            } else {
                Self::columns(rows, legend, false)
            };
        };
        let step = if has_dot { gap.chars().count() } else { 1 };
        let alternates = rows.iter().all(|row| {
            row.text.split_whitespace().all(|tile| tile.chars().count() == 1)
                && gaps(row).all(|gap| gap.chars().count() == step)
        });
        match (has_dot, alternates) {
            (true, true) => Ok(Self::Gaps),
            (false, false) => Self::columns(rows, legend, false),
            _ => Err(row.place_of(gap).error(
                say("a space here could be floor or a gap between tiles; remove the spaces, or \
                     say which with ")
                    + Hint::Spaces(None),
            )),
        }
    }

    /// With spaces as floor, a margin of them may be a column of floor. It is dropped where it
    /// could join no two squares, and otherwise is floor only if the user has `told` us so.
    fn columns(rows: &[Line], legend: &Legend, told: bool) -> Result<Self, ParseError> {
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
        if (left || right) && !told {
            let column = if left { 1 } else { to + 1 };
            return Err(Place::new(rows[0].number, column).error(
                say(
                    "the spaces at this edge of the grid could be floor or a margin; remove them, \
                     or pass ",
                ) + Hint::Spaces(Some(Spaces::Floor)),
            ));
        }
        Ok(Self::Columns { from: if left { 0 } else { from }, to: if right { end } else { to } })
    }

    /// The symbols of one row, as slices of it.
    pub fn symbols<'a>(self, row: &'a str, legend: &Legend) -> Vec<&'a str> {
        let characters = |text: &'a str| text.matches(|_| true);
        match self {
            Self::Columns { from, to } => characters(row).take(to).skip(from).collect(),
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
