//! Improving a generated level by search, for `tight` recipes and `misleading` keys.
//!
//! The solver is asked for step counts alone. Each has one right value, so no change to the solver,
//! or to how it settles ties, can move a seed's level.

mod flaws;
mod hazards;
mod tracer;

use std::cell::LazyCell;
use std::cmp::Reverse;

use flaws::Flaws;
use hazards::HazardPlacer;

use super::mutate::Change;
use super::plan::{Plan, Quota};
use crate::level::Level;
use crate::rng::Rng;

/// The changes to try for the keys and gates, and then for the hazards, on a small grid.
const TRIES: usize = 240;
const TRIES_FOR_HAZARDS: usize = 24;
/// The tries, times the squares of the grid, that one search may take.
const MOST_WORK: usize = 1 << 20;
/// The changes that one mutation tries, as most of them would bring a flaw.
const TRIES_TO_MUTATE: usize = 8;

/// What a search could not put right, in the order of its stages.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Failure {
    /// No solvable level was generated to begin with.
    Placing,
    /// Only preferences were left.
    Preferences,
    Floor,
    Gates,
    DrawnHazards,
    /// Only so many hazards found a place.
    Hazards(Reverse<usize>),
}

impl Plan {
    /// Improves a solvable `level` of `quota`. If the plan is tight, it has no hazards placed yet.
    /// A strict search gives up on a level that falls short even of a preference.
    pub(crate) fn refine(
        &self,
        level: Level,
        quota: &Quota,
        is_strict: bool,
        rng: &mut Rng,
    ) -> Result<Level, Failure> {
        let (level, flaws) = self.improve_keys_and_gates(level, rng).ok_or(Failure::Placing)?;
        if flaws.cut_off > 0 {
            return Err(Failure::Floor);
        }
        if flaws.idle_gates > 0 {
            return Err(Failure::Gates);
        }
        if flaws.idle_drawn > 0 {
            return Err(Failure::DrawnHazards);
        }
        let level = if self.tight { self.add_hazards(level, flaws, quota, rng)? } else { level };
        if is_strict && Flaws::up_to(Flaws::default(), &level, self).is_none() {
            return Err(Failure::Preferences);
        }
        Ok(level)
    }

    /// One small change after which a refined `level` has no more flaws than it had.
    pub(crate) fn mutate_refined(&self, level: &Level, rng: &mut Rng) -> Option<Level> {
        let algorithm = self.layout_of(level)?.algorithm;
        let before = LazyCell::new(|| Flaws::of(level, self).unwrap_or_default());
        let is_no_worse = |changed: &Level| {
            Flaws::of(changed, self).is_some_and(|flaws| {
                flaws == Flaws::default() || flaws.is_acceptable() && flaws <= *before
            })
        };
        if !self.tight {
            return self.change(level, Change::Any, rng).filter(is_no_worse);
        }
        let mut wanted = hazards::counts(level, self);
        if rng.chance(1, 16) {
            for (count, allowed) in wanted.iter_mut().zip([self.traps, self.enemies]) {
                *count = (*count + rng.below(3)).saturating_sub(1).clamp(allowed.low, allowed.high);
            }
        }
        for _ in 0..TRIES_TO_MUTATE {
            let change = match rng.below(16) {
                0 => Change::KeyCount,
                1..7 => Change::Walls,
                _ => self.random_move(rng),
            };
            let Some(changed) = self.change(level, change, rng).filter(is_no_worse) else {
                continue;
            };
            let placed = HazardPlacer { plan: self, algorithm, wanted }.place(changed, rng)?;
            if placed.missing == 0 && placed.level != *level && is_no_worse(&placed.level) {
                return Some(placed.level);
            }
            break;
        }
        None
    }

    fn improve_keys_and_gates(&self, mut level: Level, rng: &mut Rng) -> Option<(Level, Flaws)> {
        let mut flaws = Flaws::of(&level, self)?;
        for _ in 0..self.affordable(TRIES, &level) {
            if flaws == Flaws::default() {
                break;
            }
            // What a template draws cannot move, so the walls round it must.
            let moves_walls =
                self.canvas.has_template && !flaws.is_acceptable() && rng.chance(1, 2);
            let change = if moves_walls { Change::Walls } else { self.random_move(rng) };
            if let Some(changed) = self.change(&level, change, rng)
                && let Some(fewer) = Flaws::up_to(flaws, &changed, self)
            {
                (level, flaws) = (changed, fewer);
            }
        }
        Some((level, flaws))
    }

    /// Where hazards find too few places, the pieces move about until they find more.
    fn add_hazards(
        &self,
        level: Level,
        flaws: Flaws,
        quota: &Quota,
        rng: &mut Rng,
    ) -> Result<Level, Failure> {
        let wanted = [quota.traps, quota.enemies];
        let placer = HazardPlacer { plan: self, algorithm: quota.algorithm, wanted };
        let is_acceptable =
            |level: &Level| Flaws::of(level, self).is_some_and(Flaws::is_acceptable);
        let place = |level, rng: &mut Rng| {
            placer.place(level, rng).filter(|placed| is_acceptable(&placed.level))
        };
        let tries = self.affordable(TRIES_FOR_HAZARDS, &level);
        let mut best = place(level, rng).ok_or(Failure::Placing)?;
        for _ in 0..tries {
            if best.missing == 0 {
                break;
            }
            if let Some(changed) = self.change(&best.level, self.random_move(rng), rng)
                && Flaws::up_to(flaws, &changed, self).is_some()
                && let Some(placed) = place(changed, rng)
                && placed.missing <= best.missing
            {
                best = placed;
            }
        }
        match best.missing {
            0 => Ok(best.level),
            missing => Err(Failure::Hazards(Reverse(quota.traps + quota.enemies - missing))),
        }
    }

    fn random_move(&self, rng: &mut Rng) -> Change {
        if self.tight && self.gates.high > 0 && rng.chance(1, 3) {
            Change::Gate
        } else {
            Change::Landmark
        }
    }

    /// Fewer tries on a large grid, and for the many orders of many keys.
    fn affordable(&self, tries: usize, level: &Level) -> usize {
        let work = self.canvas.size.squares() + (1 << level.keys().len());
        (MOST_WORK / work * tries / TRIES).clamp(tries.min(8), tries)
    }
}
