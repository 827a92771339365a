//! The most extreme levels that a recipe can be bent to.

use rayon::prelude::*;

use super::anneal::Annealer;
use super::{Judge, Pool, Scored, Variety};
use crate::rng::Rng;

/// The default budget of the whole search, in cheap evaluations.
const BUDGET: u64 = 4_000_000;
/// Walks beyond the levels wanted, so that an unlucky one or a look-alike can be dropped.
const SPARE_WALKS: usize = 3;

/// Up to `count` levels that differ from each other, best first. `sign` is 1 to maximise the
/// judge's value and -1 to minimise it. `progress` is told, as each walk ends, how many there are.
pub fn evolve(
    mut pool: Pool,
    judge: &Judge,
    sign: f64,
    count: usize,
    budget: Option<u64>,
    mut variety: Variety,
    progress: impl Fn(usize) + Sync,
) -> Vec<Scored> {
    let Some((recipe, seed)) = pool.origin() else { return Vec::new() };
    let annealer = Annealer { recipe, judge, spread: pool.spread() };
    let extreme = pool.values.percentile(if sign > 0.0 { 100 } else { 0 }).unwrap_or(0.0);
    let walks = count + count / 4 + SPARE_WALKS;
    let starts: Vec<_> = std::iter::from_fn(|| pool.take(extreme, |_| true)).take(walks).collect();
    let each = budget.unwrap_or_else(|| judge.affordable(BUDGET, recipe.size())) / walks as u64;

    let walk = |(number, start): (usize, &Scored)| {
        let (mut best, rng) = (start.clone(), &mut Rng::new(seed, 1 << 63 | number as u64));
        let keep_best = |here: &Scored| {
            if sign * here.value > sign * best.value {
                best = here.clone();
                best.level.labels_mut().index = None;
            }
            true
        };
        annealer.walk(start.clone(), each, rng, |value| -sign * value, keep_best);
        progress(walks);
        best
    };
    let mut found: Vec<_> = starts.par_iter().enumerate().map(walk).collect();
    found.sort_by(|a, b| (sign * b.value).total_cmp(&(sign * a.value)));
    found.into_iter().filter(|scored| variety.admit(&scored.level)).take(count).collect()
}
