//! The pictures of `check`.

use super::layout::side_by_side;
use super::{Ink, Mark, Picture};
use crate::level::Level;
use crate::review::{Change, Diagnosis};
use crate::solve::Region;

/// The level beside the same with its reachable region and what blocks it.
pub fn stuck(
    ink: Ink,
    level: &Level,
    region: &Region,
    diagnosis: &Diagnosis,
    columns: usize,
) -> Vec<String> {
    let reachable = level.size().positions().filter(|&pos| region.contains(pos));
    let marked = Picture::new(level).marked(reachable, Mark::Reachable);
    let marked = marked.marked(diagnosis.blockers.iter().copied(), Mark::Blocker).lines(ink);
    // In colour a blocker keeps its symbol, so one picture tells all.
    let mut lines = ink.either(
        side_by_side(&[Picture::new(level).lines(Ink::Plain), marked.clone()], columns),
        marked,
    );
    lines.push(ink.dim("o can be reached; X is in the way"));
    lines
}

/// The level with each square that matters replaced by the change in steps.
pub fn what_if(ink: Ink, level: &Level, steps: Option<u64>, changes: &[Change]) -> Vec<String> {
    let label = |change: &Change| match (steps, change.steps) {
        (Some(before), Some(after)) => format!("{:+}", after as i64 - before as i64),
        (None, Some(after)) => format!("={after}"),
        (_, None) => "X".to_owned(),
    };
    let width = changes.iter().map(|change| label(change).len()).max().unwrap_or(1) + 1;
    let mut cells: Vec<_> = level
        .size()
        .positions()
        .map(|pos| ink.dim(format!("{:>width$}", level.symbol(pos))))
        .collect();
    for change in changes {
        let cell = format!("{:>width$}", label(change));
        cells[level.size().index(change.pos)] =
            if change.opened { ink.good(cell) } else { ink.bad(cell) };
    }
    let key = match steps {
        Some(_) => "blocked: +N more steps, X unsolvable; opened: -N fewer steps",
        None => "opened: =N solvable in N steps",
    };
    cells.chunks(level.size().width().into()).map(<[_]>::concat).chain([ink.dim(key)]).collect()
}
