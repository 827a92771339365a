//! Ice: a move that starts on it or enters it goes on in the same direction.

use crate::level::tile::{Tile, TileKind};

/// Whether a move goes on from `tile`. The square of a piece neither starts nor ends a slide.
#[inline]
pub fn slides_from(tile: Tile, was_sliding: bool) -> bool {
    match tile.kind() {
        TileKind::Ice => true,
        TileKind::Floor | TileKind::Arrow => false,
        _ => was_sliding,
    }
}

impl Tile {
    /// Whether a player who slides on to this tile slides on from it. A picture shows such a square
    /// as a part of the ice, since it stays so once its piece has gone.
    pub fn carries_slide(self) -> bool {
        !self.is_obstacle() && slides_from(self, true)
    }
}
