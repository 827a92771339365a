//! The keys.

use super::placer::Placer;
use crate::generate::board::Board;
use crate::generate::settings::PlaceKeys;
use crate::level::Tile;

impl Placer<'_, '_> {
    /// Puts each gate's key in the zone that opens just before it, and plain keys in any.
    pub(super) fn place_keys(&mut self) -> Option<()> {
        let (quota, how) = (self.quota, self.plan.placement.keys);
        let reached = self.flood(self.start);
        let colours = self.plan.canvas.drawn.spare_colours().take(quota.gates);
        let coloured = (0..).zip(colours).map(|(zone, colour)| (colour.key(), Some(zone)));
        let plain = std::iter::repeat((Tile::Key, None));
        for (key, zone) in coloured.chain(plain).take(quota.keys) {
            let mut squares = self.free_among(reached.order());
            if let Some(zone) = zone {
                squares.retain(|&square| self.board.zone(square as usize) == zone);
            }
            if how == PlaceKeys::DeadEnds {
                let exits = |&square: &u32| self.board.exits(square as usize).max(1);
                let fewest = squares.iter().map(exits).min();
                squares.retain(|square| Some(exits(square)) == fewest);
            }
            let others: Vec<_> =
                self.keys.iter().copied().chain(self.door).chain([self.start]).collect();
            let clearance = |board: &Board, square| {
                others.iter().map(|&other| board.canvas.manhattan(square, other)).min()
            };
            let candidates = match how {
                PlaceKeys::Random => 1,
                PlaceKeys::DeadEnds => 2,
                PlaceKeys::Spread | PlaceKeys::Misleading => 16,
            };
            let square = self.best_of(candidates, &squares, clearance)?;
            self.board.tiles[square] = key;
            self.keys.push(square);
        }
        Some(())
    }
}
