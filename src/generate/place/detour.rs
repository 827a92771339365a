//! Traps on the tempting short way between two things, so that a player must go round.

use arrayvec::ArrayVec;

use super::placer::Placer;
use super::short_cuts::ShortCuts;
use crate::buffer::Buffer;
use crate::generate::canvas::{Canvas, Square};
use crate::generate::settings::Symmetry;
use crate::generate::step_map::StepMap;
use crate::level::{Level, Tile};

/// The layers that are tried for one line of traps.
const TRIES: usize = 3;

/// The legs of the tour that a player tries first: always on to the key that looks nearest.
pub(in crate::generate) fn legs(
    canvas: &Canvas,
    start: Square,
    keys: &[Square],
    door: Square,
) -> ArrayVec<(Square, Square), { Level::MAX_KEYS + 1 }> {
    let (mut keys, mut legs, mut here) = (Buffer::copy_of(keys), ArrayVec::new(), start);
    while let Some(next) =
        (0..keys.len()).min_by_key(|&i| (canvas.manhattan(here, keys[i]), keys[i]))
    {
        let key = keys.swap_remove(next);
        legs.push((std::mem::replace(&mut here, key), key));
    }
    legs.push((here, door));
    legs
}

impl<'a> Placer<'a, '_> {
    /// Lays as many of the traps as it finds such places for, and says how many that was.
    pub(super) fn force_detours(&mut self) -> usize {
        let (canvas, traps) = (self.board.canvas, self.quota.traps);
        let legs = legs(canvas, self.start, &self.keys, self.door.unwrap_or(self.start));
        // Every round floods the grid a few times, so a large grid gets few.
        let rounds = ((1 << 22) / canvas.size.squares()).clamp(1, 24).min(traps + legs.len());
        let (first, mut laid) = (self.rng.below(legs.len()), 0);
        let (mut short_cuts, mut within_reach) = (None, None);
        for &leg in legs.iter().cycle().skip(first).take(rounds) {
            if laid == traps {
                break;
            }
            let added = if self.quota.algorithm.is_maze() {
                self.trap_a_short_cut(leg, &mut short_cuts)
            } else {
                self.bar_the_way(leg, traps - laid, &mut within_reach)
            };
            laid += added.unwrap_or(0);
        }
        laid
    }

    /// Opens a wall that would shorten a leg, and puts a trap in the gap. A maze seldom has a
    /// second way to offer, so the way that it has becomes the detour.
    fn trap_a_short_cut(
        &mut self,
        leg: (Square, Square),
        known: &mut Option<ShortCuts<'a>>,
    ) -> Option<usize> {
        let survey = || ShortCuts::new(&self.board, &self.plan.lattice, self.blocked);
        let mut short_cuts = known.get_or_insert_with(survey).of_leg(&self.board, leg)?;
        let dug = std::iter::from_fn(|| self.rng.take(&mut short_cuts))
            .find(|way| way.dig(&mut self.board))?;
        self.board.tiles[dug.squares().next()?] = Tile::Trap;
        // A trap in the place of a wall changes no way between cells, but any other square that
        // was opened with it may.
        if dug.moves() > 2 || self.board.canvas.symmetry != Symmetry::None {
            *known = None;
        }
        Some(1)
    }

    /// Lays a line of at most `traps` across all shortest ways of a leg, where they are fewest. No
    /// line may change how many things are `within_reach`.
    fn bar_the_way(
        &mut self,
        (from, to): (Square, Square),
        traps: usize,
        within_reach: &mut Option<usize>,
    ) -> Option<usize> {
        let (board, flood) = (&self.board, StepMap::between(&self.board, from, to, self.blocked));
        flood.steps(to)?;
        let layers = flood.into_layers(to);
        let is_free = |all: bool, &at: &u32| all & board.is_free(at as Square);
        let fits = |layer: &[u32]| layer.len() <= traps && layer.iter().fold(true, is_free);
        let mut spans: Buffer<_> =
            layers.spans.iter().copied().filter(|&span| fits(layers.at(span))).collect();
        self.rng.shuffle(&mut spans);
        // A corridor is often the only way, so open ground is tried first.
        let rank = |(place, &span): (u64, &[u32; 2])| {
            let layer = layers.at(span);
            let is_corridor = layer.iter().all(|&at| board.exits(at as Square) <= 2);
            u64::from(is_corridor) << 63 | (layer.len() as u64) << 32 | place
        };
        let mut ranks: Buffer<u64> = (0..).zip(&spans).map(rank).collect();

        let within_reach = *within_reach.get_or_insert_with(|| self.things_within_reach());
        for _ in 0..TRIES.min(ranks.len()) {
            let place = ranks.iter().copied().min()? as u32 as usize;
            ranks[place] = u64::MAX;
            let layer = layers.at(spans[place]);
            self.lay(layer, Tile::Trap);
            if self.things_within_reach() == within_reach {
                return Some(layer.len());
            }
            self.lay(layer, Tile::Floor);
        }
        None
    }

    fn lay(&mut self, squares: &[u32], tile: Tile) {
        for &square in squares {
            self.board.tiles[square as usize] = tile;
        }
    }

    fn things_within_reach(&self) -> usize {
        let things: Buffer<_> = self.keys.iter().copied().chain(self.door).collect();
        self.board.count_within_reach(self.start, self.blocked, &things)
    }
}
