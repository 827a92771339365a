//! A level, finished or not, as the page holds it. `page/drawing.js` describes its fields.

use engine::grid::{Pos, Size};
use engine::level::{
    ChaserSpeed, ClosedDoor, Cost, Draft, KeysNeeded, Label, Level, Mechanic, Mechanics,
    Orientation,
};
use engine::measure::{Measured, Meter, Trickiness};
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    keys_needed: Option<u8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    chaser_speed: Option<u8>,
    /// Whether a second door is meant. Every other mechanic follows from the tiles.
    #[serde(default)]
    allows_exits: bool,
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
        // A plain level keeps what its author declared.
        let undrawn = draft.mechanics.without(draft.mechanics_drawn());
        let undrawn = (!undrawn.is_empty()).then(|| ("mechanics".into(), undrawn.to_string()));
        Ok(Self {
            rows: draft.rows().collect(),
            hidden_costs: draft
                .hidden_costs()
                .map(|(pos, cost)| (size.index(pos), cost.get()))
                .collect(),
            door_blocks: draft.closed_door == ClosedDoor::Blocks,
            keys_needed: match draft.keys_needed {
                KeysNeeded::All => None,
                KeysNeeded::Any(keys) => Some(keys),
            },
            chaser_speed: (draft.chaser_speed != ChaserSpeed::default())
                .then_some(draft.chaser_speed as u8),
            allows_exits: draft.mechanics.has(Mechanic::Exits),
            name: labels.name.as_ref().map(Label::to_string).unwrap_or_default(),
            fields: index.into_iter().chain(algorithm).chain(undrawn).chain(own).collect(),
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
        let legend = legend.declaring(Mechanics::ALL);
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
        self.set_rules(&mut draft)?;
        Ok(draft)
    }

    fn set_rules(&self, draft: &mut Draft) -> Result<(), Refusal> {
        draft.closed_door =
            if self.door_blocks { ClosedDoor::Blocks } else { ClosedDoor::Passable };
        if let Some(keys) = self.keys_needed {
            draft.keys_needed = KeysNeeded::Any(keys);
        }
        if let Some(speed) = self.chaser_speed {
            draft.chaser_speed = speed.to_string().parse().map_err(Refusal::invalid)?;
        }
        let drawn = draft.mechanics_drawn();
        draft.mechanics = draft.mechanics.union(drawn);
        if drawn.has(Mechanic::Exits) && !self.allows_exits {
            draft.mechanics = draft.mechanics.without(Mechanics::NONE.with(Mechanic::Exits));
        }
        Ok(())
    }

    /// In another orientation, with all that is not on the grid as it was.
    pub fn turned(self, turn: Orientation) -> Result<Self, Refusal> {
        let Self { rows, hidden_costs, .. } = Self::of(&self.draft()?.turned(turn))?;
        Ok(Self { rows, hidden_costs, ..self })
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
const MOST_KEYS: usize = 12;

/// A level among many, with the figures that go under its picture.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Thumbnail {
    drawing: Drawing,
    mechanics: Vec<&'static str>,
    /// Whether the search gave up at its limit, which does not make the level unsolvable.
    is_undecided: bool,
    /// A level for which no route is found has none of these.
    objective: Option<&'static str>,
    route: Option<String>,
    par: Option<u64>,
    difficulty: Option<f64>,
    trickiness: Option<f64>,
}

impl Thumbnail {
    /// With the par and the route of the level's own objective.
    pub fn of(draft: &Draft, meter: impl Into<Meter>) -> Result<Self, Refusal> {
        let drawing = Drawing::of(draft)?;
        let bare = Self {
            drawing,
            mechanics: draft.mechanics_drawn().iter().map(Mechanic::name).collect(),
            is_undecided: false,
            objective: None,
            route: None,
            par: None,
            difficulty: None,
            trickiness: None,
        };
        let Ok(level) = draft.clone().build() else { return Ok(bare) };
        let measured = Measured::new(&level, meter);
        let Some(rated) = measured.rated() else {
            return Ok(Self { is_undecided: measured.solvable() != Some(false), ..bare });
        };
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
