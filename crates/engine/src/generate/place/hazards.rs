//! Hazards with a purpose: traps on a tempting shortcut, which force a detour, and enemies that
//! guard the keys.

use arrayvec::ArrayVec;

use super::placer::Placer;
use crate::buffer::{BranchlessVec, Buffer};
use crate::generate::board::Board;
use crate::generate::canvas::{Canvas, Square};
use crate::generate::flood::StepMap;
use crate::generate::maze::{Lattice, Passage};
use crate::generate::open::floor;
use crate::generate::settings::Symmetry;
use crate::level::{Level, Tile, TileSet};

/// The layers that are tried for one line of traps.
const TRIES: usize = 3;

/// How many of the squares nearest a key count as beside it.
const NEARBY: usize = 48;

/// The legs of the tour that a player tries first: always on to the key that looks nearest.
pub(crate) fn legs(
    canvas: &Canvas,
    start: Square,
    keys: &[Square],
    door: Square,
) -> ArrayVec<(Square, Square), { Level::MAX_KEYS + 1 }> {
    let mut keys = Buffer::copy_of(keys);
    let mut legs = ArrayVec::new();
    let mut here = start;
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
    /// Places as many of the traps as it finds such places for, and says how many that was.
    pub(super) fn force_detours(&mut self) -> usize {
        let (canvas, traps) = (self.board.canvas, self.quota.traps);
        let legs = legs(canvas, self.start, &self.keys, self.door.unwrap_or(self.start));
        // Every round floods the grid a few times, so a large grid gets few.
        let rounds = ((1 << 22) / canvas.size.squares()).clamp(1, 24).min(traps + legs.len());
        let (first, mut placed) = (self.rng.below(legs.len()), 0);
        let (mut shortcuts, mut within_reach) = (None, None);
        for &leg in legs.iter().cycle().skip(first).take(rounds) {
            if placed == traps {
                break;
            }
            let added = if self.quota.algorithm.is_maze() {
                self.trap_shortcut(leg, &mut shortcuts)
            } else {
                self.block_shortest_paths(leg, traps - placed, &mut within_reach)
            };
            placed += added.unwrap_or(0);
        }
        placed
    }

    /// Opens a wall that would shorten a leg, and puts a trap in the gap. A maze seldom has a
    /// second path to offer, so the one that it has becomes the detour.
    fn trap_shortcut(
        &mut self,
        leg: (Square, Square),
        known: &mut Option<Shortcuts<'a>>,
    ) -> Option<usize> {
        let survey = || {
            let from_start = self.from_start.take().map(|flood| (self.start, flood));
            Shortcuts::new(&self.board, &self.plan.lattice, self.blocked, from_start)
        };
        let mut shortcuts = known.get_or_insert_with(survey).of_leg(&self.board, leg)?;
        let dug = std::iter::from_fn(|| self.rng.take(&mut shortcuts))
            .find(|passage| passage.dig(&mut self.board))?;
        self.board.tiles[dug.squares().next()?] = Tile::Trap;
        // A trap in the place of a wall changes no path between cells, but any other square that
        // was opened with it may.
        if dug.moves() > 2 || self.board.canvas.symmetry != Symmetry::None {
            *known = None;
        }
        Some(1)
    }

    /// Places a line of at most `traps` across all shortest paths of a leg, where they are fewest.
    fn block_shortest_paths(
        &mut self,
        (from, to): (Square, Square),
        traps: usize,
        within_reach: &mut Option<usize>,
    ) -> Option<usize> {
        let board = &self.board;
        let layers = self.board.shortest_paths(from, to, self.blocked)?;
        let is_free = board.free_squares();
        let exits = board.all_exits();
        // How many squares up to each are taken, and how many are in the open.
        let mut sums = Buffer::filled([0, 0], layers.squares.len() + 1);
        let [mut taken, mut in_the_open] = [0, 0];
        for (sum, &square) in sums[1..].iter_mut().zip(&layers.squares) {
            taken += u32::from(!is_free[square as usize]);
            in_the_open += u32::from(exits[square as usize] > 2);
            *sum = [taken, in_the_open];
        }
        // A corridor is often the only path, so open ground is tried first, and then the narrowest.
        let mut ranked = BranchlessVec::new(layers.count());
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
            if self.place_traps_if_harmless(layer, within_reach) {
                return Some(layer.len());
            }
        }
        None
    }

    /// Places traps on `squares`, unless that changes how many pieces are `within_reach`.
    fn place_traps_if_harmless(
        &mut self,
        squares: &[u32],
        within_reach: &mut Option<usize>,
    ) -> bool {
        let mut have_bypasses = true;
        for &square in squares {
            have_bypasses &= self.can_be_bypassed(square as Square);
            self.board.tiles[square as usize] = Tile::Trap;
        }
        if have_bypasses {
            return true;
        }
        let after = self.pieces_within_reach();
        self.set_tiles(squares, Tile::Floor);
        let is_harmless = after == self.keys.len() + usize::from(self.door.is_some())
            || after == *within_reach.get_or_insert_with(|| self.pieces_within_reach());
        if is_harmless {
            self.set_tiles(squares, Tile::Trap);
        }
        is_harmless
    }

    /// Whether the ring round `square` shows as much.
    fn can_be_bypassed(&self, square: Square) -> bool {
        let ring = self.board.canvas.ring(square).map(|other| self.board.tiles[other]);
        !ring.contains(&Tile::Door) && floor::joins_its_sides(ring, self.blocked)
    }

    fn set_tiles(&mut self, squares: &[u32], tile: Tile) {
        for &square in squares {
            self.board.tiles[square as usize] = tile;
        }
    }

    fn pieces_within_reach(&self) -> usize {
        let pieces: Buffer<_> = self.keys.iter().copied().chain(self.door).collect();
        self.board.count_within_reach(self.start, self.blocked, &pieces)
    }
}

impl Placer<'_, '_> {
    /// Gives the keys in turn, or the door if there are none, an enemy on the nearest square that
    /// is `spare`. Says how many found a post.
    pub(super) fn post_guards(&mut self, spare: impl Fn(Square) -> bool) -> usize {
        let mut guarded =
            if self.keys.is_empty() { Buffer::from_iter(self.door) } else { self.keys.clone() };
        self.rng.shuffle(&mut guarded);
        let (mut posted, mut is_new) = (0, TileSet::WALLS.passes(&self.board.tiles));
        while !guarded.is_empty() && posted < self.quota.enemies {
            guarded.retain(|&piece| {
                // The search draws from the generator, so it is made even when all are posted.
                let Some(post) = self.nearest(piece, &spare, &mut is_new) else { return false };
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

    /// The spare square that is the fewest steps from `piece`. All but walls are `is_new`, before
    /// and after.
    fn nearest(
        &mut self,
        piece: Square,
        spare: impl Fn(Square) -> bool,
        is_new: &mut [bool],
    ) -> Option<Square> {
        let (mut nearby, mut found) = (BranchlessVec::new(1 + 4 * NEARBY), None);
        nearby.push_if(std::mem::take(&mut is_new[piece]), piece as u32);
        for next in 0..NEARBY {
            let Some(square) = nearby.get(next).map(|&square| square as Square) else { break };
            if self.board.is_free(square) & spare(square) {
                found = Some(square);
                break;
            }
            let sides = self.board.canvas.sides(square);
            let first = self.rng.below(4);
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

/// The shut passages of a maze that would shorten a leg. Valid until a path between cells changes.
struct Shortcuts<'a> {
    blocked: TileSet,
    /// The passages between free cells that may be shut.
    passages: Buffer<Passage>,
    /// From each stop that has been asked about.
    floods: ArrayVec<(Square, StepMap<'a>), { Level::MAX_KEYS + 2 }>,
}

impl<'a> Shortcuts<'a> {
    pub fn new(
        board: &Board,
        lattice: &Lattice,
        blocked: TileSet,
        known: Option<(Square, StepMap<'a>)>,
    ) -> Self {
        let is_free = board.free_squares();
        let passes = blocked.passes(&board.tiles);
        let mut passages = BranchlessVec::new(lattice.most_passages());
        lattice.each_passage(|passage| {
            let [a, b] = passage.ends();
            let may_be_shut = (passage.moves() > 2) | !passes[a.midpoint(b)];
            passages.push_if(may_be_shut & is_free[a] & is_free[b], passage);
        });
        Self { blocked, passages: passages.into_buffer(), floods: known.into_iter().collect() }
    }

    /// `None` if the leg has no path as it is.
    pub fn of_leg(
        &mut self,
        board: &Board<'a>,
        (from, to): (Square, Square),
    ) -> Option<Buffer<Passage>> {
        let (out, back) = (self.flood(board, from), self.flood(board, to));
        let (out, back) = (&self.floods[out].1, &self.floods[back].1);
        let length = u64::from(out.steps_onto(to)?);
        let through = |a, b| out.steps_or_many(a) + back.steps_or_many(b);
        Some(BranchlessVec::keep(&self.passages, |passage| {
            let [a, b] = passage.ends();
            through(a, b).min(through(b, a)) + (passage.moves() as u64) < length
        }))
    }

    /// Where the flood from `stop` stands in `floods`.
    fn flood(&mut self, board: &Board<'a>, stop: Square) -> usize {
        self.floods.iter().position(|&(source, _)| source == stop).unwrap_or_else(|| {
            self.floods.push((stop, StepMap::new(board, stop, self.blocked)));
            self.floods.len() - 1
        })
    }
}
