//! Enemies beside the keys.

use super::placer::Placer;
use crate::buffer::{Buffer, Pile};
use crate::generate::canvas::Square;
use crate::level::{Tile, TileSet};

/// How many of the squares nearest a key count as beside it.
const NEARBY: usize = 48;

impl Placer<'_, '_> {
    /// Gives the keys in turn, or the door if there are none, an enemy on the nearest square that
    /// is `spare`. Says how many found a post.
    pub(super) fn post_guards(&mut self, spare: impl Fn(Square) -> bool) -> usize {
        let mut guarded =
            if self.keys.is_empty() { Buffer::from_iter(self.door) } else { self.keys.clone() };
        self.rng.shuffle(&mut guarded);
        let (mut posted, mut is_new) = (0, TileSet::WALLS.passes(&self.board.tiles));
        while !guarded.is_empty() && posted < self.quota.enemies {
            guarded.retain(|&thing| {
                // The search draws from the generator, so it is made even when all are posted.
                let Some(post) = self.nearest(thing, &spare, &mut is_new) else { return false };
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

    /// The spare square that is the fewest steps from `thing`. All but walls are `is_new`, before
    /// and after.
    fn nearest(
        &mut self,
        thing: Square,
        spare: impl Fn(Square) -> bool,
        is_new: &mut [bool],
    ) -> Option<Square> {
        let (mut nearby, mut found) = (Pile::new(1 + 4 * NEARBY), None);
        nearby.push_if(std::mem::take(&mut is_new[thing]), thing as u32);
        for next in 0..NEARBY {
            let Some(square) = nearby.get(next).map(|&square| square as Square) else { break };
            if self.board.is_free(square) & spare(square) {
                found = Some(square);
                break;
            }
            let (sides, first) = (self.board.canvas.sides(square), self.rng.below(4));
            for side in [0, 1, 2, 3].map(|turns| sides[(first + turns) % 4]) {
                nearby.push_if(std::mem::take(&mut is_new[side]), side as u32);
            }
        }
        for &square in nearby.iter() {
            is_new[square as usize] = true;
        }
        found
    }
}
