//! The choices that a user makes by name. What each format does is in `table`.

use engine::grid::{Pos, Size};
use engine::level::Tile;
use engine::named_choice;

/// A format that levels can be read from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Format {
    Text,
    Json,
    Jsonl,
    Csv,
    Unity,
    Tiled,
    Gvgai,
    Movingai,
    Mazelib,
    Npy,
    Ldtk,
    Thin,
    Array,
    Tmj,
    Tasks,
    Hex,
    Box,
    Underscores,
    Minigrid,
    Table,
}

impl Format {
    /// Every readable format. The list grows.
    pub const ALL: &[Self] = {
        use Format::*;
        &[
            Text,
            Json,
            Jsonl,
            Csv,
            Unity,
            Tiled,
            Gvgai,
            Movingai,
            Mazelib,
            Npy,
            Ldtk,
            Thin,
            Array,
            Tmj,
            Tasks,
            Hex,
            Box,
            Underscores,
            Minigrid,
            Table,
        ]
    };
}

/// A format that levels can be written in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Export {
    Text,
    Json,
    Jsonl,
    Csv,
    Npy,
    Unity,
    Tiled,
    Ldtk,
    Thin,
    Tmj,
    Tasks,
}

impl Export {
    /// Every writable format. The list grows.
    pub const ALL: &[Self] = {
        use Export::*;
        &[Text, Json, Jsonl, Csv, Npy, Unity, Tiled, Tmj, Ldtk, Thin, Tasks]
    };
}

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
