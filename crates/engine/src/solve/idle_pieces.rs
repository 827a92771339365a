//! The hazards and gates that, each taken alone, could be floor without shortening the best route.
//!
//! To solve the level again for each would take too long on a large grid. But a leg can use an
//! opened square only by going to it and on from it, so one flood from each stop gives the lengths
//! of all legs with any one piece gone. Only the order of the keys is then worked out again.

use arrayvec::ArrayVec;

use super::Problem;
use super::distances::{Distances, Legs, Reach};
use super::held_karp::{OrderTable, Orders};
use super::problem::KeySet;
use crate::buffer::Buffer;
use crate::grid::{Flood, Kernel, Padded, Pos, Weights, Wideboard, set_bits};
use crate::level::{Colours, PlainLevel, TileSet};

/// More than any leg, and so is the sum of two.
const NO_PATH: u32 = u32::MAX / 2;
pub(super) const PIECES: TileSet = TileSet::HAZARDS.union(TileSet::GATES);

/// The idle hazards and gates in reading order, if the level is solvable.
pub(super) fn idle_pieces(level: PlainLevel, kernel: Kernel) -> Option<Buffer<Pos>> {
    let pieces: Buffer<_> = level.find(PIECES).collect();
    let problem = Problem::new(level);
    let stages = ArrayVec::new();
    let opened = Buffer::new();
    let mut legs = OpenedLegs { kernel, problem: &problem, pieces: &pieces, stages, opened };
    let orders = OrderTable::new(&mut legs, &problem, Orders::Best)?;

    let mut matters = Buffer::filled(false, pieces.len());
    legs.mark_those_on_a_best_route(&orders, &mut matters);
    let is_undecided =
        |&piece: &usize| !matters[piece] && legs.stages.iter().any(|stage| stage.shortens[piece]);
    let undecided: Buffer<_> = (0..pieces.len()).filter(is_undecided).collect();
    legs.mark_those_that_beat(orders.total(), &undecided, &mut matters);
    Some(
        pieces
            .iter()
            .zip(&matters)
            .filter(|(_, matters)| !**matters)
            .map(|(&pos, _)| pos)
            .collect(),
    )
}

/// The legs of a level on which each leg may cross one of the `opened` pieces.
struct OpenedLegs<'a> {
    kernel: Kernel,
    problem: &'a Problem<'a>,
    pieces: &'a [Pos],
    /// Flooded when first asked for.
    stages: ArrayVec<Stage, { Colours::SETS }>,
    opened: Buffer<usize>,
}

/// What the floods from all stops found while some gates were shut.
struct Stage {
    shut: Colours,
    stops: usize,
    /// A row for each stop and then for each piece, with the steps to it from each stop.
    steps: Buffer<u32>,
    /// For each piece, whether it would shorten some leg.
    shortens: Buffer<bool>,
}

impl Stage {
    fn new(kernel: Kernel, problem: &Problem, pieces: &[Pos], shut: Colours) -> Self {
        let stops = problem.stops().len();
        let targets: Buffer<_> = problem.stops().iter().chain(pieces).copied().collect();
        let steps = if Wideboard::holds(problem.level.size()) {
            steps_by_kernel(kernel, problem, shut, &targets)
        } else {
            steps_by_queue(problem, shut, &targets)
        };
        let shortens = |via: &[u32]| {
            (0..stops).any(|a| (0..a).any(|b| via[a] + via[b] < steps[a * stops + b]))
        };
        let shortens = steps.chunks_exact(stops).skip(stops).map(shortens).collect();
        Self { shut, stops, steps, shortens }
    }

    fn to_stop(&self, stop: usize) -> &[u32] {
        &self.steps[stop * self.stops..][..self.stops]
    }

    fn to_piece(&self, piece: usize) -> &[u32] {
        self.to_stop(self.stops + piece)
    }
}

/// A row for each of `targets`, with the steps onto it from each stop.
fn steps_by_kernel(
    kernel: Kernel,
    problem: &Problem,
    shut: Colours,
    targets: &[Pos],
) -> Buffer<u32> {
    let level = problem.level;
    let stops = problem.stops();
    let open = level.squares_without(problem.blocked(shut), kernel);
    let wanted = Wideboard::of(targets.iter().copied());
    let mut steps = Buffer::filled(0, targets.len() * stops.len());
    for (number, pair) in stops.chunks(2).enumerate() {
        let flood =
            kernel.flood_wide(level.size(), &open, [pair[0], pair[pair.len() - 1]], &wanted);
        for (row, &target) in steps.chunks_exact_mut(stops.len()).zip(targets) {
            for source in 0..pair.len() {
                row[2 * number + source] = flood.steps(source, target).map_or(NO_PATH, u32::from);
            }
        }
    }
    steps
}

/// The same on a grid of any size.
fn steps_by_queue(problem: &Problem, shut: Colours, targets: &[Pos]) -> Buffer<u32> {
    let grid = Padded(problem.level.size());
    let stops = problem.stops();
    let blocked = problem.blocked(shut);
    let open = grid.pad(problem.level.tiles(), |tile| !blocked.has(tile));
    let mut flood = Flood::new(grid);
    let mut steps = Buffer::filled(0, targets.len() * stops.len());
    for (from, &source) in stops.iter().enumerate() {
        flood.run(&open, &Weights::Uniform, grid.index(source), None);
        for (row, &target) in steps.chunks_exact_mut(stops.len()).zip(targets) {
            if target != source {
                // A flood counts both ends of a path: its sum beside a square is the steps onto it.
                row[from] = flood.sum_beside(grid.index(target)).map_or(NO_PATH, |sum| sum as u32);
            }
        }
    }
    steps
}

impl OpenedLegs<'_> {
    fn stage(&mut self, shut: Colours) -> usize {
        self.stages.iter().position(|stage| stage.shut == shut).unwrap_or_else(|| {
            self.stages.push(Stage::new(self.kernel, self.problem, self.pieces, shut));
            self.stages.len() - 1
        })
    }

    /// The steps from stop `from` to each stop, in the order of the problem's stops.
    fn legs_from(&mut self, shut: Colours, from: usize) -> Buffer<u32> {
        let stage = self.stage(shut);
        let stage = &self.stages[stage];
        let mut legs = Buffer::copy_of(stage.to_stop(from));
        for &piece in self.opened.iter().filter(|&&piece| stage.shortens[piece]) {
            let steps = stage.to_piece(piece);
            for (leg, onward) in legs.iter_mut().zip(steps) {
                *leg = (steps[from] + onward).min(*leg);
            }
        }
        legs
    }

    /// A piece that shortens a leg of any best route surely matters, and most that matter do so.
    fn mark_those_on_a_best_route(&mut self, orders: &OrderTable<u64>, matters: &mut [bool]) {
        let (keys, count) = (self.problem.keys().len(), self.problem.stops().len());
        let (mut held, mut from) = (0, keys);
        while from < count - 1 {
            let to = set_bits(orders.best_next(held, from)).next().unwrap_or(count - 1);
            let stage = self.stage(orders.stage(held).shut);
            let stage = &self.stages[stage];
            for (piece, matters) in matters.iter_mut().enumerate() {
                let steps = stage.to_piece(piece);
                *matters |= steps[from] + steps[to] < stage.to_stop(to)[from];
            }
            (held, from) = (held | 1 << to, to);
        }
    }

    /// If a route gains nothing by all of `pieces` at once, it gains by none. Otherwise each half
    /// is tried.
    fn mark_those_that_beat(&mut self, best: u64, pieces: &[usize], matters: &mut [bool]) {
        if pieces.is_empty() {
            return;
        }
        self.opened = Buffer::copy_of(pieces);
        let problem = self.problem;
        if OrderTable::new(self, problem, Orders::Best).is_none_or(|orders| orders.total() == best)
        {
            return;
        }
        if let [piece] = *pieces {
            matters[piece] = true;
            return;
        }
        let (first, second) = pieces.split_at(pieces.len() / 2);
        self.mark_those_that_beat(best, first, matters);
        self.mark_those_that_beat(best, second, matters);
    }
}

impl Distances for OpenedLegs<'_> {
    type Length = u64;

    /// With several pieces opened a key may be out of one leg's reach, and yet within that of two.
    fn reach(&mut self, shut: Colours) -> Reach {
        let keys = self.problem.keys().len();
        let (mut reached, mut pending, mut door): (KeySet, KeySet, _) = (0, 1 << keys, false);
        while let Some(from) = set_bits(pending).next() {
            reached |= 1 << from;
            let legs = self.legs_from(shut, from);
            door |= legs[keys + 1] < NO_PATH;
            for key in (0..keys).filter(|&key| legs[key] < NO_PATH) {
                pending |= 1 << key;
            }
            pending &= !reached;
        }
        Reach { keys: reached & self.problem.all_keys(), door, squares: 0 }
    }

    fn measure(&mut self, shut: Colours, keys: KeySet, door: bool, mut table: Legs<u64>) -> bool {
        let last = self.problem.keys().len();
        let length = |steps: u32| if steps < NO_PATH { steps.into() } else { u64::MAX };
        for key in set_bits(keys) {
            let legs = self.legs_from(shut, key);
            for from in set_bits(keys).chain([last]) {
                table.set(from, key, length(legs[from]));
            }
            if door {
                table.set(key, last, length(legs[last + 1]));
            }
        }
        let reach = self.reach(shut);
        keys & !reach.keys == 0 && (reach.door || !door)
    }

    /// Only a level without keys asks for this: its one leg.
    fn length(&mut self, shut: Colours, _: Pos, _: Pos, _: &[Pos]) -> Option<u64> {
        let steps = self.legs_from(shut, 0)[1];
        if steps < NO_PATH { Some(steps.into()) } else { None }
    }
}
