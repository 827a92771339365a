//! What is still to go from every square of a plain level, whatever keys are held.
//!
//! That is the least, over the keys still missing, of the leg to a key and the rest from there.
//! As in the solver, a leg is flooded as if the keys on its way were not there.

use std::sync::Arc;

use super::problem::KeySet;
use super::queue_distances::weights;
use super::{KeyOrders, Objective, Problem, Solver};
use crate::buffer::Buffer;
use crate::grid::{Flood, Padded, Weights, set_bits};
use crate::level::{Barriers, Colours, Level, PlainLevel, Player};

const NO_PATH: u64 = u64::MAX;
const NOT_YET_KNOWN: u64 = u64::MAX - 1;
/// From so many keys on, the solver fills its whole table sooner than this one fills what it needs.
const MANY_KEYS: usize = 7;

/// It floods only for what it is asked, and remembers that.
#[derive(Clone)]
pub struct LegGuide {
    level: Level,
    grid: Padded,
    weights: Weights,
    /// The floods so far, end to end: the length of the leg from each square into a goal.
    legs: Buffer<u64>,
    /// For each set of shut gates and each goal, the number of its flood. The goals are the keys
    /// and then the door.
    floods: Buffer<Option<u32>>,
    /// For each set of keys held, the length to go from the square of each, unless `orders` has that.
    from_keys: Buffer<u64>,
    orders: Option<Arc<KeyOrders>>,
}

impl LegGuide {
    pub fn new(level: PlainLevel, objective: Objective) -> Self {
        let keys = level.keys().len();
        let has_table = keys >= MANY_KEYS && objective == Objective::Shortest;
        let orders = has_table.then(|| Solver::new().key_orders(&Problem::new(level))).flatten();
        let level = level.get().clone();
        let grid = Padded(level.size());
        let gate_sets = usize::from(level.gate_colours().0) + 1;
        Self {
            weights: weights(&level, objective),
            legs: Buffer::new(),
            floods: Buffer::filled(None, gate_sets * (keys + 1)),
            from_keys: Buffer::default(),
            orders: orders.map(Arc::new),
            level,
            grid,
        }
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    /// For each direction, whether a best route from there begins so.
    pub fn best_moves(&mut self, player: Player) -> [bool; 4] {
        let mut best = [false; 4];
        let Some(length) = self.length(player) else { return best };
        let square = self.grid.index(player.pos());
        let held = player.held().into();
        let shut = self.shut_gates(held);
        for goal in set_bits(self.goals(held)) {
            let leg = self.leg(shut, square, goal);
            if leg > length || self.length_after(goal, held) != length - leg {
                continue;
            }
            // A square that cannot be entered has no leg, so the rules need not be asked again.
            for (best, next) in best.iter_mut().zip(self.grid.around(square)) {
                *best |= self.leg(shut, next, goal).saturating_add(self.weights.of(next)) == leg;
            }
        }
        best
    }

    pub fn length(&mut self, player: Player) -> Option<u64> {
        if !self.level.size().contains(player.pos()) {
            return None;
        }
        let length = self.length_from(self.grid.index(player.pos()), player.held().into());
        Some(length).filter(|&length| length != NO_PATH)
    }

    /// The keys that are missing, or else the door.
    fn goals(&self, held: KeySet) -> KeySet {
        let door = 1 << self.level.keys().len();
        let missing = !held & (door - 1);
        if missing == 0 { door } else { missing }
    }

    fn length_from(&mut self, square: usize, held: KeySet) -> u64 {
        let shut = self.shut_gates(held);
        let mut least = NO_PATH;
        for goal in set_bits(self.goals(held)) {
            let leg = self.leg(shut, square, goal);
            if leg < least {
                least = least.min(leg.saturating_add(self.length_after(goal, held)));
            }
        }
        least
    }

    /// What is left once a player who holds `held` has come to `goal`.
    fn length_after(&mut self, goal: usize, held: KeySet) -> u64 {
        let keys = self.level.keys();
        let Some(&key) = keys.get(goal) else { return 0 };
        let held = (held | 1 << goal) & ((1 << keys.len()) - 1);
        if let Some(orders) = self.orders.as_ref().filter(|orders| orders.covers(held)) {
            return orders.least_to_go(held, goal);
        }
        if self.from_keys.is_empty() {
            self.from_keys = Buffer::filled(NOT_YET_KNOWN, keys.len() << keys.len());
        }
        let place = held as usize * keys.len() + goal;
        if self.from_keys[place] == NOT_YET_KNOWN {
            self.from_keys[place] = self.length_from(self.grid.index(key), held);
        }
        self.from_keys[place]
    }

    fn shut_gates(&self, held: KeySet) -> Colours {
        let gates = self.level.gate_colours();
        if gates == Colours::NONE { gates } else { gates.without(self.level.colours_of_keys(held)) }
    }

    #[inline]
    fn leg(&mut self, shut: Colours, from: usize, goal: usize) -> u64 {
        let place = usize::from(shut.0) * (self.level.keys().len() + 1) + goal;
        let number = match self.floods[place] {
            Some(number) => number,
            None => {
                let number = self.flood(shut, goal);
                *self.floods[place].insert(number)
            }
        };
        self.legs[number as usize * self.grid.squares() + from]
    }

    /// Adds the legs into `goal`, and returns the number of their flood.
    fn flood(&mut self, shut: Colours, goal: usize) -> u32 {
        let (level, grid) = (&self.level, self.grid);
        let key = level.keys().get(goal).copied();
        let barriers =
            Barriers::new(level.closed_door(), Colours::ALL.without(shut), key.is_some());
        let blocked = barriers.tiles();
        let open = grid.pad(level.tiles(), |tile| !blocked.has(tile));
        let mut flood = Flood::new(grid);
        flood.run(&open, &self.weights, grid.index(key.unwrap_or(level.door())), None);
        let leg = |square| flood.sum(square).map_or(NO_PATH, |sum| sum - self.weights.of(square));
        self.legs.extend((0..grid.squares()).map(leg));
        (self.legs.len() / grid.squares() - 1) as u32
    }
}
