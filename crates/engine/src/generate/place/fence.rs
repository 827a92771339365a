//! Keeping the things of a squeezed attempt near the start.

use super::placer::Placer;
use super::squeeze::FENCE;
use crate::level::Tile;

impl Placer<'_, '_> {
    pub(super) fn put_up_fence(&mut self) {
        if !(self.plan.solvable && self.squeeze.is_on()) {
            return;
        }
        let (quota, floor) = (self.quota, self.board.laid(Tile::Floor));
        let walls = self.walls_to_come().unwrap_or(0);
        let spare = (floor + 1).saturating_sub(quota.traps + quota.enemies + walls);
        // A square of the yard keeps walls off its images too.
        let sure = if walls > 0 { spare / self.plan.canvas.symmetry.copies() } else { spare };
        let yard =
            self.safe_paths(self.squeeze.shrink(floor).max(sure).max(quota.keys + quota.gates + 2));
        for &square in &self.board.list(|square| self.board.is_free(square) && !yard.holds(square))
        {
            self.board.tiles[square as usize] = FENCE;
        }
    }

    pub(super) fn take_down_fence(&mut self) {
        if self.squeeze.is_on() {
            for &square in &self.board.list(|square| self.board.tiles[square] == FENCE) {
                self.board.tiles[square as usize] = Tile::Floor;
            }
        }
    }
}
