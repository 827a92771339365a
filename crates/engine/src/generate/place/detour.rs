//! Traps on the tempting short way between two things, so that a player must go round.

use arrayvec::ArrayVec;

use super::placer::Placer;
use super::short_cuts::ShortCuts;
use crate::buffer::{Buffer, Pile};
use crate::generate::canvas::{Canvas, Square};
use crate::generate::open::rim;
use crate::generate::settings::Symmetry;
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
        let survey = || {
            let from_start = self.from_start.take().map(|flood| (self.start, flood));
            ShortCuts::new(&self.board, &self.plan.lattice, self.blocked, from_start)
        };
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

    /// Lays a line of at most `traps` across all shortest ways of a leg, where they are fewest.
    fn bar_the_way(
        &mut self,
        (from, to): (Square, Square),
        traps: usize,
        within_reach: &mut Option<usize>,
    ) -> Option<usize> {
        let (board, layers) = (&self.board, self.board.shortest_ways(from, to, self.blocked)?);
        let (is_free, exits) = (board.free_squares(), board.all_exits());
        // How many squares up to each are taken, and how many are in the open.
        let mut sums = Buffer::filled([0, 0], layers.squares.len() + 1);
        let [mut taken, mut in_the_open] = [0, 0];
        for (sum, &square) in sums[1..].iter_mut().zip(&layers.squares) {
            taken += u32::from(!is_free[square as usize]);
            in_the_open += u32::from(exits[square as usize] > 2);
            *sum = [taken, in_the_open];
        }
        // A corridor is often the only way, so open ground is tried first, and then the narrowest.
        let mut ranked = Pile::new(layers.count());
        for &[first, end] in &layers.spans {
            let (before, after) = (sums[first as usize], sums[end as usize]);
            let fits = ((end - first) as usize <= traps) & (before[0] == after[0]);
            let is_corridor = before[1] == after[1];
            ranked.push_if(fits, [u32::from(is_corridor) << 24 | (end - first), first, end]);
        }
        self.rng.shuffle(&mut ranked);
        for _ in 0..TRIES.min(ranked.len()) {
            let [rank, first, end] = ranked.iter_mut().min_by_key(|layer| layer[0])?;
            *rank = u32::MAX;
            let layer = layers.at([*first, *end]);
            if self.lay_if_harmless(layer, within_reach) {
                return Some(layer.len());
            }
        }
        None
    }

    /// Lays traps on `squares`, unless that changes how many things are `within_reach`.
    fn lay_if_harmless(&mut self, squares: &[u32], within_reach: &mut Option<usize>) -> bool {
        let mut has_ways_round = true;
        for &square in squares {
            has_ways_round &= self.is_surely_in_nobodys_way(square as Square);
            self.board.tiles[square as usize] = Tile::Trap;
        }
        if has_ways_round {
            return true;
        }
        let after = self.things_within_reach();
        self.lay(squares, Tile::Floor);
        let is_harmless = after == self.keys.len() + usize::from(self.door.is_some())
            || after == *within_reach.get_or_insert_with(|| self.things_within_reach());
        if is_harmless {
            self.lay(squares, Tile::Trap);
        }
        is_harmless
    }

    /// Whether the ring round `square` shows as much.
    fn is_surely_in_nobodys_way(&self, square: Square) -> bool {
        let ring = self.board.canvas.ring(square).map(|other| self.board.tiles[other]);
        !ring.contains(&Tile::Door) && rim::joins_its_sides(ring, self.blocked)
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
