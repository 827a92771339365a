//! The best orders of many keys, by branch and bound.
//!
//! The rest of a route joins the missing keys in a path, which is no shorter than their least
//! spanning tree. Held and Karp sharpen that bound with a penalty on each key's legs. Every path
//! enters and leaves a key once, so penalties change no ranking of paths; but they can be chosen so
//! that the least tree is nearly a path. Then few states are left to look at.

use std::hint::select_unpredictable;

use rustc_hash::FxHashMap;

use super::problem::KeySet;
use crate::grid::set_bits;
use crate::level::Level;

const PLACES: usize = Level::MAX_KEYS + 1;
/// Lengths are counted in such parts of one, so that a penalty can be a fraction.
const PARTS: i64 = 64;
/// The rounds in which the penalties are adjusted.
const ROUNDS: usize = 60;

type Penalties = [i64; PLACES];

#[derive(Clone, Copy)]
struct State {
    /// The least length to go; or if there is no `best_next`, a length that it is not below.
    least: i64,
    best_next: KeySet,
    number: u32,
}

/// The states that a search looked at, among them all that are on a best route.
pub(super) struct PrunedOrders {
    keys: usize,
    /// By the place that a leg leaves and then by its goal.
    legs: [[i64; PLACES]; PLACES],
    penalties: Penalties,
    /// By keys missing and place.
    states: FxHashMap<(KeySet, u8), State>,
    /// The states that may still be looked at, before the whole table is the quicker way.
    allowance: usize,
    total: i64,
}

/// A least tree on some keys, with the best leg out of it to the door.
struct Tree {
    /// With the penalties taken off again.
    length: i64,
    degrees: [i64; PLACES],
}

impl PrunedOrders {
    /// With fewer, the whole table is quicker.
    pub const FEWEST_KEYS: usize = 12;

    /// `None` if the search does not pay. `leg` gives lengths, as in
    /// [`Legs`](super::distances::Legs).
    pub fn new(keys: usize, leg: &dyn Fn(usize, usize) -> u64) -> Option<Box<Self>> {
        let mut legs = [[0; PLACES]; PLACES];
        for (from, goal) in (0..=keys).flat_map(|from| (0..=keys).map(move |goal| (from, goal))) {
            if from != goal {
                legs[from][goal] = i64::from(u32::try_from(leg(from, goal)).ok()?) * PARTS;
            }
        }
        if (0..keys).any(|a| (0..a).any(|b| legs[a][b] != legs[b][a])) {
            return None;
        }
        let states = FxHashMap::with_capacity_and_hasher(400, Default::default());
        let (penalties, allowance) = ([0; PLACES], 1 << (keys - 1));
        let mut orders = Box::new(Self { keys, legs, penalties, states, allowance, total: 0 });
        let mut budget = orders.choose_penalties();
        loop {
            orders.total = orders.least_to_go(orders.missing(0), keys, budget)?;
            if orders.total <= budget {
                return Some(orders);
            }
            budget = orders.total;
        }
    }

    pub fn total(&self) -> u64 {
        (self.total / PARTS) as u64
    }

    pub fn best_next(&self, held: KeySet, from: usize) -> KeySet {
        self.state(held, from).map_or(0, |state| state.best_next)
    }

    /// The states with every key held come first, by place.
    pub fn state_number(&self, held: KeySet, from: usize) -> usize {
        self.state(held, from).map_or(from, |state| PLACES + state.number as usize)
    }

    pub fn states(&self) -> usize {
        PLACES + self.states.len()
    }

    fn missing(&self, held: KeySet) -> KeySet {
        !held & ((1 << self.keys) - 1)
    }

    fn state(&self, held: KeySet, from: usize) -> Option<&State> {
        self.states.get(&(self.missing(held), from as u8))
    }

    /// Raises the penalty of a key with too many legs in the tree, and lowers it for too few, by
    /// ever smaller steps. Returns the best bound on the whole route that it met.
    fn choose_penalties(&mut self) -> i64 {
        let all = self.missing(0);
        let start = self.keys;
        let (mut best, mut step) = ((0, self.penalties), None);
        for _ in 0..ROUNDS {
            let Tree { length, mut degrees } = self.tree(all);
            let (entry, first) = self.nearest(all, |key| self.legs[start][key]);
            degrees[first] += 1;
            if length + entry > best.0 {
                best = (length + entry, self.penalties);
            }
            if degrees[..start].iter().all(|&degree| degree == 2) {
                break;
            }
            let step = step.get_or_insert(length / (3 * self.keys as i64));
            for (penalty, degree) in self.penalties[..start].iter_mut().zip(degrees) {
                *penalty += *step * (degree - 2);
            }
            *step -= *step / 16;
        }
        self.penalties = best.1;
        rounded_up(best.0)
    }

    /// The least length to go if that is within `budget`, and otherwise a bound that is beyond it.
    fn least_to_go(&mut self, missing: KeySet, from: usize, budget: i64) -> Option<i64> {
        if missing == 0 {
            return Some(self.legs[from][self.keys]);
        }
        let known = self.states.get(&(missing, from as u8)).copied();
        if let Some(state) = known.filter(|state| state.best_next != 0 || state.least > budget) {
            return Some(state.least);
        }
        self.allowance = self.allowance.checked_sub(1)?;
        let tree = self.tree(missing).length;
        let mut least = i64::MAX;
        let mut best_next = 0;
        for key in set_bits(missing) {
            let leg = self.legs[from][key];
            let mut length = rounded_up(leg + self.penalties[key] + tree);
            if length <= budget {
                length = leg + self.least_to_go(missing ^ 1 << key, key, budget - leg)?;
            }
            if length < least {
                (least, best_next) = (length, 0);
            }
            best_next |= KeySet::from(length == least && length <= budget) << key;
        }
        let number = known.map_or(self.states.len() as u32, |state| state.number);
        self.states.insert((missing, from as u8), State { least, best_next, number });
        Some(least)
    }

    /// The one of `keys` with the least `leg` and penalty, after their sum.
    fn nearest(&self, keys: KeySet, leg: impl Fn(usize) -> i64) -> (i64, usize) {
        set_bits(keys).fold((i64::MAX, 0), |nearest, key| {
            let length = leg(key) + self.penalties[key];
            select_unpredictable(length < nearest.0, (length, key), nearest)
        })
    }

    /// By Prim's algorithm.
    fn tree(&self, keys: KeySet) -> Tree {
        let (mut length, mut newest) = self.nearest(keys, |key| self.legs[key][self.keys]);
        let (mut outside, mut degrees) = (keys, [0; PLACES]);
        // For each key outside the tree, its best leg into it and where that ends.
        let mut links = [(i64::MAX, 0); PLACES];
        loop {
            outside ^= 1 << newest;
            degrees[newest] += 1;
            length -= 2 * self.penalties[newest];
            if outside == 0 {
                return Tree { length, degrees };
            }
            let mut nearest = (i64::MAX, 0);
            for key in set_bits(outside) {
                let leg = self.legs[newest][key] + self.penalties[newest] + self.penalties[key];
                links[key] = select_unpredictable(leg < links[key].0, (leg, newest), links[key]);
                nearest =
                    select_unpredictable(links[key].0 < nearest.0, (links[key].0, key), nearest);
            }
            (length, newest) = (length + nearest.0, nearest.1);
            degrees[links[newest].1] += 1;
        }
    }
}

/// Routes have whole lengths.
fn rounded_up(bound: i64) -> i64 {
    (bound + PARTS - 1).div_euclid(PARTS) * PARTS
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    const KEYS: usize = 9;

    fn least_by_trying_all(missing: KeySet, from: usize, leg: &dyn Fn(usize, usize) -> u64) -> u64 {
        let via = |key| leg(from, key) + least_by_trying_all(missing ^ 1 << key, key, leg);
        set_bits(missing).map(via).min().unwrap_or_else(|| leg(from, KEYS))
    }

    #[test]
    fn every_best_first_key_is_found_however_many_tie() {
        let (mut rng, mut searched) = (Rng::new(2, 0), 0);
        for side in [3, 4, 6, 9, 20, 20, 60, 500] {
            let mut place = || (rng.below(side) as u64, rng.below(side) as u64);
            let (keys, start, door) = ([(); KEYS].map(|()| place()), place(), place());
            let leg = |from: usize, goal: usize| {
                let (a, b) = (keys.get(from).unwrap_or(&start), keys.get(goal).unwrap_or(&door));
                1 + a.0.abs_diff(b.0) + a.1.abs_diff(b.1)
            };
            let Some(orders) = PrunedOrders::new(KEYS, &leg) else { continue };
            let all = (1 << KEYS) - 1;
            let via = |key| leg(KEYS, key) + least_by_trying_all(all ^ 1 << key, key, &leg);
            let lengths: Vec<_> = (0..KEYS).map(via).collect();
            assert_eq!(Some(&orders.total()), lengths.iter().min());
            let best = (0..KEYS).filter(|&key| lengths[key] == orders.total());
            assert!(set_bits(orders.best_next(0, KEYS)).eq(best));
            searched += 1;
        }
        assert!(searched >= 5);
    }
}
