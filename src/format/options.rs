//! What a user can tell the readers.

use super::{FieldNames, Format, ParseError};
use crate::grid::{Pos, Size};
use crate::level::text::{Legend, Sketch, Spaces};
use crate::level::{ClosedDoor, Tile};

#[derive(Debug, Clone, Default)]
pub(crate) struct Options {
    pub format: Option<Format>,
    pub legend: Legend,
    pub spaces: Option<Spaces>,
    /// A start, a door and keys to put on every level, counted from `origin`.
    pub placed: Vec<(Tile, Pos)>,
    pub closed_door: Option<ClosedDoor>,
    pub fields: FieldNames,
    pub origin: Origin,
}

impl Options {
    /// Whether the user has said where the start, or the door, is.
    pub fn places(&self, tile: Tile) -> bool {
        !tile.is_key() && self.placed.iter().any(|&(placed, _)| placed == tile)
    }

    /// Makes the changes that the user asked for. A start or door that is there already moves.
    pub fn apply(&self, sketch: &mut Sketch) -> Result<(), ParseError> {
        let draft = &mut sketch.draft;
        draft.closed_door = self.closed_door.unwrap_or(draft.closed_door);
        for (moved, _) in self.placed.iter().filter(|(tile, _)| !tile.is_key()) {
            draft.tiles.iter_mut().filter(|tile| *tile == moved).for_each(|t| *t = Tile::Floor);
        }
        for &(tile, given) in &self.placed {
            let (size, place) = (draft.size(), sketch.place);
            let fault = |why| place.error(format!("--{tile}-at {given} {why}"));
            let pos = self.origin.convert(size, given);
            if !size.contains(pos) {
                return Err(fault(format!("is outside the {size} grid; x and y count from 0")));
            }
            match draft.tile(pos) {
                Tile::Floor => draft.tiles[size.index(pos)] = tile,
                there if there.is_key() && tile.is_key() => {}
                there => {
                    let corner = self.origin.corner();
                    return Err(fault(format!(
                        "is taken by the {there} there; choose a floor square (0,0 is the \
                         {corner}, which --origin changes)"
                    )));
                }
            }
        }
        Ok(())
    }
}

/// The corner that positions count from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Origin {
    #[default]
    TopLeft,
    BottomLeft,
}

impl Origin {
    /// `pos` counted from this corner instead of the top left, or the other way round.
    /// A position off the grid stays as it is.
    pub fn convert(self, size: Size, pos: Pos) -> Pos {
        match self {
            Self::BottomLeft if size.contains(pos) => Pos::new(pos.x, size.height() - 1 - pos.y),
            _ => pos,
        }
    }

    fn corner(self) -> &'static str {
        match self {
            Self::TopLeft => "top left",
            Self::BottomLeft => "bottom left",
        }
    }
}
