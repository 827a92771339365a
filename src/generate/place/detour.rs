//! Traps on the tempting short way between two things, so that a player must go round.

use super::placer::Placer;
use crate::generate::canvas::{Canvas, Square};
use crate::generate::step_map::StepMap;
use crate::level::Tile;

/// The legs of the tour that a player tries first: always on to the key that looks nearest.
pub(in crate::generate) fn legs(
    canvas: &Canvas,
    start: Square,
    mut keys: Vec<Square>,
    door: Square,
) -> Vec<(Square, Square)> {
    let (mut legs, mut here) = (Vec::new(), start);
    while let Some(next) =
        (0..keys.len()).min_by_key(|&i| (canvas.manhattan(here, keys[i]), keys[i]))
    {
        let key = keys.swap_remove(next);
        legs.push((std::mem::replace(&mut here, key), key));
    }
    legs.push((here, door));
    legs
}

impl Placer<'_, '_> {
    /// Lays as many of the traps as it finds such places for, and says how many that was.
    pub(super) fn force_detours(&mut self) -> usize {
        let (canvas, traps) = (self.board.canvas, self.quota.traps);
        let legs = legs(canvas, self.start, self.keys.clone(), self.door.unwrap_or(self.start));
        // Every round floods the grid a few times, so a large grid gets few.
        let rounds = ((1 << 22) / canvas.size.squares()).clamp(1, 24).min(traps + legs.len());
        let (first, mut laid) = (self.rng.below(legs.len()), 0);
        for &(from, to) in legs.iter().cycle().skip(first).take(rounds) {
            if laid == traps {
                break;
            }
            let flood = StepMap::between(&self.board, from, to, self.blocked);
            if let Some(length) = flood.steps(to) {
                let added = if self.quota.algorithm.is_maze() {
                    self.trap_a_short_cut(&flood, (to, from), length)
                } else {
                    self.bar_the_way(&flood, to, traps - laid)
                };
                laid += added.unwrap_or(0);
            }
        }
        laid
    }

    /// Opens a wall that would shorten a leg of this `length`, and puts a trap in the gap. A maze
    /// seldom has a second way to offer, so the way that it has becomes the detour.
    fn trap_a_short_cut(
        &mut self,
        out: &StepMap,
        (to, from): (Square, Square),
        length: u32,
    ) -> Option<usize> {
        let back = StepMap::between(&self.board, to, from, self.blocked);
        let through = |a, b| Some(out.steps(a)? + back.steps(b)?);
        let mut short_cuts: Vec<_> = (self.plan.lattice.passages())
            .filter(|passage| {
                let ([a, b], board) = (passage.ends, &self.board);
                let shorter =
                    |around: u32| around + (passage.squares().count() as u32) + 1 < length;
                (through(a, b).is_some_and(shorter) || through(b, a).is_some_and(shorter))
                    && board.is_free(a)
                    && board.is_free(b)
            })
            .collect();
        let dug = std::iter::from_fn(|| self.rng.take(&mut short_cuts))
            .find(|way| way.dig(&mut self.board));
        self.board.tiles[dug?.squares().next()?] = Tile::Trap;
        Some(1)
    }

    /// Lays a line of at most `traps` across all shortest ways to a thing, where they are fewest.
    fn bar_the_way(&mut self, flood: &StepMap, to: Square, traps: usize) -> Option<usize> {
        let step_back = |layer: &Vec<Square>| {
            let mut nearer: Vec<_> = layer.iter().flat_map(|&at| flood.nearer(at)).collect();
            nearer.sort_unstable();
            nearer.dedup();
            Some(nearer).filter(|nearer| !nearer.is_empty())
        };
        let fits =
            |layer: &Vec<_>| layer.len() <= traps && layer.iter().all(|&at| self.board.is_free(at));
        let mut layers: Vec<_> =
            std::iter::successors(Some(vec![to]), step_back).filter(fits).collect();
        self.rng.shuffle(&mut layers);
        // A corridor is often the only way, so open ground is tried first.
        layers
            .sort_by_key(|layer| (layer.iter().all(|&at| self.board.exits(at) <= 2), layer.len()));

        let within_reach = self.things_within_reach();
        for layer in layers.iter().take(3) {
            for &square in layer {
                self.board.tiles[square] = Tile::Trap;
            }
            if self.things_within_reach() == within_reach {
                return Some(layer.len());
            }
            for &square in layer {
                self.board.tiles[square] = Tile::Floor;
            }
        }
        None
    }

    fn things_within_reach(&self) -> usize {
        let flood = self.flood(self.start);
        self.keys.iter().chain(&self.door).filter(|&&thing| flood.touches(thing)).count()
    }
}
