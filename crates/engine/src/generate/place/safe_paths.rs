//! A tree of paths from the start to every key and the door, under the rules of the game.
//!
//! Shortest paths would leave straight lanes through a field of traps. Instead each square gets a
//! random height and the tree always grows over the lowest square of its frontier.
//! Its paths wander as those do that chance leaves open.

use super::placer::Placer;
use super::tree::Tree;
use crate::buffer::Buffer;
use crate::generate::canvas::Square;
use crate::level::{Barriers, Colours, Tile, TileSet};

pub(super) struct SafePaths {
    held: Buffer<bool>,
    /// Whether it reaches every key and the door.
    pub is_whole: bool,
}

impl SafePaths {
    #[inline]
    pub fn holds(&self, square: Square) -> bool {
        self.held[square]
    }
}

impl Placer<'_, '_> {
    /// The paths to the things placed so far, and the first `yard` squares that the tree covers.
    pub(super) fn safe_paths(&mut self, mut yard: usize) -> SafePaths {
        let (tiles, canvas, blocked) = (&self.board.tiles[..], self.board.canvas, self.blocked);
        let mut held = Buffer::filled(false, tiles.len());
        let (mut colours, mut shut_gates) = (Colours::NONE, Buffer::new());
        let mut missing = self.keys.len() + usize::from(self.door.is_some());
        let mut tree =
            Tree::new(canvas, TileSet::OBSTACLES.passes(tiles), self.start, self.rng.clone());
        held[self.start] = true;
        let mut growing = None;
        while (missing > 0 || yard > 0)
            && let Some(node) = tree.grow(growing.take(), if yard > 0 { &[] } else { tiles })
        {
            let tile = tiles[tree.square(node)];
            if tile.is_gate()
                && Barriers::new(self.plan.closed_door, colours, true).tiles().has(tile)
            {
                shut_gates.push(node);
                continue;
            }
            let is_sought = tile.is_key() || tile == Tile::Door;
            if is_sought || yard > 0 {
                let mut back = node;
                while !std::mem::replace(&mut held[tree.square(back)], true) {
                    back = tree.parent(back);
                }
                (missing, yard) = (missing - usize::from(is_sought), yard.saturating_sub(1));
                colours = colours.with(Colours::of_key(tile));
                for gate in shut_gates.drain(..) {
                    tree.put_back(gate);
                }
            }
            growing = Some(node).filter(|_| !blocked.has(tile));
        }
        if let Some(last) = growing {
            tree.grow(Some(last), &[]);
        }
        *self.rng = tree.rng_after_its_draws();
        SafePaths { held, is_whole: missing == 0 }
    }
}
