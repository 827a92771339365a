//! A tile with its cost, and the words for one.

use super::field_names::squashed;
use super::quote::quoted;
use crate::level::{Cost, Tile, TileSet};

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

    /// What a legend calls it: `wall`, `red-key`, or a cost.
    pub fn word(self) -> String {
        match self.cost {
            Cost::ONE => self.tile.facts().name.replace(' ', "-"),
            cost => cost.to_string(),
        }
    }

    /// The square that a word such as `wall`, `Red Key` or `exit` names.
    pub fn named(word: &str) -> Option<Self> {
        Tile::named(&squashed(word)).map(Self::of)
    }
}

pub(crate) fn parse_cost(text: &str) -> Result<Cost, String> {
    let cost = text.parse().ok().and_then(Cost::new);
    cost.ok_or_else(|| format!("{} is not a cost; write a whole number, 1 to 65,535", quoted(text)))
}

impl Tile {
    /// Whether a level has one or a few of this: the start, the door or a key.
    pub(crate) fn is_landmark(self) -> bool {
        LANDMARKS.has(self)
    }
}

pub(super) const LANDMARKS: TileSet = TileSet::KEYS.with(Tile::Start).with(Tile::Door);
