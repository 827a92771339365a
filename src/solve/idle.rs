//! The hazards and gates that, each taken alone, could be floor without shortening the best route.
//!
//! To solve the level again for each would take too long on a large grid. But a leg can use an
//! opened square only by going to it and on from it, so one flood from each stop gives the lengths
//! of all legs with any one piece gone. Only the order of the keys is then worked out again.

use std::collections::HashMap;

use super::Problem;
use super::distances::{Distances, Legs, Reach};
use super::held_karp::OrderTable;
use super::problem::KeySet;
use crate::grid::{Flood, Padded, Pos, Weights, set_bits};
use crate::level::{Colours, Level, TileSet};

/// More than any leg, and so is the sum of two.
const NO_WAY: u32 = u32::MAX / 2;

/// The idle hazards and gates in reading order, if the level is solvable.
pub(crate) fn idle_pieces(level: &Level) -> Option<Vec<Pos>> {
    let is_piece = |&pos: &Pos| TileSet::HAZARDS.union(TileSet::GATES).has(level.tile(pos));
    let pieces: Vec<_> = level.size().positions().filter(is_piece).collect();
    let problem = Problem::new(level);
    let mut legs =
        ShortCuts { problem: &problem, pieces: &pieces, stages: Vec::new(), opened: Vec::new() };
    let orders = OrderTable::new(&mut legs, &problem)?;

    let mut matters = vec![false; pieces.len()];
    legs.mark_those_on_a_best_route(&orders, &mut matters);
    let mut is_in_doubt = vec![false; pieces.len()];
    for &piece in legs.stages.iter().flat_map(|stage| stage.short_cuts.keys()) {
        is_in_doubt[piece] = !matters[piece];
    }
    let in_doubt: Vec<_> = (0..pieces.len()).filter(|&piece| is_in_doubt[piece]).collect();
    legs.mark_those_that_beat(orders.total(), &in_doubt, &mut matters);
    Some(pieces.iter().zip(matters).filter(|(_, matters)| !matters).map(|(&pos, _)| pos).collect())
}

/// The legs of a level on which each leg may pass over one of the `opened` pieces.
struct ShortCuts<'a> {
    problem: &'a Problem<'a>,
    pieces: &'a [Pos],
    /// Flooded when first asked for.
    stages: Vec<Stage>,
    opened: Vec<usize>,
}

/// What the floods from all stops found while some gates were shut.
struct Stage {
    shut: Colours,
    /// A row for each stop, with the steps to each stop.
    legs: Vec<u32>,
    /// The steps from each stop to a piece, for each piece that would shorten some leg.
    short_cuts: HashMap<usize, Vec<u32>>,
}

impl Stage {
    fn new(problem: &Problem, pieces: &[Pos], shut: Colours) -> Self {
        let (grid, stops, blocked) =
            (Padded(problem.level.size()), problem.stops(), problem.blocked(shut));
        let open = grid.lay(problem.level.tiles(), |tile| !blocked.has(tile));
        let (count, mut flood) = (stops.len(), Flood::new(grid));
        let mut legs = vec![0; count * count];
        let mut to_pieces = vec![0; pieces.len() * count];
        for (from, &source) in stops.iter().enumerate() {
            flood.run(&open, &Weights::Even, grid.index(source), None);
            // A flood counts both ends of a path, so its sum beside a square is the steps onto it.
            let steps = |pos| flood.sum_beside(grid.index(pos)).map_or(NO_WAY, |sum| sum as u32);
            for (to, &stop) in stops.iter().enumerate().filter(|&(to, _)| to != from) {
                legs[from * count + to] = steps(stop);
            }
            for (piece, &pos) in pieces.iter().enumerate() {
                to_pieces[piece * count + from] = steps(pos);
            }
        }
        let mut short_cuts = HashMap::new();
        for (piece, steps) in to_pieces.chunks_exact(count).enumerate() {
            let shortens = |a: usize| (0..a).any(|b| steps[a] + steps[b] < legs[a * count + b]);
            if (0..count).any(shortens) {
                short_cuts.insert(piece, steps.to_vec());
            }
        }
        Self { shut, legs, short_cuts }
    }
}

impl ShortCuts<'_> {
    fn stage(&mut self, shut: Colours) -> usize {
        self.stages.iter().position(|stage| stage.shut == shut).unwrap_or_else(|| {
            self.stages.push(Stage::new(self.problem, self.pieces, shut));
            self.stages.len() - 1
        })
    }

    /// The steps from stop `from` to each stop, in the order of the problem's stops.
    fn legs_from(&mut self, shut: Colours, from: usize) -> Vec<u32> {
        let (stage, count) = (self.stage(shut), self.problem.stops().len());
        let stage = &self.stages[stage];
        let mut legs = stage.legs[from * count..][..count].to_vec();
        for steps in self.opened.iter().filter_map(|piece| stage.short_cuts.get(piece)) {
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
            let Stage { legs, short_cuts, .. } = &self.stages[stage];
            for (&piece, steps) in short_cuts {
                matters[piece] |= steps[from] + steps[to] < legs[from * count + to];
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
        self.opened = pieces.to_vec();
        let problem = self.problem;
        if OrderTable::new(self, problem).is_none_or(|orders| orders.total() == best) {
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

impl Distances for ShortCuts<'_> {
    type Length = u64;

    /// With several pieces opened a key may be out of one leg's reach, and yet within that of two.
    fn reach(&mut self, shut: Colours) -> Reach {
        let keys = self.problem.keys().len();
        let (mut reached, mut pending, mut door): (KeySet, KeySet, _) = (0, 1 << keys, false);
        while let Some(from) = set_bits(pending).next() {
            reached |= 1 << from;
            let legs = self.legs_from(shut, from);
            door |= legs[keys + 1] < NO_WAY;
            for key in (0..keys).filter(|&key| legs[key] < NO_WAY) {
                pending |= 1 << key;
            }
            pending &= !reached;
        }
        Reach { keys: reached & self.problem.all_keys(), door, squares: 0 }
    }

    fn measure(&mut self, shut: Colours, keys: KeySet, door: bool, mut table: Legs<u64>) -> bool {
        let last = self.problem.keys().len();
        let length = |steps: u32| if steps < NO_WAY { steps.into() } else { u64::MAX };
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
        if steps < NO_WAY { Some(steps.into()) } else { None }
    }
}
