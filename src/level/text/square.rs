//! A tile with its cost, and the words for one.

use super::field_names::squashed;
use super::quote::quoted;
use crate::level::{Colour, Cost, Tile};

/// What one symbol stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Square {
    pub tile: Tile,
    pub cost: Cost,
}

impl Square {
    pub const FLOOR: Self = Self::of(Tile::Floor);

    pub const fn of(tile: Tile) -> Self {
        Self { tile, cost: Cost::ONE }
    }

    pub const fn costing(cost: Cost) -> Self {
        Self { tile: Tile::Floor, cost }
    }

    /// The square that a word such as `wall`, `Red Key` or `exit` names.
    pub fn named(word: &str) -> Option<Self> {
        let word = squashed(word);
        let tile = match word.as_str() {
            "floor" | "empty" | "ground" | "path" | "open" | "free" | "walkable" => Tile::Floor,
            "wall" | "block" | "blocked" | "solid" | "obstacle" => Tile::Wall,
            "trap" | "spike" | "spikes" | "hazard" | "lava" | "pit" => Tile::Trap,
            "enemy" | "monster" => Tile::Enemy,
            "start" | "player" | "spawn" | "playerstart" | "playerspawn" | "entrance" => {
                Tile::Start
            }
            "door" | "exit" | "goal" | "finish" | "end" => Tile::Door,
            "key" => Tile::Key,
            _ => {
                let colour = Colour::ALL.into_iter().find(|colour| word.contains(colour.name()))?;
                match word.replacen(colour.name(), "", 1).as_str() {
                    "key" => colour.key(),
                    "gate" => colour.gate(),
                    _ => return None,
                }
            }
        };
        Some(Self::of(tile))
    }
}

pub(crate) fn parse_cost(text: &str) -> Result<Cost, String> {
    let cost = text.parse().ok().and_then(Cost::new);
    cost.ok_or_else(|| format!("{} is not a cost; write a whole number, 1 to 65,535", quoted(text)))
}
