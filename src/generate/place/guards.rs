//! Enemies beside the keys.

use super::placer::Placer;
use crate::generate::canvas::Square;
use crate::level::Tile;

/// How many of the squares nearest a key count as beside it.
const NEARBY: usize = 48;

impl Placer<'_, '_> {
    /// Gives the keys in turn, or the door if there are none, an enemy on the nearest square that
    /// is `spare`. Says how many found a post.
    pub(super) fn post_guards(&mut self, spare: impl Fn(Square) -> bool) -> usize {
        let mut guarded =
            if self.keys.is_empty() { Vec::from_iter(self.door) } else { self.keys.clone() };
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
        let mut nearby = vec![thing];
        for next in 0..NEARBY {
            let square = *nearby.get(next)?;
            if self.board.is_free(square) && spare(square) {
                return Some(square);
            }
            let mut sides = self.board.canvas.sides(square);
            sides.rotate_left(self.rng.below(4));
            for side in sides {
                if !self.board.is_wall(side) && !nearby.contains(&side) {
                    nearby.push(side);
                }
            }
        }
        None
    }
}
