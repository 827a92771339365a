//! A level with its route. In plain ink it is level text still, the remarks being comments.

use engine::level::{BadMove, Figures, Level, Replay, Route, text};
use engine::solve::{Objective, Reason, Solution};

use super::layout::side_by_side;
use super::{Ink, Mark, Picture};
use crate::review::SolveReport;
use crate::words::{counted, grouped};

/// The best routes, or else the route that was given beside the best.
pub fn report(ink: Ink, report: &SolveReport, columns: usize) -> Vec<String> {
    let level = &report.level;
    let (remarks, picture) = match (&report.attempt, report.best.as_deref()) {
        (Some((route, replay)), _) => {
            (judged(ink, report, route, replay), attempt(ink, level, route))
        }
        (None, Err(&reason)) => (vec![unsolvable(ink, reason)], Picture::new(level).lines(ink)),
        (None, Ok([(objective, best)])) => {
            let mut remarks = vec![format!("{objective}: {}", ink.good(figures(best.figures)))];
            if let Some(cheaper) = report.cheaper {
                remarks.push(format!(
                    "a cheaper route exists: {} (--objective cheapest)",
                    figures(cheaper)
                ));
            }
            (remarks, drawn(ink, level, &best.route))
        }
        (None, Ok(several)) => (Vec::new(), compared(ink, level, several, columns)),
    };
    [heading(ink, level, remarks), picture].concat()
}

fn unsolvable(ink: Ink, reason: Reason) -> String {
    let verdict = ink.bad(format!("unsolvable ({})", reason.name()));
    format!("{verdict}: {reason}; `keymaze check` shows where")
}

fn judged(ink: Ink, report: &SolveReport, route: &Route, replay: &Replay) -> Vec<String> {
    let here = report.shown(replay.player.pos());
    let mut remarks = vec![match replay.bad_move {
        Some(BadMove { index, stop }) => {
            let (number, letter) = (index + 1, route.moves()[index].letter());
            ink.bad(format!(
                "your route is illegal at move {number} ({letter} from {here}): {stop}"
            ))
        }
        None if replay.won => {
            format!("{}: {}", ink.good("your route wins"), figures(replay.figures))
        }
        None => {
            let missing = counted(report.level.keys().len() - replay.key_order.len(), "key");
            ink.bad(format!(
                "your route is legal but does not win: it ends at {here} with {missing} missing"
            ))
        }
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

pub fn figures(Figures { steps, exposure, cost }: Figures) -> String {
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
        let picture = Picture::with_route(level, &solution.route).lines(ink);
        [ink.bold(objective)].into_iter().chain(figures).chain(picture).collect()
    };
    side_by_side(&solutions.iter().map(panel).collect::<Vec<_>>(), columns)
}

/// The legal part of a user's route, and the square at which it went wrong.
fn attempt(ink: Ink, level: &Level, route: &Route) -> Vec<String> {
    let legal = level.replay(route).figures.steps as usize;
    let squares = route.squares(level.start());
    let picture = Picture::new(level).marked(squares.clone().take(legal), Mark::Route);
    picture.marked(squares.skip(legal).take(1), Mark::Blocker).lines(ink)
}
