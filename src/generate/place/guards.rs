//! Enemies beside the keys.

use super::placer::Placer;
use crate::buffer::{Buffer, Pile};
use crate::generate::canvas::Square;
use crate::level::Tile;

/// How many of the squares nearest a key count as beside it.
const NEARBY: usize = 48;

impl Placer<'_, '_> {
    /// Gives the keys in turn, or the door if there are none, an enemy on the nearest square that
    /// is `spare`. Says how many found a post.
    pub(super) fn post_guards(&mut self, spare: impl Fn(Square) -> bool) -> usize {
        let mut guarded =
            if self.keys.is_empty() { Buffer::from_iter(self.door) } else { self.keys.clone() };
        self.rng.shuffle(&mut guarded);
        let mut posted = 0;
        while !guarded.is_empty() && posted < self.quota.enemies {
            guarded.retain(|&thing| {
                // The search draws from the generator, so it is made even when all are posted.
                let Some(post) = self.nearest(thing, &spare) else { return false };
                if posted == self.quota.enemies {
                    return false;
                }
                self.board.tiles[post] = Tile::Enemy;
                posted += 1;
                true
            });
        }
        posted
    }

    /// The spare square that is the fewest steps from `thing`.
    fn nearest(&mut self, thing: Square, spare: impl Fn(Square) -> bool) -> Option<Square> {
        let mut nearby = Pile::new(1 + 4 * NEARBY);
        nearby.push_if(true, thing as u32);
        for next in 0..NEARBY {
            let square = *nearby.get(next)? as Square;
            if self.board.is_free(square) && spare(square) {
                return Some(square);
            }
            let (sides, first) = (self.board.canvas.sides(square), self.rng.below(4));
            for side in (first..first + 4).map(|side| sides[side % 4]) {
                let is_listed = nearby.iter().fold(false, |any, &at| any | (at == side as u32));
                nearby.push_if(!self.board.is_wall(side) & !is_listed, side as u32);
            }
        }
        None
    }
}
