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
