//! What patrols and chasers share.

use crate::grid::{Direction, Pos};
use crate::level::draft::Draft;
use crate::level::tile::{Tile, TileSet};

/// These stop a mover whether they are open or shut.
const BLOCKS: TileSet = TileSet::OBSTACLES.union(TileSet::GATES).with(Tile::Door).with(Tile::Lock);

#[inline]
pub fn can_enter(tile: Tile) -> bool {
    !BLOCKS.has(tile)
}

/// The square that a mover at `pos` comes to by a step in `direction`, if it can take that step.
#[inline]
pub fn step(draft: &Draft, pos: Pos, direction: Direction) -> Option<Pos> {
    Some(pos.moved(direction)).filter(|&next| can_enter(draft.tile(next)))
}
