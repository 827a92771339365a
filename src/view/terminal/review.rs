//! What was found by checking a level.

use engine::level::Level;

use super::ink::Ink;
use super::layout::side_by_side;
use super::solution::figures;
use super::{Mark, Picture};
use crate::review::{Diagnosis, Findings, SquareChange, describe};
use crate::words::{counted, list, printable};

pub fn findings(ink: Ink, findings: &Findings, columns: usize) -> Vec<String> {
    let level = &findings.entry.level;
    let mut lines = vec![ink.bold(printable(&describe(&findings.entry)))];
    match &findings.best {
        Ok(best) => lines.push(format!("{} {}", ink.good("solvable:"), figures(best.figures))),
        Err(diagnosis @ Diagnosis { reason, cut_off, .. }) => {
            lines.push(format!("{} {reason}", ink.bad(format!("unsolvable ({}):", reason.name()))));
            lines.push(format!(
                "cut off: {}",
                list(cut_off.iter().map(|&pos| findings.thing_at(pos)))
            ));
            lines.extend(stuck(ink, level, diagnosis, columns));
        }
    }
    lines.extend(challenge(ink, findings));
    for note in &findings.notes {
        lines.push(format!("{} {}", ink.cyan("note:"), findings.message(note)));
    }
    if let Some(changes) = &findings.what_if {
        lines.extend(what_if(ink, level, findings.par(), changes));
    }
    lines
}

/// Why the level is tricky or dull, and a picture of its lures and its idle pieces if it has any.
fn challenge(ink: Ink, findings: &Findings) -> Vec<String> {
    /// A larger picture would scroll the words away.
    const MOST_SQUARES: usize = 16_384;
    let Some((trickiness, verdict)) = findings.trickiness() else { return Vec::new() };
    let mut lines = vec![format!("{} {trickiness} of 100, {verdict}", ink.cyan("trickiness:"))];
    lines.extend(findings.reasons().iter().map(|reason| format!("  {reason}")));

    let (level, lures) = (&findings.entry.level, findings.lures());
    let idle = [findings.idle_hazards(), findings.idle_gates()].concat();
    let keys = [(lures, "~ looks like a short cut"), (&idle, "x changes nothing")];
    let keys: Vec<_> =
        keys.iter().filter(|(squares, _)| !squares.is_empty()).map(|(_, key)| *key).collect();
    if !keys.is_empty() && level.size().squares() <= MOST_SQUARES {
        let picture = Picture::new(level).marked(lures.iter().copied(), Mark::Lure);
        lines.extend(picture.marked(idle.iter().copied(), Mark::Idle).lines(ink));
        lines.push(ink.dim(keys.join("; ")));
    }
    lines
}

/// The findings in one line, for a list.
pub fn verdict(ink: Ink, findings: &Findings) -> String {
    let (word, detail) = match &findings.best {
        Ok(best) => (ink.good("solvable  "), counted(best.figures.steps, "step")),
        Err(stuck) => (ink.bad("unsolvable"), stuck.reason.name().to_owned()),
    };
    let title = printable(&describe(&findings.entry));
    format!("{word}  {title}: {detail}, {}", counted(findings.notes.len(), "note"))
}

/// The level beside the same with its reachable region and what blocks it.
fn stuck(ink: Ink, level: &Level, diagnosis: &Diagnosis, columns: usize) -> Vec<String> {
    let marked = Picture::new(level).marked(diagnosis.reachable.iter().copied(), Mark::Reachable);
    let marked = marked.marked(diagnosis.blockers.iter().copied(), Mark::Blocker).lines(ink);
    // In colour a blocker keeps its symbol, so one picture tells all.
    let mut lines = ink.either(
        side_by_side(&[Picture::new(level).lines(Ink::Plain), marked.clone()], columns),
        marked,
    );
    lines.push(ink.dim("o can be reached; X is in the way"));
    lines
}

/// The level with each square that matters replaced by the change in par.
fn what_if(ink: Ink, level: &Level, par: Option<u64>, changes: &[SquareChange]) -> Vec<String> {
    let label = |change: &SquareChange| match (par, change.steps) {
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
    let key = match (par, level.objective().figure_name()) {
        (Some(_), "steps") => "blocked: +N more steps, X unsolvable; opened: -N fewer steps".into(),
        (Some(_), figure) => {
            format!("blocked: +N more {figure}, X unsolvable; opened: -N less {figure}")
        }
        (None, "steps") => "opened: =N solvable in N steps".into(),
        (None, figure) => format!("opened: =N solvable with {figure} N"),
    };
    cells.chunks(level.size().width().into()).map(<[_]>::concat).chain([ink.dim(key)]).collect()
}
