//! Finding a level for each empty slot: from a pool where it has one, else by directed search.

use std::sync::atomic::{AtomicU64, Ordering};

use engine::level::Level;
use engine::rng::Rng;

use super::manifest::FileId;
use super::project::{Chapter, Criteria, Project, Slot, footprints};
use super::stretch::Stretch;
use crate::job::{Error, Progress, Unit, parallel};
use crate::search::{Annealer, Footprint, Pool, Scored, Scorer, Span, Variety, approach};

/// A sample for slots that are refilled begins this small, and doubles until it will do.
const FIRST_SAMPLE: u64 = 2_000;
/// How often more levels are mutated to meet the condition, once the pool has run dry.
const MORE_ROUNDS: u64 = 2;
/// The default budget of one slot, in quick evaluations.
const BUDGET: u64 = 1_000_000;
/// A slot's attempts, as sixteenths of its budget. Most targets fall to a quick one.
const ATTEMPTS: [u64; 4] = [1, 1, 4, 10];
/// Slots are searched this many at a time, whatever the threads, and more after each success.
const FIRST_WAVE: usize = 4;

/// Adds the slots that are to come, and fills the empty ones.
pub fn find_levels(project: &mut Project) -> Result<(), Error> {
    let context = project.context.clone();
    let filled = project.levels().count() as u64;
    let total = project.length();
    // Any distance between layouts keeps out the same grid under the other door rule.
    let mut known = if project.spacing[0].share() == 0.0 {
        let twins = Vec::from_iter(project.avoided.iter().flat_map(Level::with_each_door_rule));
        Footprint::of_each(twins.iter().collect(), &context)
    } else {
        Footprint::of_each(project.avoided.iter().collect(), &context)
    };
    known.extend(footprints(project.slots(), &context));
    let known_levels = known.len() as u64;
    let variety = Variety::new(project.spacing, known, (total - filled) as usize, &context);
    let filled = AtomicU64::new(filled);
    let progress = |more| {
        let done = filled.fetch_add(more, Ordering::Relaxed) + more;
        context.progress(Progress::new(Unit::Slots, done, Some(total)));
    };
    let mut filler = Filler {
        variety,
        known_levels,
        budget: project.budget,
        next_number: &mut project.next_number,
        progress: &progress,
    };
    let mut slots_before = 0;
    for (number, chapter) in (0..).zip(&mut project.chapters) {
        if chapter.length() > chapter.slots.iter().filter_map(Slot::level).count() as u64 {
            let filled =
                filler.fill_chapter(chapter, chapter_seed(project.seed, number), slots_before);
            context.stop_if_cancelled().and(filled)?;
        }
        slots_before += chapter.length();
    }
    Ok(())
}

/// Seeds are under 2^63, so no later chapter shares levels with another pack's first.
fn chapter_seed(seed: u64, chapter: u64) -> u64 {
    if chapter == 0 { seed } else { Rng::new(seed, chapter).bits() | 1 << 63 }
}

struct Filler<'a> {
    variety: Variety,
    /// How many levels the pack had or avoided before this search.
    known_levels: u64,
    /// The most evaluations to search for one slot.
    budget: Option<u64>,
    /// The file number of the next slot that is added.
    next_number: &'a mut u64,
    /// Called with how many more slots have been filled.
    progress: &'a (dyn Fn(u64) + Sync),
}

/// What one stretch is filled from.
struct Stock<'a> {
    pool: Pool<'a>,
    /// Whether a search may find more levels once the pool has run dry.
    can_grow: bool,
}

impl Filler<'_> {
    fn fill_chapter(
        &mut self,
        chapter: &mut Chapter,
        seed: u64,
        slots_before: u64,
    ) -> Result<(), Error> {
        let length = chapter.length();
        let stretches = Stretch::all_of(chapter)?;
        let lacking = stretches.iter().map(|stretch| stretch.lacking).sum();
        let Chapter { settings, criteria, slots, pending } = chapter;
        let is_ramp = settings.progression.is_ramp();
        if is_ramp {
            fit_between_neighbours(slots);
        }
        let mut stocks = Vec::new();
        for stretch in &stretches {
            // A sample with mechanics is so small that the first search has used up its levels.
            let is_used_up = stretch.has_mechanics() && !slots.is_empty();
            let seed =
                if is_used_up { chapter_seed(seed, 1 << 60 | self.known_levels) } else { seed };
            let enough = stretch.sample_size(length, lacking, &criteria.scorer);
            let refilled = pending.is_none().then(|| &slots[stretch.places.clone()]);
            stocks.push(self.stock(stretch, criteria, seed, enough, refilled)?);
        }

        if let Some(mut progression) = pending.take() {
            let is_extension = !slots.is_empty();
            let pools = Vec::from_iter(stocks.iter().map(|stock| &stock.pool));
            for target in progression.resolve_targets(&pools) {
                let number = slots_before + slots.len() as u64 + 1;
                let slot =
                    Slot::new(number, FileId::new(*self.next_number), target, criteria.tolerance);
                slots.push(Slot { is_wanted: true, ..slot });
                *self.next_number += 1;
            }
            if !is_extension {
                settings.progression = progression;
            }
        }
        for (Stretch { places, .. }, stock) in stretches.iter().zip(stocks) {
            if is_ramp {
                fit_between_neighbours(slots);
                leave_room_after(&mut slots[places.start..], places.len());
            }
            self.fill_stretch(&mut slots[places.clone()], stock, &criteria.scorer, is_ramp);
        }
        Ok(())
    }

    /// The given levels, or a sample of up to `enough`. Slots that are only `refilled` may need fewer.
    fn stock<'a>(
        &self,
        stretch: &'a Stretch,
        Criteria { scorer, given, .. }: &'a Criteria,
        seed: u64,
        enough: u64,
        refilled: Option<&[Slot]>,
    ) -> Result<Stock<'a>, Error> {
        if let Some(levels) = given {
            return Ok(Stock { pool: Pool::of(levels, scorer)?, can_grow: false });
        }
        let mut size = if refilled.is_some() { FIRST_SAMPLE.min(enough) } else { enough };
        let mut pool = Pool::sample(&stretch.recipe, seed, size, scorer)?;
        while size < enough && refilled.is_some_and(|slots| !self.has_exact_levels(slots, &pool)) {
            size = (size * 2).min(enough);
            pool = pool.grown_to(size, scorer)?;
        }
        let can_grow = !scorer.condition.is_empty() || stretch.has_mechanics();
        let mut stock = Stock { pool, can_grow };
        self.restock(&mut stock, 0, stretch.lacking, scorer);
        Ok(stock)
    }

    /// Searches for more levels for so many `lacking`, if the pool has run dry. Returns whether it did.
    fn restock(&self, stock: &mut Stock, round: u64, lacking: u64, scorer: &Scorer) -> bool {
        let is_due = stock.can_grow && stock.pool.is_empty() && lacking > 0;
        let Some((recipe, seed)) = stock.pool.origin().filter(|_| is_due) else { return false };
        stock.pool.add(approach(recipe, seed, round, 2 * lacking + 8, self.budget, scorer));
        stock.can_grow = !stock.pool.is_empty();
        true
    }

    fn fill_stretch(
        &mut self,
        slots: &mut [Slot],
        mut stock: Stock,
        scorer: &Scorer,
        is_ramp: bool,
    ) {
        let was_empty: Vec<_> = slots.iter().map(|slot| slot.found.is_err()).collect();
        self.fill(slots, &mut stock.pool, scorer);
        for round in 1..=MORE_ROUNDS {
            let lacking = slots.iter().filter(|slot| slot.found.is_err()).count() as u64;
            if self.restock(&mut stock, round, lacking, scorer) {
                self.fill(slots, &mut stock.pool, scorer);
            }
        }

        let fresh = slots.iter_mut().zip(was_empty).filter_map(|(slot, was)| was.then_some(slot));
        let mut fresh = Vec::from_iter(fresh);
        if is_ramp && fresh.is_sorted_by(|a, b| a.target <= b.target) {
            put_in_order(&mut fresh);
        }
        for scored in fresh.iter_mut().filter_map(|slot| slot.found.as_mut().ok()) {
            keep_name_as_source(&mut scored.level);
        }
    }

    /// Fills as many of the empty `slots` as it can.
    fn fill(&mut self, slots: &mut [Slot], pool: &mut Pool, scorer: &Scorer) {
        let mut empty: Vec<_> = slots.iter_mut().filter(|slot| slot.found.is_err()).collect();
        empty.sort_by(|a, b| a.target.total_cmp(&b.target));
        let wanted = empty.len();
        // Taking the nearest level can starve a later slot, where taking the lowest that will do
        // never does. With a search to fall back on, that does not matter.
        let is_scarce = pool.origin().is_none() && {
            let mut trial: Vec<_> = empty.iter().map(|slot| Slot::clone(slot)).collect();
            let (mut variety, mut pool) = (self.variety.clone(), pool.clone());
            !trial.iter_mut().all(|slot| pick(slot, slot.goal(), &mut pool, &mut variety))
        };
        empty.retain_mut(|slot| {
            let goal = if is_scarce { slot.window.low } else { slot.goal() };
            !pick(slot, goal, pool, &mut self.variety)
        });
        (self.progress)((wanted - empty.len()) as u64);

        let median = pool.values.percentile(50).unwrap_or(0.0);
        let below = empty.partition_point(|slot| slot.target < median);
        let (low, high) = empty.split_at_mut(below);
        low.reverse();
        self.search_outwards(low, pool, scorer);
        self.search_outwards(high, pool, scorer);
    }

    /// Whether `pool` has a level right on target for each of the empty `slots`. If so, a larger
    /// sample of the same seed would fill them just the same.
    fn has_exact_levels(&self, slots: &[Slot], pool: &Pool) -> bool {
        let mut trial: Vec<_> = slots.iter().filter(|slot| slot.found.is_err()).cloned().collect();
        trial.sort_by(|a, b| a.target.total_cmp(&b.target));
        let (mut variety, mut pool) = (self.variety.clone(), pool.clone());
        trial.iter_mut().all(|slot| {
            slot.window = Span { low: slot.goal(), high: slot.goal() };
            pick(slot, slot.goal(), &mut pool, &mut variety) && slot.value() == Some(slot.goal())
        })
    }

    /// `slots` lie ever further from what the recipe yields, so once a whole wave fails, the rest
    /// are out of reach too.
    fn search_outwards(&mut self, mut slots: &mut [&mut Slot], pool: &mut Pool, scorer: &Scorer) {
        let Some((recipe, seed)) = pool.origin() else { return };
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
                    .filter_map(|slot| Some((pool.take(slot.goal(), |_| true)?, slot)))
                    .collect();
                let variety = &self.variety;
                let searched = parallel::map(starts, |(start, slot)| {
                    // The seed's own levels have indices under 2^63.
                    let rng = &mut Rng::new(seed, 1 << 63 | slot.number << 8 | attempt);
                    (search(&annealer, slot, start, budget / 16 * sixteenths, rng, variety), slot)
                });
                for (best, slot) in searched {
                    if let Some(best) = best {
                        slot.offer(best, &mut self.variety);
                    }
                    (self.progress)(slot.found.is_ok().into());
                }
            }
            if wave.iter().all(|slot| slot.found.is_err()) {
                let reached: Vec<_> =
                    wave.iter().filter_map(|slot| slot.found.as_ref().err()?.nearest).collect();
                for slot in slots {
                    for &value in &reached {
                        slot.note_rejected(value);
                    }
                }
                return;
            }
            wave_size = (wave_size * 2).min(256);
        }
    }
}

/// Narrows each empty slot's window so that the ramp will not go down. A neighbour that was moved,
/// or edited off its target, has broken the ramp already, and sets no bound.
fn fit_between_neighbours(slots: &mut [Slot]) {
    let on_target = |slot: &Slot| {
        Some((slot.target, slot.value().filter(|&value| slot.window.contains(value))?))
    };
    let mut before = None;
    for slot in slots.iter_mut() {
        before = on_target(slot).or(before);
        if let Some((target, value)) = before
            && slot.found.is_err()
            && target <= slot.target
            && value <= slot.window.high
        {
            slot.window.low = slot.window.low.max(value);
        }
    }
    let mut after = None;
    for slot in slots.iter_mut().rev() {
        after = on_target(slot).or(after);
        if let Some((target, value)) = after
            && slot.found.is_err()
            && target >= slot.target
            && value >= slot.window.low
        {
            slot.window.high = slot.window.high.min(value);
        }
    }
}

/// Levels of different sizes cannot be sorted afterwards, so the first `count` slots of a ramp leave
/// the upper part of its window to the empty slot after them.
fn leave_room_after(slots: &mut [Slot], count: usize) {
    let (stretch, later) = slots.split_at_mut(count);
    let Some(next) = later.first().filter(|next| next.found.is_err()) else { return };
    let most = (next.goal() + next.window.high) / 2.0;
    for slot in stretch.iter_mut().filter(|slot| slot.found.is_err() && slot.goal() <= most) {
        slot.window.high = slot.window.high.min(most);
    }
}

/// Frees a level's name for its slot.
fn keep_name_as_source(level: &mut Level) {
    let labels = level.labels_mut();
    if let Some(name) = labels.name.take() {
        labels.share_field("source", name.clone(), |old| old == name.as_str());
    }
}

/// Gives `slot` the pool's level nearest to `goal` that will do, and returns whether there was one.
fn pick(slot: &mut Slot, goal: f64, pool: &mut Pool, variety: &mut Variety) -> bool {
    while slot.found.is_err()
        && !variety.is_cancelled()
        && let Some(scored) = pool.take(goal, |value| slot.window.contains(value))
    {
        slot.offer(scored, variety);
    }
    if let Some(nearest) = pool.nearest(slot.target) {
        slot.note_rejected(nearest);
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
    let (goal, window) = (slot.goal(), slot.window);
    let loss = |value: f64| (value - goal).abs();
    let close_enough = (window.high - window.low) / 8.0 + 1e-9;
    let mut best: Option<Scored> = None;
    annealer.walk(start, budget, rng, &loss, &mut |here| {
        let is_better = best.as_ref().is_none_or(|best| loss(here.value) < loss(best.value));
        if is_better && window.contains(here.value) && variety.allows(&here.level) {
            best = Some(here.clone());
            return loss(here.value) > close_enough;
        }
        slot.note_rejected(here.value);
        true
    });
    best
}

/// Sorts the levels of slots with rising targets among those slots. Each stays within its
/// window: of all matchings, the sorted one has the least greatest gap.
fn put_in_order(slots: &mut [&mut Slot]) {
    let mut places: Vec<_> = slots.iter_mut().filter_map(|slot| slot.found.as_mut().ok()).collect();
    let mut levels: Vec<_> = places.iter().map(|scored| Scored::clone(scored)).collect();
    levels.sort_by(|a, b| a.value.total_cmp(&b.value));
    for (place, level) in places.iter_mut().zip(levels) {
        **place = level;
    }
}
