//! Counting the orders of first pickup that give the fewest steps.

use arrayvec::ArrayVec;

use super::Problem;
use super::distances::{Distances, Length};
use super::held_karp::OrderTable;
use super::problem::KeySet;
use crate::buffer::Buffer;
use crate::grid::set_bits;
use crate::level::Level;

/// The table's best orders overcount: in `DSKKK` it finds four, as it may name a far key first and
/// take the near ones on the way back. A leg counts only if it can keep off every missing key.
pub(super) fn count<D: Distances>(
    distances: &mut D,
    orders: &OrderTable<D::Length>,
    problem: &Problem,
) -> u64 {
    let (counts, known_legs) = (Buffer::filled(u64::MAX, orders.states()), Buffer::new());
    Counter { distances, orders, problem, counts, known_legs }.count(0, problem.keys().len())
}

struct Counter<'a, D: Distances> {
    distances: &'a mut D,
    orders: &'a OrderTable<D::Length>,
    problem: &'a Problem<'a>,
    /// By state, the orders that go on from it, or `u64::MAX` while they are not counted.
    counts: Buffer<u64>,
    /// The legs that were flooded, in order: the number of each, and whether it is direct.
    known_legs: Buffer<[u32; 2]>,
}

impl<D: Distances> Counter<'_, D> {
    fn count(&mut self, held: KeySet, from: usize) -> u64 {
        let state = self.orders.state_number(held, from);
        if self.counts[state] == u64::MAX {
            self.counts[state] = u64::from(self.orders.missing(held) == 0);
            for key in set_bits(self.orders.best_next(held, from)) {
                if self.is_direct(held, from, key) {
                    self.counts[state] += self.count(held | 1 << key, key);
                }
            }
        }
        self.counts[state]
    }

    fn is_direct(&mut self, held: KeySet, from: usize, key: usize) -> bool {
        let (orders, stops) = (self.orders, self.problem.stops());
        let (shut, length) = (orders.stage(held).shut, orders.leg(held, from, key));
        let is_on_the_way = |&other: &usize| {
            orders.leg(held, from, other).plus(orders.leg(held, other, key)) == length
        };
        let others = set_bits(orders.missing(held | 1 << key)).filter(is_on_the_way);
        let avoided = others.fold(0, |set: KeySet, other| set | 1 << other);
        if avoided == 0 {
            return true;
        }
        let number = avoided << 16 | u32::from(shut.0) << 10 | (from << 5 | key) as u32;
        let place = self.known_legs.partition_point(|&[known, _]| known < number);
        if self.known_legs.get(place).is_none_or(|&[known, _]| known != number) {
            let avoid: ArrayVec<_, { Level::MAX_KEYS }> =
                set_bits(avoided).map(|other| stops[other]).collect();
            let direct = self.distances.length(shut, stops[from], stops[key], &avoid);
            self.known_legs.insert(place, [number, u32::from(direct == Some(length))]);
        }
        self.known_legs[place][1] == 1
    }
}
