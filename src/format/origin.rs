//! Which way rows are counted.

use engine::grid::{Pos, Size};
use engine::named_choice;

/// The corner that positions count from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Origin {
    #[default]
    TopLeft,
    BottomLeft,
}

impl Origin {
    /// Both corners.
    pub const ALL: [Self; 2] = [Self::TopLeft, Self::BottomLeft];

    /// `top-left` or `bottom-left`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::TopLeft => "top-left",
            Self::BottomLeft => "bottom-left",
        }
    }

    /// `pos` counted from this corner instead of the top left, or the other way round.
    /// A position off the grid stays as it is.
    pub fn convert(self, size: Size, pos: Pos) -> Pos {
        match self {
            Self::BottomLeft if size.contains(pos) => Pos::new(pos.x, size.height() - 1 - pos.y),
            _ => pos,
        }
    }
}

named_choice!(Origin, "a corner");
