//! What keeps a draft from being a level.

use std::fmt;

use super::tile::Tile;
use crate::grid::Pos;
use crate::words::short_list;

/// One rule that a draft breaks.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Violation {
    /// There is no start, or no door.
    #[error("the level has no {0}; draw one with `{symbol}`", symbol = .0.symbol())]
    Missing(Tile),
    /// The start, the door or a coloured key stands on all of these squares.
    #[error("the level has more than one {0}, at {places}; keep one", places = short_list(.1, 4))]
    Repeated(Tile, Vec<Pos>),
    /// There are this many keys, and the first past the limit is here.
    #[error("the level has {0} keys and the limit is 16; remove some")]
    TooManyKeys(usize, Pos),
}

impl Violation {
    /// The square to look at, if there is one.
    pub fn place(&self) -> Option<Pos> {
        match self {
            Self::Missing(_) => None,
            Self::Repeated(_, places) => places.get(1).copied(),
            Self::TooManyKeys(_, pos) => Some(*pos),
        }
    }
}

/// Everything that keeps a [`Draft`](super::Draft) from being a [`Level`](super::Level).
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct InvalidLevel(pub(super) Vec<Violation>);

impl InvalidLevel {
    /// The broken rules: at least one.
    pub fn violations(&self) -> &[Violation] {
        &self.0
    }
}

impl fmt::Display for InvalidLevel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sentences: Vec<_> = self.0.iter().map(Violation::to_string).collect();
        f.write_str(&sentences.join("; also, "))
    }
}
