//! A level as the pages' scripts take it. `modules/grid.js` describes its fields.

use engine::grid::Direction;
use engine::level::{ClosedDoor, Route};
use engine::measure::Measured;
use engine::solve::Objective;
use serde::Serialize;

use crate::view::axes::unnamed;

const LONGEST_NAME: usize = 120;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Card {
    name: String,
    chapter: Option<String>,
    id: String,
    rows: Vec<String>,
    hidden_costs: Vec<(usize, u16)>,
    door_blocks: bool,
    objective: &'static str,
    route: Option<String>,
    par: Option<u64>,
    reason: Option<&'static str>,
    move_order: String,
}

impl Card {
    /// `best` is the level's best route under its own objective. Without a name it goes by its `index`.
    pub fn new(measured: &Measured, best: Option<&Route>, index: u64) -> Self {
        Self::under(measured.level.objective(), measured, best, index)
    }

    /// The same under another `objective`.
    pub fn under(
        objective: Objective,
        measured: &Measured,
        best: Option<&Route>,
        index: u64,
    ) -> Self {
        let (level, size) = (measured.level, measured.level.size());
        let short = |name: &str| name.chars().take(LONGEST_NAME).collect();
        let hidden_costs = level.as_draft().hidden_costs();
        let orientation = level.canonical().orientation;
        let moves = Direction::ALL.map(|way| orientation.original_direction(way).letter());
        Self {
            name: level.name().map_or_else(|| unnamed(index), short),
            chapter: level.labels().field("chapter").map(short),
            id: measured.id().to_string(),
            rows: level.as_draft().rows().collect(),
            hidden_costs: hidden_costs.map(|(pos, cost)| (size.index(pos), cost.get())).collect(),
            door_blocks: level.closed_door() == ClosedDoor::Blocks,
            objective: objective.name(),
            route: best.map(Route::to_string),
            par: best.map(|route| objective.figure(level.replay(route).figures)),
            reason: measured.reason().map(|reason| reason.name()),
            move_order: moves.iter().collect(),
        }
    }
}
