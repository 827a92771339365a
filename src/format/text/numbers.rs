//! Lines of numbers beside a grid, such as its size and the positions of its ends.

use super::header::has_word;
use super::line::{Kind, Line};
use crate::format::{Hint, Message, say};
use engine::level::Tile;

/// The numbers of a line that holds nothing else: `7`, `3 5`, `3,5` or `(3, 5)`.
fn numbers(line: &Line) -> Option<Vec<usize>> {
    if line.text.len() > 48 {
        return None;
    }
    let words = line.text.split([' ', '\t', ',', '(', ')']).filter(|word| !word.is_empty());
    let numbers: Vec<_> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
    (!numbers.is_empty()).then_some(numbers)
}

fn is_header(line: &Line) -> bool {
    matches!(line.kind, Kind::Field | Kind::Comment)
}

/// The first line of a `block` after its fields, if it is one number or two.
pub(super) fn size_line(block: &[Line]) -> Option<(usize, Vec<usize>)> {
    let at = block.iter().position(|line| !is_header(line))?;
    let (next, sides) = (block.get(at + 1)?, numbers(&block[at])?);
    let is_size = sides.len() == 2 || sides.len() == 1 && block[at].width() < next.width();
    is_size.then_some((at, sides))
}

/// The lines above and below the grid of a `block` that hold a few numbers, and are no rows of it.
/// A size by itself does not count. A block that `has_company` may be such lines alone.
pub(super) fn beside_grid<'a>(block: &[Line<'a>], has_company: bool) -> Vec<Line<'a>> {
    let mut lines = block.to_vec();
    lines.retain(|line| !is_header(line) && (!has_word(line.text) || line.kind.is_row()));
    let is_pair = |line: &Line| numbers(line).is_some_and(|numbers| numbers.len() == 2);
    if has_company && lines.len() <= 3 && lines.iter().all(is_pair) {
        return lines;
    }
    let Some(row) = lines.iter().max_by_key(|line| line.width()) else { return Vec::new() };
    let row = lines.iter().rfind(|line| numbers(line).is_none()).unwrap_or(row);
    let cells = row.text.split([' ', '\t', ',']).filter(|cell| !cell.is_empty()).count();
    let is_beside = |line: &&Line| match numbers(line).map(|numbers| numbers.len()) {
        Some(1) => line.width() <= 4 && line.width() + 1 < row.width(),
        Some(count @ 2..=6) if line.width() == row.width() => cells == 1 && count < 4,
        Some(count @ 2..=6) => {
            count + 1 < cells || cells == 1 || numbers(row).is_none() && count != cells
        }
        _ => false,
    };
    let above = lines.iter().take_while(is_beside).count();
    let below = lines[above..].iter().rev().take_while(is_beside).count();
    if (above, below) == (1, 0) && size_line(block).is_some() {
        return Vec::new();
    }
    lines.drain(above..lines.len() - below);
    lines
}

/// Why these `lines` are not read, and what to do about it.
pub(super) fn explain(lines: &[Line]) -> Message {
    let numbers = crate::words::short_list(lines.iter().map(|line| line.number), 6);
    let subject = match lines {
        [_] => format!("line {numbers} holds"),
        _ => format!("lines {numbers} hold"),
    };
    say(format!(
        "{subject} only numbers, perhaps a size or positions, and nothing says which is which; \
         remove them, or to skip them give the column and the row of each end, from 0, with "
    )) + Hint::Place(Tile::Start, None)
        + " and "
        + Hint::Place(Tile::Door, None)
}
