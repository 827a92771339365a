//! Putting another grid into a sheet, below whatever title and fields it has.

use engine::grid::Pos;
use engine::level::Level;
use engine::level::text::normalized;

use super::read::separator;
use super::write::{Drawing, cell_at, headings};
use crate::format::export::{Draw, ExportError, Losses};
use crate::format::revision::{Revised, Spelling, Swap};

pub(in crate::format) fn revise(swap: &Swap) -> Revised {
    let above = swap.text.split_inclusive('\n').take((swap.begins.line as usize).saturating_sub(1));
    let (above, old) = swap.text.split_at(above.map(str::len).sum());
    let separator = char::from(separator(old.trim_end()));
    let retouched = |spelling| {
        let width = cells(old.lines().next()?, separator).len();
        Some(
            with_headings(above, separator, width, swap)
                + &retouched(old, separator, spelling, swap)?,
        )
    };
    if let Some(revision) = swap.in_place(retouched) {
        return Ok(revision);
    }
    let grid = |level: &Level| -> Result<String, ExportError> {
        let cells =
            Drawing(swap.options.legend.clone()).draw(level, None, &mut Losses::default())?;
        let cells = String::from_utf8_lossy(&cells).replace(',', &separator.to_string());
        Ok(cells.split_inclusive('\n').skip(rules(level, swap).lines().count()).collect())
    };
    let above = with_headings(above, separator, swap.new.size().width().into(), swap);
    let revision = (swap.finish)(&(above + &grid(swap.new)?))?;
    let again = swap.old_level().and_then(|level| grid(&level).ok());
    let is_plain = again.is_some_and(|again| again.trim_end() == old.trim_end());
    let loss = "every cell gets its tile's symbol, and any margin round the grid is dropped";
    Ok(revision.losing_if(!is_plain, loss))
}

fn symbol(level: &Level, pos: Pos, swap: &Swap) -> Option<(String, bool)> {
    cell_at(level, pos, &swap.options.legend).ok()
}

/// A line for each field of `level` that bears on its answer.
fn rules(level: &Level, swap: &Swap) -> String {
    headings(level, |pos| symbol(level, pos, swap).is_some_and(|(_, shows_cost)| shows_cost))
}

/// The rows `above` the grid, with the new level's name and rules. A row has `width` cells.
fn with_headings(above: &str, separator: char, width: usize, swap: &Swap) -> String {
    let row = |heading: &str| {
        let quote = if heading.contains([separator, '"']) { "\"" } else { "" };
        let rest = separator.to_string().repeat(width - 1);
        format!("{quote}{}{quote}{rest}\n", heading.replace('"', "\"\""))
    };
    let key = |line: &str| {
        let mut words = line.split([separator, ':', '"']).map(str::trim);
        words.find(|word| !word.is_empty()).map(normalized).unwrap_or_default()
    };
    let mut rows = Vec::from_iter(above.split_inclusive('\n').map(String::from));
    let (old, new) = (swap.old_level().map(|level| rules(&level, swap)), rules(swap.new, swap));
    for name in ["costs", "closeddoor"] {
        let lines =
            |rules: &str| Vec::from_iter(rules.lines().filter(|line| key(line) == name).map(row));
        if old.as_deref().map(lines) != Some(lines(&new)) {
            rows.retain(|row| key(row) != name);
            rows.splice(..0, lines(&new));
        }
    }
    let (old, new) = (&swap.old.labels.name, &swap.new.labels().name);
    if old != new {
        let title =
            old.as_ref().and_then(|old| rows.iter().position(|row| row.contains(old.as_str())));
        let named = new.as_ref().map(|new| row(&format!("name: {new}")));
        rows.splice(title.map_or(0..0, |title| title..title + 1), named);
    }
    rows.concat()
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
        let plain = || Some(symbol(swap.new, pos, swap)?.0);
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
