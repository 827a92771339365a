//! Finding a level for each slot: from the pool where it has one, else by directed search.

use engine::rng::Rng;

use super::slot::Slot;
use crate::job::parallel;
use crate::search::{Annealer, Pool, Scored, Scorer, Span, Variety};

/// The default budget of one slot, in quick evaluations.
const BUDGET: u64 = 1_000_000;
/// A slot's attempts, as sixteenths of its budget. Most targets fall to a quick one.
const ATTEMPTS: [u64; 4] = [1, 1, 4, 10];
/// Slots are searched this many at a time, whatever the threads, and more after each success.
const FIRST_WAVE: usize = 4;

pub struct Filler<'a> {
    pub scorer: &'a Scorer,
    pub variety: &'a mut Variety,
    /// The most evaluations to search for one slot.
    pub budget: Option<u64>,
    /// Told how many more slots have been filled.
    pub progress: &'a (dyn Fn(u64) + Sync),
}

impl Filler<'_> {
    /// Fills as many of the empty `slots` as it can.
    pub fn fill(&mut self, slots: &mut [Slot], pool: &mut Pool) {
        let mut empty: Vec<_> = slots.iter_mut().filter(|slot| slot.found.is_err()).collect();
        empty.sort_by(|a, b| a.target.total_cmp(&b.target));
        let wanted = empty.len();
        // Taking the nearest level can starve a later slot, where taking the lowest that will do
        // never does. With a search to fall back on, that does not matter.
        let is_scarce = pool.origin().is_none() && {
            let mut trial: Vec<_> = empty.iter().map(|slot| Slot::clone(slot)).collect();
            let (mut variety, mut pool) = (self.variety.clone(), pool.clone());
            !trial.iter_mut().all(|slot| pick(slot, slot.aim(), &mut pool, &mut variety))
        };
        empty.retain_mut(|slot| {
            let aim = if is_scarce { slot.window.low } else { slot.aim() };
            !pick(slot, aim, pool, self.variety)
        });
        (self.progress)((wanted - empty.len()) as u64);

        let median = pool.values.percentile(50).unwrap_or(0.0);
        let below = empty.partition_point(|slot| slot.target < median);
        let (low, high) = empty.split_at_mut(below);
        low.reverse();
        self.search_outwards(low, pool);
        self.search_outwards(high, pool);
    }

    /// Whether `pool` has a level right on target for each of the empty `slots`. If so, a larger
    /// sample of the same seed would fill them just the same.
    pub fn has_exact_levels(&self, slots: &[Slot], pool: &Pool) -> bool {
        let mut trial: Vec<_> = slots.iter().filter(|slot| slot.found.is_err()).cloned().collect();
        trial.sort_by(|a, b| a.target.total_cmp(&b.target));
        let (mut variety, mut pool) = (self.variety.clone(), pool.clone());
        trial.iter_mut().all(|slot| {
            slot.window = Span { low: slot.aim(), high: slot.aim() };
            pick(slot, slot.aim(), &mut pool, &mut variety) && slot.value() == Some(slot.aim())
        })
    }

    /// `slots` lie ever further from what the recipe yields, so once a whole wave fails, the rest
    /// are out of reach too.
    fn search_outwards(&mut self, mut slots: &mut [&mut Slot], pool: &mut Pool) {
        let Some((recipe, seed)) = pool.origin() else { return };
        let scorer = self.scorer;
        let annealer = Annealer {
            mutate: &|level, rng| recipe.mutate(level, rng),
            score: &|level| scorer.score(level),
            context: &scorer.context,
            spread: pool.spread(),
        };
        let budget = self.budget.unwrap_or_else(|| scorer.changes(BUDGET, recipe));
        let mut wave_size = FIRST_WAVE;
        while let Some(wave) =
            slots.split_off_mut(..wave_size.min(slots.len())).filter(|wave| !wave.is_empty())
        {
            for (attempt, sixteenths) in (0..).zip(ATTEMPTS) {
                let open = wave.iter_mut().filter(|slot| slot.found.is_err());
                let starts: Vec<_> = open
                    .filter_map(|slot| Some((pool.take(slot.aim(), |_| true)?, slot)))
                    .collect();
                let variety = &*self.variety;
                let searched = parallel::map(starts, |(start, slot)| {
                    // The seed's own levels have indices under 2^63.
                    let rng = &mut Rng::new(seed, 1 << 63 | slot.number << 8 | attempt);
                    (search(&annealer, slot, start, budget / 16 * sixteenths, rng, variety), slot)
                });
                for (best, slot) in searched {
                    if let Some(best) = best {
                        slot.offer(best, self.variety);
                    }
                    (self.progress)(slot.found.is_ok().into());
                }
            }
            if wave.iter().all(|slot| slot.found.is_err()) {
                let reached: Vec<_> =
                    wave.iter().filter_map(|slot| slot.found.as_ref().err()?.nearest).collect();
                for slot in slots {
                    for &value in &reached {
                        slot.passed_over(value);
                    }
                }
                return;
            }
            wave_size = (wave_size * 2).min(256);
        }
    }
}

/// Gives `slot` the pool's level nearest to `aim` that will do, and tells whether there was one.
fn pick(slot: &mut Slot, aim: f64, pool: &mut Pool, variety: &mut Variety) -> bool {
    while slot.found.is_err()
        && !variety.is_cancelled()
        && let Some(scored) = pool.take(aim, |value| slot.window.contains(value))
    {
        slot.offer(scored, variety);
    }
    if let Some(nearest) = pool.nearest(slot.target) {
        slot.passed_over(nearest);
    }
    slot.found.is_ok()
}

/// The best level for `slot` that one walk comes across.
fn search(
    annealer: &Annealer,
    slot: &mut Slot,
    start: Scored,
    budget: u64,
    rng: &mut Rng,
    variety: &Variety,
) -> Option<Scored> {
    // A walk offers its start before it looks whether to go on.
    if annealer.context.is_cancelled() {
        return None;
    }
    let (aim, window) = (slot.aim(), slot.window);
    let loss = |value: f64| (value - aim).abs();
    let close_enough = (window.high - window.low) / 8.0 + 1e-9;
    let mut best: Option<Scored> = None;
    annealer.walk(start, budget, rng, loss, |here| {
        let is_better = best.as_ref().is_none_or(|best| loss(here.value) < loss(best.value));
        if is_better && window.contains(here.value) && variety.allows(&here.level) {
            best = Some(here.clone());
            return loss(here.value) > close_enough;
        }
        slot.passed_over(here.value);
        true
    });
    best
}

/// Deals the levels of slots with rising targets out again in rising order. Each stays within its
/// window: of all matchings, the sorted one has the least greatest gap.
pub fn put_in_order<'a>(slots: impl Iterator<Item = &'a mut Slot>) {
    let mut places: Vec<_> = slots.filter_map(|slot| slot.found.as_mut().ok()).collect();
    let mut levels: Vec<_> = places.iter().map(|scored| Scored::clone(scored)).collect();
    levels.sort_by(|a, b| a.value.total_cmp(&b.value));
    for (place, level) in places.iter_mut().zip(levels) {
        **place = level;
    }
}
