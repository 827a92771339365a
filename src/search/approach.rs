//! Finding levels that meet a condition which random ones seldom or never do.

use engine::generate::Recipe;
use engine::rng::Rng;

use super::anneal::Annealer;
use super::scorer::{Scored, Scorer};
use crate::job::parallel;
use crate::stats::Distribution;

/// The quick evaluations spent on choosing where to start, and by default on one walk.
const SAMPLE: u64 = 6_000;
const BUDGET: u64 = 1_000_000;
/// The stretches of a walk, as 64ths of its budget. It ends after one that comes no nearer.
const STRETCHES: [u64; 4] = [1, 3, 12, 48];
/// If none of the first walks arrives, the condition is taken to be out of reach.
const FIRST_WALKS: usize = 4;

/// Up to `wanted` levels of `recipe`, bent until they meet the scorer's condition. Each `round`
/// gives other ones.
pub fn approach(
    recipe: &Recipe,
    (seed, round): (u64, u64),
    wanted: u64,
    budget: Option<u64>,
    scorer: &Scorer,
) -> Vec<Scored> {
    let seed = Rng::new(seed, 1 << 62 | round).bits();
    let sample = |index| {
        if scorer.context.is_cancelled() {
            return None;
        }
        scorer.shortfall(recipe.level(seed, index).ok()?)
    };
    let mut starts =
        parallel::filter_map(0..scorer.samples(SAMPLE, recipe).max(2 * wanted), sample);
    let mut shortfalls = Distribution::coarse(3);
    for start in &starts {
        shortfalls.add(start.value);
    }
    starts.sort_by(|a, b| a.value.total_cmp(&b.value));
    starts.truncate(wanted as usize);

    let annealer = Annealer {
        mutate: &|level, rng| recipe.mutate(level, rng),
        score: &|level| scorer.shortfall(level),
        context: &scorer.context,
        spread: shortfalls.deviation().unwrap_or(0.0),
    };
    let budget = budget.unwrap_or_else(|| scorer.changes(BUDGET, recipe));
    let arrive = |(number, start): (u64, Scored)| {
        let mut level =
            walk_to_condition(&annealer, start, budget, &mut Rng::new(seed, 1 << 63 | number))?
                .level;
        level.labels_mut().index = None;
        scorer.score(level)
    };
    let mut first: Vec<_> = (0..).zip(starts).collect();
    let rest = first.split_off(FIRST_WALKS.min(first.len()));
    let mut found: Vec<_> = parallel::map(first, arrive).into_iter().flatten().collect();
    if !found.is_empty() {
        found.extend(parallel::map(rest, arrive).into_iter().flatten());
    }
    found
}

/// The `annealer` scores a level by its shortfall.
pub fn walk_to_condition(
    annealer: &Annealer,
    mut best: Scored,
    budget: u64,
    rng: &mut Rng,
) -> Option<Scored> {
    for stretch in STRETCHES {
        let before = best.value;
        let start = best.clone();
        let keep_best = |here: &Scored| {
            if here.value < best.value {
                best = here.clone();
            }
            best.value > 0.0
        };
        annealer.walk(start, budget / 64 * stretch, rng, |shortfall| shortfall, keep_best);
        if best.value == 0.0 {
            return Some(best);
        }
        if best.value >= before {
            break;
        }
    }
    None
}
