//! A level, finished or not, as the page holds it. `page/drawing.js` describes its fields.

use engine::grid::{Pos, Size};
use engine::level::{ClosedDoor, Cost, Draft, Label, Level};
use engine::measure::{Measured, Trickiness};
use engine::solve::{Objective, Solver};
use serde::{Deserialize, Serialize};

use super::refusal::{Kind, Refusal};
use crate::format::{Legend, Place, RawLevel};
use crate::words::grouped;

/// Beyond this, a solve no longer keeps up with the strokes.
pub const MOST_SQUARES: usize = 16_384;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Drawing {
    rows: Vec<String>,
    #[serde(default)]
    hidden_costs: Vec<(usize, u16)>,
    #[serde(default = "blocks")]
    door_blocks: bool,
    #[serde(default)]
    name: String,
    /// All else that travels with it. The page hands these back as they came.
    #[serde(default)]
    fields: Vec<(String, String)>,
}

fn blocks() -> bool {
    ClosedDoor::default() == ClosedDoor::Blocks
}

impl Drawing {
    pub fn of(draft: &Draft) -> Result<Self, Refusal> {
        let size = within_limit(draft.size())?;
        let labels = &draft.labels;
        let index = labels.index.map(|index| ("index".into(), index.to_string()));
        let algorithm =
            labels.algorithm.as_ref().map(|name| ("algorithm".into(), name.to_string()));
        let own = labels.fields_and_comments().map(|(name, value)| (name.into(), value.into()));
        Ok(Self {
            rows: draft.rows().collect(),
            hidden_costs: draft
                .hidden_costs()
                .map(|(pos, cost)| (size.index(pos), cost.get()))
                .collect(),
            door_blocks: draft.closed_door == ClosedDoor::Blocks,
            name: labels.name.as_ref().map(Label::to_string).unwrap_or_default(),
            fields: index.into_iter().chain(algorithm).chain(own).collect(),
        })
    }

    pub fn draft(&self) -> Result<Draft, Refusal> {
        let malformed =
            |what: &str| Refusal::new(Kind::Malformed, format!("the drawing has {what}"));
        let size = Size::new(self.rows.first().map_or(0, String::len), self.rows.len());
        let size = within_limit(size.map_err(Refusal::invalid)?)?;
        if self.rows.iter().any(|row| row.len() != self.rows[0].len()) {
            return Err(malformed("rows of different lengths"));
        }
        let mut raw = RawLevel::new(Draft::new(size), Place::NOWHERE);
        let legend = Legend::default();
        for (pos, symbol) in size.positions().zip(self.rows.iter().flat_map(|row| row.bytes())) {
            let square =
                legend.byte(symbol).ok_or_else(|| malformed("a symbol that is no tile"))?;
            raw.draw(pos, square, || Place::NOWHERE);
        }
        for &(square, cost) in &self.hidden_costs {
            let (pos, cost) = pos_of(square, size)
                .zip(Cost::new(cost))
                .ok_or_else(|| malformed("a cost that is 0, or off the grid"))?;
            raw.draft.list_cost(pos, cost).map_err(Refusal::invalid)?;
        }
        for (name, value) in &self.fields {
            raw.set_field(name, value, Place::NOWHERE).map_err(Refusal::invalid)?;
        }
        let mut draft = raw.draft;
        draft.labels.name = Label::unless_empty(&self.name);
        draft.closed_door =
            if self.door_blocks { ClosedDoor::Blocks } else { ClosedDoor::Passable };
        Ok(draft)
    }

    pub fn level(&self) -> Result<Level, Refusal> {
        self.draft()?.build().map_err(Refusal::invalid)
    }
}

/// The page numbers squares in reading order.
pub fn pos_of(square: usize, size: Size) -> Option<Pos> {
    (square < size.squares()).then(|| size.pos(square))
}

pub fn squares_of(places: &[Pos], size: Size) -> Vec<usize> {
    places.iter().map(|&pos| size.index(pos)).collect()
}

fn within_limit(size: Size) -> Result<Size, Refusal> {
    if size.squares() <= MOST_SQUARES {
        return Ok(size);
    }
    let most = grouped(MOST_SQUARES as u64);
    let message =
        format!("{size} is past the studio's limit of {most} squares; use the command line for it");
    Err(Refusal::new(Kind::TooLarge, message))
}

/// With more keys, trickiness takes too long to measure for a whole gallery.
const MOST_KEYS: usize = 10;

/// A level among many, with the figures that go under its picture.
#[derive(Serialize)]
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
