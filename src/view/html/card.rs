//! A level as the pages' scripts take it. `modules/grid.js` describes its fields.

use serde::Serialize;

use crate::grid::Direction;
use crate::level::{ClosedDoor, Route};
use crate::measure::Measured;
use crate::solve::Objective;
use crate::view::axes::unnamed;

const LONGEST_NAME: usize = 120;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Card {
    name: String,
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
    /// `best` is the level's best route under its own objective. Without a name it goes by `number`.
    pub fn new(measured: &Measured, best: Option<&Route>, number: u64) -> Self {
        Self::under(measured.level.objective(), measured, best, number)
    }

    /// The same under another `objective`.
    pub fn under(
        objective: Objective,
        measured: &Measured,
        best: Option<&Route>,
        number: u64,
    ) -> Self {
        let (level, size) = (measured.level, measured.level.size());
        let name = level.name().map(|name| name.chars().take(LONGEST_NAME).collect());
        let hidden_costs = level.as_draft().hidden_costs();
        let orientation = level.canonical().orientation;
        let moves = Direction::ALL.map(|way| orientation.original_direction(way).letter());
        Self {
            name: name.unwrap_or_else(|| unnamed(number)),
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
