//! A level with its route. In plain ink it is level text still, the remarks being comments.

use super::layout::side_by_side;
use super::{Ink, Mark, Picture};
use crate::level::{Figures, Level, Route, text};
use crate::solve::{Objective, Solution};
use crate::words::{counted, grouped};

pub fn figures(Figures { steps, exposure, cost }: Figures) -> String {
    format!("{}, exposure {}, cost {}", counted(steps, "step"), grouped(exposure), grouped(cost))
}

/// The level's fields, then `remarks`.
pub fn heading(ink: Ink, level: &Level, remarks: impl IntoIterator<Item = String>) -> Vec<String> {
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
pub fn drawn(ink: Ink, level: &Level, route: &Route) -> Vec<String> {
    let letters = |moves: &[_]| format!("route: {}", ink.cyan(Route::from(moves.to_vec())));
    route
        .moves()
        .chunks(72)
        .map(letters)
        .chain(Picture::with_route(level, route).lines(ink))
        .collect()
}

/// Several objectives' routes beside each other.
pub fn compared(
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
pub fn attempt(ink: Ink, level: &Level, route: &Route) -> Vec<String> {
    let legal = level.replay(route).figures.steps as usize;
    let squares = route.squares(level.start());
    let picture = Picture::new(level).marked(squares.clone().take(legal), Mark::Route);
    picture.marked(squares.skip(legal).take(1), Mark::Blocker).lines(ink)
}
