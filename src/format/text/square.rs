//! A tile with its cost, and the words for one.

use engine::level::text::normalized;
use engine::level::{Cost, Tile, TileSet};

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
        Tile::named(&normalized(word)).map(Self::of)
    }
}

pub(super) const LANDMARKS: TileSet = TileSet::KEYS.with(Tile::Start).with(Tile::Door);
