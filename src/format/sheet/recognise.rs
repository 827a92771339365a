//! Telling a sheet from level text.

use crate::format::source::Head;
use crate::format::text::Legend;

pub(in crate::format) fn recognises(head: &Head) -> bool {
    head.has_extension && !is_unsplit_drawing(head.text)
        || [',', ';'].into_iter().any(|comma| is_sheet(head.text, comma, head.legend))
}

/// Whether rows of tiles were pasted into a sheet's first column.
fn is_unsplit_drawing(text: &str) -> bool {
    let is_row = |line: &str| line.trim().len() > 1 && line.contains(['.', '#']);
    !text.contains([',', ';', '\t']) && text.lines().any(is_row)
}

/// Whether lines of cells with `comma` between them outnumber rows of level text.
fn is_sheet(text: &str, comma: char, legend: &Legend) -> bool {
    let is_cell = |cell: &str| cell.chars().count() < 2 || legend.cell(cell).is_some();
    let is_cells = |line: &&str| {
        let cells = || line.split(comma).map(|cell| cell.trim().trim_matches('"'));
        line.contains(comma)
            && !line.starts_with("; ")
            && cells().all(is_cell)
            && cells().any(|cell| !cell.is_empty())
    };
    let is_row = |line: &&str| {
        !line.trim().is_empty()
            && line.chars().all(|c| c.is_whitespace() || legend.char(c).is_some())
    };
    let (cells, rows) =
        (text.lines().filter(is_cells).count(), text.lines().filter(is_row).count());
    legend.char(comma).is_none() && cells > 2 * rows
}
