//! Putting another grid into a sheet, below whatever title and fields it has.

use super::read::separator;
use super::write::Drawing;
use crate::format::export::{Draw, ExportError, Losses};
use crate::format::revision::{Revised, Spelling, Swap};
use crate::format::text::symbol_at;
use crate::grid::Pos;
use crate::level::Level;

pub(in crate::format) fn revise(swap: &Swap) -> Revised {
    let above = swap.text.split_inclusive('\n').take((swap.begins.line as usize).saturating_sub(1));
    let (above, old) = swap.text.split_at(above.map(str::len).sum());
    let separator = char::from(separator(old.trim_end()));
    let retouched = |spelling| Some([above, &retouched(old, separator, spelling, swap)?].concat());
    if let Some(revision) = swap.in_place(retouched) {
        return Ok(revision);
    }
    let grid = |level: &Level| -> Result<String, ExportError> {
        let cells =
            Drawing(swap.options.legend.clone()).draw(level, None, &mut Losses::default())?;
        Ok(String::from_utf8_lossy(&cells).replace(',', &separator.to_string()))
    };
    let revision = (swap.finish)(&[above, &grid(swap.new)?].concat())?;
    let again = swap.old_level().and_then(|level| grid(&level).ok());
    let is_plain = again.is_some_and(|again| again.trim_end() == old.trim_end());
    let loss = "every cell gets its tile's symbol, and any margin round the grid is dropped";
    Ok(revision.losing_if(!is_plain, loss))
}

/// The `grid` with only the cells that have changed written anew.
fn retouched(grid: &str, separator: char, spelling: Spelling, swap: &Swap) -> Option<String> {
    let old = Vec::from_iter(grid.split('\n').map(|line| cells(line, separator)));
    let filled = Vec::from_iter((0..old.len()).filter(|&line| old[line] != [""]));
    let place = |pos: Pos| {
        let column = swap.begins.column.checked_sub(1)? + usize::from(pos.x);
        Some((*filled.get(usize::from(pos.y))?, column))
    };
    let typed = |pos| place(pos).and_then(|(line, x)| Some((*old[line].get(x)?).to_owned()));
    let mut new: Vec<Vec<String>> =
        old.iter().map(|row| row.iter().map(|&cell| cell.to_owned()).collect()).collect();
    let mut usual = swap.usual(spelling, typed);
    for pos in swap.strokes()? {
        let fits = |symbol: &str| symbol.len() == 1 && symbol != " ";
        let plain = || Some(symbol_at(swap.new, pos, &swap.options.legend, fits).ok()?.0);
        let (line, column) = place(pos)?;
        *new[line].get_mut(column)? = usual.remove(&pos).or_else(plain)?;
    }
    Some(Vec::from_iter(new.iter().map(|row| row.join(&separator.to_string()))).join("\n"))
}

/// The cells of a line, with their quotes and padding.
fn cells(line: &str, separator: char) -> Vec<&str> {
    let mut is_quoted = false;
    let ends_cell = |c: char| {
        is_quoted ^= c == '"';
        c == separator && !is_quoted
    };
    line.split(ends_cell).collect()
}
