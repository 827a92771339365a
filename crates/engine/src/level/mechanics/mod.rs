//! What each mechanic does. [`Level::turn`](super::Level::turn) puts them together.

pub mod arrows;
pub mod chasers;
pub mod ice;
mod locks;
pub mod movers;
mod patrols;

pub(crate) use chasers::{ChaserSquares, Chasers};
pub(crate) use locks::{Locks, Pocket};
pub(crate) use patrols::{Patrols, Phase};

use super::draft::Draft;
use super::ruleset::Mechanics;
use super::tile::Tile;
use crate::grid::Pos;

/// The pieces of a valid level that is not plain.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Pieces {
    pub mechanics: Mechanics,
    pub doors: Vec<Pos>,
    pub locks: Locks,
    pub patrols: Patrols,
    pub chasers: Chasers,
}

impl Pieces {
    pub fn of(draft: &Draft) -> Self {
        Self {
            mechanics: draft.mechanics_drawn(),
            doors: draft.squares(|tile| tile == Tile::Door).collect(),
            locks: Locks::of(draft),
            patrols: Patrols::of(draft),
            chasers: Chasers::of(draft),
        }
    }
}
