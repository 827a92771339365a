//! A level of a report's gallery. `modules/exhibit.js` describes its fields.

use engine::grid::Pos;
use engine::level::text;
use engine::measure::{Measured, Rated};
use engine::solve::Objective;
use serde::Serialize;
use serde_json::Map;

use super::card::Card;

/// The columns that a gallery is sorted by.
pub const MEASURES: [&str; 7] =
    ["difficulty", "trickiness", "cheapest_cost", "safest_exposure", "steps", "keys", "exposure"];
/// On a larger level, idle pieces take too long to find for a whole gallery.
const LARGEST_MARKED: usize = 16_384;

/// The column that holds par under `objective`.
pub fn par_column(objective: Objective) -> &'static str {
    match objective {
        Objective::Shortest => "steps",
        Objective::Cheapest => "cheapest_cost",
        Objective::Safest => "safest_exposure",
    }
}

/// A level's value of each of the [`MEASURES`].
pub type Figures = [Option<f64>; MEASURES.len()];

#[derive(Debug, Serialize)]
pub struct Exhibit {
    #[serde(flatten)]
    card: Card,
    figures: Map<String, serde_json::Value>,
    tier: Option<&'static str>,
    pub ranks: Vec<Rank>,
    lures: Vec<usize>,
    idle: Vec<usize>,
    /// Why those two were not looked for.
    unmarked: Option<&'static str>,
    header: String,
    command: Option<Command>,
}

/// A place among all the levels, from 1.
#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Rank {
    pub measure: &'static str,
    /// Whether it is counted from the greatest, and not from the least.
    pub is_greatest: bool,
    pub rank: usize,
}

/// A command line that prints one level.
#[derive(Debug, Serialize)]
pub struct Command {
    pub line: String,
    /// Whether it makes the level from its seed, and does not take it from a file.
    pub makes: bool,
}

impl Exhibit {
    pub fn new(measured: &Measured, figures: Figures, command: Option<Command>) -> Self {
        let (level, size, rated) = (measured.level, measured.level.size(), measured.rated());
        let squares = |places: &[Pos]| Vec::from_iter(places.iter().map(|&pos| size.index(pos)));
        let unmarked = if level.objective() != Objective::Shortest {
            Some("they are of the shortest route")
        } else {
            (size.squares() > LARGEST_MARKED).then_some("the level is too large")
        };
        let challenge = if unmarked.is_none() { measured.challenge() } else { None };
        let (lures, idle) = challenge.map_or_else(Default::default, |found| {
            (squares(&found.lures), squares(&[found.idle_hazards, found.idle_gates].concat()))
        });
        let mut header = Vec::new();
        text::write_fields(&mut header, level, rated.as_ref().map(Rated::rating));
        let named =
            MEASURES.into_iter().zip(figures).map(|(name, figure)| (name.into(), figure.into()));
        Self {
            card: Card::new(measured, rated.as_ref().map(|rated| &rated.route), measured.index()),
            figures: named.collect(),
            tier: rated.map(|rated| rated.difficulty.tier().name()),
            ranks: Vec::new(),
            lures,
            idle,
            unmarked,
            header: String::from_utf8_lossy(&header).into_owned(),
            command,
        }
    }
}
