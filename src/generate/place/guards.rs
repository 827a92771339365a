//! Enemies beside the keys.

use super::Placer;
use crate::generate::canvas::Square;
use crate::level::Tile;

/// How many of the squares nearest a key count as beside it.
const NEARBY: usize = 48;

impl Placer<'_, '_> {
    /// Gives the keys in turn, or the door if there are none, an enemy on the nearest square that
    /// is `spare`. Says how many found a post.
    pub(super) fn post_guards(&mut self, spare: impl Fn(Square) -> bool) -> usize {
        let mut wards =
            if self.keys.is_empty() { Vec::from_iter(self.door) } else { self.keys.clone() };
        self.rng.shuffle(&mut wards);
        let mut posted = 0;
        while !wards.is_empty() && posted < self.order.enemies {
            wards.retain(|&ward| {
                let post = self.nearest(ward, &spare).filter(|_| posted < self.order.enemies);
                post.inspect(|&post| (self.board.tiles[post], posted) = (Tile::Enemy, posted + 1))
                    .is_some()
            });
        }
        posted
    }

    /// The spare square that is the fewest steps from `ward`.
    fn nearest(&mut self, ward: Square, spare: impl Fn(Square) -> bool) -> Option<Square> {
        let mut nearby = vec![ward];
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
