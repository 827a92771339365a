//! What a user can say of the white space in a grid.

use engine::level::Tile;
use engine::named_choice;

/// What a space between tiles means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Spaces {
    Floor,
    Separator,
}

impl Spaces {
    /// Both meanings.
    pub const ALL: [Self; 2] = [Self::Floor, Self::Separator];

    /// `floor` or `separator`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Separator => "separator",
        }
    }
}

named_choice!(Spaces, "a meaning of a space");

/// What the missing end of a short row is filled with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Pad {
    Floor,
    Wall,
}

impl Pad {
    /// Both fillings.
    pub const ALL: [Self; 2] = [Self::Floor, Self::Wall];

    /// `floor` or `wall`.
    pub const fn name(self) -> &'static str {
        self.tile().facts().name
    }

    pub(crate) const fn tile(self) -> Tile {
        match self {
            Self::Floor => Tile::Floor,
            Self::Wall => Tile::Wall,
        }
    }
}

named_choice!(Pad, "a filling");
