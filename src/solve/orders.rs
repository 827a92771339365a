//! Counting the orders of first pickup that give the fewest steps.

use std::collections::{BTreeMap, HashMap};

use super::ground::{Ground, Length};
use super::quest::KeySet;
use super::{Plan, Quest};
use crate::grid::set_bits;

/// The plan's best orders overcount: in `DSKKK` it finds four, as it may name a far key first and
/// take the near ones on the way back. A leg counts only if it can keep off every missing key.
pub(super) fn count<G: Ground>(ground: &mut G, plan: &Plan<G::Length>, quest: &Quest) -> u64 {
    let stops = quest.stops();
    let mut known = HashMap::new();
    let mut is_direct = |held: KeySet, from: usize, key: usize| {
        let (shut, length) = (plan.stage(held).shut, plan.leg(held, from, key));
        let on_the_way = |&other: &usize| {
            other != key && plan.leg(held, from, other).plus(plan.leg(held, other, key)) == length
        };
        let avoid: Vec<_> =
            set_bits(plan.missing(held)).filter(on_the_way).map(|k| stops[k]).collect();
        avoid.is_empty()
            || *known.entry((shut.0, from, key, avoid.clone())).or_insert_with(|| {
                ground.length(shut, stops[from], stops[key], &avoid) == Some(length)
            })
    };

    let mut ways = BTreeMap::from([((0, quest.keys().len()), 1_u64)]);
    for _ in quest.keys() {
        for ((held, from), count) in std::mem::take(&mut ways) {
            for key in
                set_bits(plan.best_next(held, from)).filter(|&key| is_direct(held, from, key))
            {
                *ways.entry((held | 1 << key, key)).or_default() += count;
            }
        }
    }
    ways.values().sum()
}
