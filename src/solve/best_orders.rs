//! Counting the orders of first pickup that give the fewest steps.

use std::collections::{BTreeMap, HashMap};

use super::Problem;
use super::distances::{Distances, Length};
use super::held_karp::OrderTable;
use super::problem::KeySet;
use crate::grid::set_bits;

/// The table's best orders overcount: in `DSKKK` it finds four, as it may name a far key first and
/// take the near ones on the way back. A leg counts only if it can keep off every missing key.
pub(super) fn count<D: Distances>(
    distances: &mut D,
    orders: &OrderTable<D::Length>,
    problem: &Problem,
) -> u64 {
    let stops = problem.stops();
    let mut known = HashMap::new();
    let mut is_direct = |held: KeySet, from: usize, key: usize| {
        let (shut, length) = (orders.stage(held).shut, orders.leg(held, from, key));
        let on_the_way = |&other: &usize| {
            other != key
                && orders.leg(held, from, other).plus(orders.leg(held, other, key)) == length
        };
        let avoid: Vec<_> =
            set_bits(orders.missing(held)).filter(on_the_way).map(|k| stops[k]).collect();
        avoid.is_empty()
            || *known.entry((shut.0, from, key, avoid.clone())).or_insert_with(|| {
                distances.length(shut, stops[from], stops[key], &avoid) == Some(length)
            })
    };

    let mut ways = BTreeMap::from([((0, problem.keys().len()), 1_u64)]);
    for _ in problem.keys() {
        for ((held, from), count) in std::mem::take(&mut ways) {
            for key in
                set_bits(orders.best_next(held, from)).filter(|&key| is_direct(held, from, key))
            {
                *ways.entry((held | 1 << key, key)).or_default() += count;
            }
        }
    }
    ways.values().sum()
}
