//! Finding levels for a project's empty slots, chapter by chapter.

use std::sync::atomic::{AtomicU64, Ordering};

use engine::level::Level;
use engine::rng::Rng;

use super::chapter::Chapter;
use super::fill::{Filler, put_in_order};
use super::project::Project;
use super::slot::{Slot, footprints};
use crate::job::{Error, Progress, Unit};
use crate::pack::stored::Filing;
use crate::search::{Footprint, Pool, Variety, approach};

/// A sample for slots that are refilled begins this small, and doubles until it will do.
const FIRST_SAMPLE: u64 = 2_000;
/// How often more levels are bent to meet the condition, once the pool has run dry.
const MORE_ROUNDS: u64 = 2;

/// Adds the slots that are to come, and fills the empty ones.
pub fn find_levels(project: &mut Project) -> Result<(), Error> {
    let context = project.context.clone();
    let (filled, total) = (project.levels().count() as u64, project.length());
    // Any distance between layouts keeps out the same grid under the other door rule.
    let mut known = if project.spacing[0].share() == 0.0 {
        let twins = Vec::from_iter(project.avoided.iter().flat_map(Level::under_each_door_rule));
        Footprint::of_each(twins.iter().collect(), &context)
    } else {
        Footprint::of_each(project.avoided.iter().collect(), &context)
    };
    known.extend(footprints(project.slots(), &context));
    let mut variety = Variety::new(project.spacing, known, (total - filled) as usize, &context);
    let filled = AtomicU64::new(filled);
    let progress = |more| {
        let done = filled.fetch_add(more, Ordering::Relaxed) + more;
        context.progress(Progress::new(Unit::Slots, done, Some(total)));
    };
    let mut slots_before = 0;
    for (number, chapter) in (0..).zip(&mut project.chapters) {
        if chapter.length() > chapter.slots.iter().filter_map(Slot::level).count() as u64 {
            let finder = Finder {
                seed: chapter_seed(project.seed, number),
                budget: project.budget,
                slots_before,
            };
            let found = finder.fill(chapter, &mut variety, &mut project.next_number, &progress);
            context.stop_if_cancelled().and(found)?;
        }
        slots_before += chapter.length();
    }
    Ok(())
}

/// Seeds are under 2^63, so no later chapter shares levels with another pack's first.
fn chapter_seed(seed: u64, chapter: u64) -> u64 {
    if chapter == 0 { seed } else { Rng::new(seed, chapter).bits() | 1 << 63 }
}

struct Finder {
    seed: u64,
    budget: Option<u64>,
    slots_before: u64,
}

impl Finder {
    fn fill(
        &self,
        chapter: &mut Chapter,
        variety: &mut Variety,
        next_number: &mut u64,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<(), Error> {
        let (length, Chapter { settings, aim, slots, coming }) = (chapter.length(), chapter);
        let (recipe, scorer) = (&settings.recipe, &aim.scorer);
        let mut filler = Filler { scorer, variety, budget: self.budget, progress };
        let is_ramp = settings.course.is_ramp();
        if is_ramp {
            fit_between_neighbours(slots);
        }
        let mut pool = match &aim.given {
            Some(levels) => Pool::of(levels, scorer)?,
            None => {
                let enough = Pool::sample_size(recipe, length, scorer);
                let mut size = if coming.is_some() { enough } else { FIRST_SAMPLE.min(enough) };
                let mut pool = Pool::sample(recipe, self.seed, size, scorer)?;
                while size < enough && !filler.has_exact_levels(slots, &pool) {
                    size = (size * 2).min(enough);
                    pool = pool.grown_to(size, scorer)?;
                }
                pool
            }
        };
        let can_approach = aim.given.is_none() && !scorer.condition.is_empty();
        let more = |round, slots: &[Slot], to_come: u64| {
            let wanted = to_come + slots.iter().filter(|slot| slot.found.is_err()).count() as u64;
            approach(recipe, (self.seed, round), 2 * wanted + 8, self.budget, scorer)
        };
        let mut is_in_reach = can_approach;
        if can_approach && pool.is_empty() {
            pool.add(more(0, slots, length - slots.len() as u64));
            is_in_reach = !pool.is_empty();
        }

        if let Some(mut course) = coming.take() {
            let is_extension = !slots.is_empty();
            for target in course.settle(&pool) {
                let number = self.slots_before + slots.len() as u64 + 1;
                let slot = Slot::new(number, Filing::under(*next_number), target, aim.tolerance);
                slots.push(Slot { is_wanted: true, ..slot });
                *next_number += 1;
            }
            if !is_extension {
                settings.course = course;
            } else if is_ramp {
                fit_between_neighbours(slots);
            }
        }
        let was_empty: Vec<_> = slots.iter().map(|slot| slot.found.is_err()).collect();
        filler.fill(slots, &mut pool);
        for round in 1..=MORE_ROUNDS {
            if is_in_reach && pool.is_empty() && slots.iter().any(|slot| slot.found.is_err()) {
                pool.add(more(round, slots, 0));
                is_in_reach = !pool.is_empty();
                filler.fill(slots, &mut pool);
            }
        }

        let mut fresh: Vec<_> =
            slots.iter_mut().zip(was_empty).filter(|pair| pair.1).map(|pair| pair.0).collect();
        if is_ramp && fresh.is_sorted_by(|a, b| a.target <= b.target) {
            put_in_order(fresh.iter_mut().map(|slot| &mut **slot));
        }
        for scored in fresh.iter_mut().filter_map(|slot| slot.found.as_mut().ok()) {
            keep_name_as_source(&mut scored.level);
        }
        Ok(())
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

/// Frees a level's name for its slot.
fn keep_name_as_source(level: &mut Level) {
    let labels = level.labels_mut();
    if let Some(name) = labels.name.take() {
        labels.share_field("source", name.clone(), |old| old == name.as_str());
    }
}
