//! What `solve` and `check` say about one level.

use engine::level::{BadMove, Figures, Level, Mechanic, Replay, Route, text};
use engine::solve::{Objective, Reason, Solution};

use super::layout::{Ink, side_by_side};
use super::picture::{Mark, Picture};
use crate::review::{Attempt, Diagnosis, Findings, SolveReport, SquareChange, describe};
use crate::words::{counted, grouped, printable, short_list};

/// The most keys and doors to name: all that a plain level can have.
const MOST_THINGS: usize = Level::MAX_KEYS + 1;

/// The best routes, or else the route that was given beside the best. In plain ink it is still level
/// text, with the remarks as comments.
pub fn solution(ink: Ink, report: &SolveReport, columns: usize) -> Vec<String> {
    let level = &report.level;
    let (remarks, picture) = match (&report.attempt, report.best.as_deref()) {
        (Some(given @ Attempt::Played(route, _)), _) => {
            (judged(ink, report, given), attempt(ink, level, route))
        }
        (Some(given), _) => (judged(ink, report, given), Picture::new(level).lines(ink)),
        (None, Err(&reason)) => (vec![unsolvable(ink, reason)], Picture::new(level).lines(ink)),
        (None, Ok([(objective, best)])) => {
            let mut remarks = vec![format!("{objective}: {}", ink.good(figures(best.figures)))];
            if let Some(cheaper) = report.cheaper {
                let cheaper = figures(cheaper);
                remarks.push(format!("a cheaper route exists: {cheaper} (--objective cheapest)"));
            }
            if ink == Ink::Plain && level.mechanics().has(Mechanic::Ice) {
                // On ice the route would hide the tile, so it gets a picture among the comments.
                let rows = Picture::with_route(level, &best.route).with_slides().lines(ink);
                remarks.extend(rows.iter().map(|row| format!("slides: |{row}|")));
            }
            (remarks, drawn(ink, level, &best.route))
        }
        (None, Ok(several)) => (Vec::new(), compared(ink, level, several, columns)),
    };
    [heading(ink, level, remarks), picture].concat()
}

fn unsolvable(ink: Ink, reason: Reason) -> String {
    let verdict = ink.bad(format!("{} ({})", reason.verdict(), reason.name()));
    let advice = if reason == Reason::Limit { "" } else { "; `keymaze check` shows where" };
    format!("{verdict}: {reason}{advice}")
}

fn played(ink: Ink, report: &SolveReport, route: &Route, replay: &Replay) -> String {
    let here = report.shown(replay.player.pos());
    match replay.bad_move {
        Some(BadMove { index, stop, .. }) => {
            let (number, letter) = (index + 1, route.moves()[index].letter());
            ink.bad(format!(
                "your route is illegal at move {number} ({letter} from {here}): {stop}"
            ))
        }
        None if replay.won => {
            format!("{}: {}", ink.good("your route wins"), figures(replay.figures))
        }
        None => {
            let missing = counted(report.level.keys_missing(replay.player), "key");
            ink.bad(format!(
                "your route is legal but does not win: it ends at {here} with {missing} missing"
            ))
        }
    }
}

fn judged(ink: Ink, report: &SolveReport, attempt: &Attempt) -> Vec<String> {
    let mut remarks = vec![match (attempt, report.solvable()) {
        (Attempt::Played(route, replay), _) => played(ink, report, route, replay),
        (Attempt::Unreadable(error), _) => {
            ink.bad(format!("your route cannot be followed: {error}"))
        }
        (Attempt::Impossible, Some(false)) => ink.good("you are right: it cannot be won"),
        (Attempt::Impossible, Some(true)) => ink.bad("you call it impossible, but it can be won"),
        (Attempt::Impossible, None) => "you call it impossible, which cannot be checked".into(),
    }];
    match report.best.as_ref().map(|best| &best[0]) {
        Err(&reason) => remarks.push(unsolvable(ink, reason)),
        Ok((objective, best)) => {
            remarks.push(format!("{objective}: {}", figures(best.figures)));
            match report.excess_over(best) {
                None => {}
                Some([0, 0, 0]) => remarks.push("nothing is better".into()),
                Some([steps, exposure, cost]) => {
                    remarks.push(format!(
                        "excess: {steps:+} steps, {exposure:+} exposure, {cost:+} cost"
                    ));
                }
            }
        }
    }
    remarks
}

fn figures(Figures { steps, exposure, cost }: Figures) -> String {
    format!("{}, exposure {}, cost {}", counted(steps, "step"), grouped(exposure), grouped(cost))
}

/// The level's fields, then `remarks`.
fn heading(ink: Ink, level: &Level, remarks: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut fields = Vec::new();
    text::write_fields(&mut fields, level, None);
    let fields = String::from_utf8_lossy(&fields);
    let field = |line: &str| if line.starts_with("name:") { ink.bold(line) } else { ink.dim(line) };
    fields
        .lines()
        .map(field)
        .chain(remarks.into_iter().map(|remark| format!("; {remark}")))
        .collect()
}

/// `route:` fields, then the grid with the route on it.
fn drawn(ink: Ink, level: &Level, route: &Route) -> Vec<String> {
    let letters = |moves: &[_]| format!("route: {}", ink.cyan(Route::from(moves.to_vec())));
    route
        .moves()
        .chunks(72)
        .map(letters)
        .chain(Picture::with_route(level, route).lines(ink))
        .collect()
}

/// Several objectives' routes beside each other.
fn compared(
    ink: Ink,
    level: &Level,
    solutions: &[(Objective, Solution)],
    columns: usize,
) -> Vec<String> {
    let panel = |(objective, solution): &(Objective, Solution)| {
        let Figures { steps, exposure, cost } = solution.figures;
        let named = [("steps", steps), ("exposure", exposure), ("cost", cost)];
        let figures = named.map(|(name, figure)| format!("{name:<9}{}", grouped(figure)));
        let picture = Picture::with_route(level, &solution.route).with_slides().lines(ink);
        [ink.bold(objective)].into_iter().chain(figures).chain(picture).collect()
    };
    side_by_side(&solutions.iter().map(panel).collect::<Vec<_>>(), columns)
}

/// The legal part of a user's route, and the square at which it went wrong.
fn attempt(ink: Ink, level: &Level, route: &Route) -> Vec<String> {
    let replay = level.replay(route);
    let picture = Picture::new(level).marked(replay.squares, Mark::Route).with_slides();
    picture.marked(replay.bad_move.map(|bad| bad.square), Mark::Blocker).lines(ink)
}

pub fn findings(ink: Ink, findings: &Findings, columns: usize) -> Vec<String> {
    let level = &findings.entry.level;
    let mut lines = vec![ink.bold(printable(&describe(&findings.entry)))];
    match &findings.best {
        Ok(best) => lines.push(format!("{} {}", ink.good("solvable:"), figures(best.figures))),
        Err(diagnosis @ Diagnosis { reason, cut_off, .. }) => {
            let verdict = ink.bad(format!("{} ({}):", reason.verdict(), reason.name()));
            lines.push(format!("{verdict} {reason}"));
            lines.extend(findings.explanation().iter().map(|sentence| format!("  {sentence}")));
            if !cut_off.is_empty() {
                let things = cut_off.iter().map(|&pos| findings.thing_at(pos));
                lines.push(format!("cut off: {}", short_list(things, MOST_THINGS)));
            }
            if !diagnosis.reachable.is_empty() || !diagnosis.blockers.is_empty() {
                lines.extend(stuck(ink, level, diagnosis, columns));
            }
        }
    }
    if let Some(counts) = findings.counts {
        lines.push(format!("{} {}", ink.cyan("search:"), counts.describe()));
    }
    lines.extend(challenge(ink, findings));
    for note in &findings.notes {
        lines.push(format!("{} {}", ink.cyan("note:"), findings.message(note)));
    }
    if findings.is_cut_short {
        lines.push(ink.dim("It has too many states to try everything, so notes may be missing."));
    }
    if let Some(changes) = &findings.what_if {
        lines.extend(what_if(ink, level, findings.par(), changes));
    }
    lines
}

/// How tricky the level is, the remarks on it, and a picture of any lures and idle pieces.
fn challenge(ink: Ink, findings: &Findings) -> Vec<String> {
    /// A larger picture would scroll the words away.
    const MOST_SQUARES: usize = 16_384;
    let heading = |(trickiness, verdict)| {
        format!("{} {trickiness} of 100, {verdict}", ink.cyan("trickiness:"))
    };
    let mut lines = Vec::from_iter(findings.trickiness().map(heading));
    lines.extend(findings.reasons().iter().map(|reason| format!("  {reason}")));
    let remarks = findings.remarks();
    if !remarks.is_empty() {
        lines.push(ink.cyan("apart from that figure:"));
        lines.extend(remarks.iter().map(|remark| format!("  {remark}")));
    }

    let level = &findings.entry.level;
    let lures = findings.lures();
    let idle = [findings.idle_hazards(), findings.idle_gates()].concat();
    // Where mechanics are declared, `~` is ice.
    let lure = if level.as_draft().mechanics.is_empty() { '~' } else { '?' };
    let lure_key = format!("{lure} looks like a shortcut");
    let keys = [(lures, &*lure_key), (&idle, "x changes nothing")];
    let keys: Vec<_> =
        keys.iter().filter(|(squares, _)| !squares.is_empty()).map(|(_, key)| *key).collect();
    if !keys.is_empty() && level.size().squares() <= MOST_SQUARES {
        let picture = Picture::new(level).marked(lures.iter().copied(), Mark::Lure(lure));
        lines.extend(picture.marked(idle.iter().copied(), Mark::Idle).lines(ink));
        lines.push(ink.dim(keys.join("; ")));
    }
    lines
}

/// The findings in one line, for a list.
pub fn verdict(ink: Ink, findings: &Findings) -> String {
    let (word, detail) = match &findings.best {
        Ok(best) => (ink.good("solvable  "), counted(best.figures.steps, "step")),
        Err(stuck) => {
            (ink.bad(format!("{:10}", stuck.reason.verdict())), stuck.reason.name().to_owned())
        }
    };
    let title = printable(&describe(&findings.entry));
    format!("{word}  {title}: {detail}, {}", counted(findings.notes.len(), "note"))
}

/// The level beside the same with its reachable region and what blocks it.
fn stuck(ink: Ink, level: &Level, diagnosis: &Diagnosis, columns: usize) -> Vec<String> {
    let marked = Picture::new(level).marked(diagnosis.reachable.iter().copied(), Mark::Reachable);
    let marked = marked.marked(diagnosis.blockers.iter().copied(), Mark::Blocker).lines(ink);
    // In colour a blocker keeps its symbol, so one picture is enough.
    let mut lines = ink.either(
        side_by_side(&[Picture::new(level).lines(Ink::Plain), marked.clone()], columns),
        marked,
    );
    let blocker = if diagnosis.reason.mechanic().is_some() { "to blame" } else { "in the way" };
    lines.push(ink.dim(format!("o can be reached; X is {blocker}")));
    lines
}

/// The level with each square that matters replaced by the change in par.
fn what_if(ink: Ink, level: &Level, par: Option<u64>, changes: &[SquareChange]) -> Vec<String> {
    const CHANGES: &str = "if a wall or hazard there is opened, or anything else is blocked";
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
        // With mechanics a wall can help, and an opening can do harm.
        (Some(_), figure) if !level.is_plain() => {
            format!("+N or -N {figure}, X unsolvable, {CHANGES}")
        }
        (None, figure) if !level.is_plain() => format!("=N solvable with {figure} N, {CHANGES}"),
        (Some(_), "steps") => "blocked: +N more steps, X unsolvable; opened: -N fewer steps".into(),
        (Some(_), figure) => {
            format!("blocked: +N more {figure}, X unsolvable; opened: -N less {figure}")
        }
        (None, "steps") => "opened: =N solvable in N steps".into(),
        (None, figure) => format!("opened: =N solvable with {figure} N"),
    };
    cells.chunks(level.size().width().into()).map(<[_]>::concat).chain([ink.dim(key)]).collect()
}
