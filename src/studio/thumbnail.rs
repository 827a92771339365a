//! A level among many, with the figures that go under its picture.

use engine::level::{Draft, Level};
use engine::measure::{Measured, Trickiness};
use engine::solve::{Objective, Solver};
use serde::Serialize;

use super::drawing::Drawing;
use super::refusal::Refusal;

/// With more keys, trickiness takes too long to measure for a whole gallery.
const MOST_KEYS: usize = 10;

#[derive(Debug, Serialize)]
pub struct Thumbnail {
    drawing: Drawing,
    /// An unfinished or unsolvable level has none of these.
    objective: Option<&'static str>,
    route: Option<String>,
    par: Option<u64>,
    difficulty: Option<f64>,
    trickiness: Option<f64>,
}

impl Thumbnail {
    /// With the par and the route of the level's own objective.
    pub fn of(draft: &Draft, solver: Solver) -> Result<Self, Refusal> {
        let drawing = Drawing::of(draft)?;
        let bare = Self {
            drawing,
            objective: None,
            route: None,
            par: None,
            difficulty: None,
            trickiness: None,
        };
        let Ok(level) = draft.clone().build() else { return Ok(bare) };
        let measured = Measured::new(&level, solver);
        let Some(rated) = measured.rated() else { return Ok(bare) };
        let trickiness = (level.keys().len() <= MOST_KEYS).then(|| measured.trickiness());
        Ok(Self {
            objective: Some(level.objective().name()),
            route: Some(rated.route.to_string()),
            par: Some(level.par(&rated.route)),
            difficulty: Some(rated.difficulty.value()),
            trickiness: trickiness.flatten().map(Trickiness::value),
            ..bare
        })
    }

    /// With those of another `objective`.
    pub fn under(objective: Objective, level: &Level, solver: Solver) -> Result<Self, Refusal> {
        let own = Self::of(level.as_draft(), solver)?;
        let Ok(best) = solver.solve(level, objective) else { return Ok(own) };
        Ok(Self {
            objective: Some(objective.name()),
            route: Some(best.route.to_string()),
            par: Some(objective.figure(best.figures)),
            ..own
        })
    }
}
