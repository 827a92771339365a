//! Arrows: one-way squares.

use crate::grid::Direction;
use crate::level::tile::{Tile, TileKind};

/// An arrow can be entered from behind and from its sides.
#[inline]
pub fn can_enter(tile: Tile, direction: Direction) -> bool {
    tile.kind() != TileKind::Arrow || tile.facing() != Some(direction.opposite())
}

/// It can be left only along its direction.
#[inline]
pub fn can_leave(tile: Tile, direction: Direction) -> bool {
    tile.kind() != TileKind::Arrow || tile.facing() == Some(direction)
}
