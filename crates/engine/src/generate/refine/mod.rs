//! Improving a laid level by search, for `tight` recipes and `misleading` keys.
//!
//! The solver is asked for step counts alone. Each has one right value, so no change to the solver,
//! or to how it settles ties, can move a seed's level.

mod flaws;
mod hazards;

use std::cell::LazyCell;
use std::cmp::Reverse;

use flaws::Flaws;
use hazards::Fitter;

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
pub(in crate::generate) enum Unmet {
    /// No solvable level was laid to begin with.
    Laying,
    /// Only wishes were left.
    Wishes,
    Floor,
    Gates,
    DrawnHazards,
    /// Only so many hazards found a place.
    Hazards(Reverse<usize>),
}

impl Plan {
    /// Improves a solvable `level` of `quota`. If the plan is tight, it has no hazards laid yet.
    /// A choosy search gives up on a level that falls short even of a wish.
    pub(in crate::generate) fn refine(
        &self,
        level: Level,
        quota: &Quota,
        is_choosy: bool,
        rng: &mut Rng,
    ) -> Result<Level, Unmet> {
        let (level, flaws) = self.settle_keys_and_gates(level, rng).ok_or(Unmet::Laying)?;
        if flaws.cut_off > 0 {
            return Err(Unmet::Floor);
        }
        if flaws.dull_gates > 0 {
            return Err(Unmet::Gates);
        }
        if flaws.idle_drawn > 0 {
            return Err(Unmet::DrawnHazards);
        }
        let level = if self.tight { self.add_hazards(level, flaws, quota, rng)? } else { level };
        if is_choosy && Flaws::of(&level, self) != Some(Flaws::default()) {
            return Err(Unmet::Wishes);
        }
        Ok(level)
    }

    /// One small change after which a refined `level` has no more flaws than it had.
    pub(in crate::generate) fn mutate_refined(
        &self,
        level: &Level,
        rng: &mut Rng,
    ) -> Option<Level> {
        let algorithm = self.layout_of(level)?.algorithm;
        let before = LazyCell::new(|| Flaws::of(level, self).unwrap_or_default());
        let is_no_worse = |changed: &Level| {
            Flaws::of(changed, self).is_some_and(|flaws| {
                flaws == Flaws::default() || flaws.will_do() && flaws <= *before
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
                _ => self.some_move(rng),
            };
            let Some(changed) = self.change(level, change, rng).filter(is_no_worse) else {
                continue;
            };
            let fitted = Fitter { plan: self, algorithm, wanted }.fit(changed, rng)?;
            if fitted.missing == 0 && fitted.level != *level && is_no_worse(&fitted.level) {
                return Some(fitted.level);
            }
            break;
        }
        None
    }

    fn settle_keys_and_gates(&self, mut level: Level, rng: &mut Rng) -> Option<(Level, Flaws)> {
        let mut flaws = Flaws::of(&level, self)?;
        for _ in 0..self.affordable(TRIES, &level) {
            if flaws == Flaws::default() {
                break;
            }
            // What a template draws cannot move, so the walls round it must.
            let moves_walls = self.canvas.has_template && !flaws.will_do() && rng.chance(1, 2);
            let change = if moves_walls { Change::Walls } else { self.some_move(rng) };
            if let Some(changed) = self.change(&level, change, rng)
                && let Some(fewer) = Flaws::of(&changed, self).filter(|&new| new <= flaws)
            {
                (level, flaws) = (changed, fewer);
            }
        }
        Some((level, flaws))
    }

    /// Where hazards find too few places, the things move about until they find more.
    fn add_hazards(
        &self,
        level: Level,
        flaws: Flaws,
        quota: &Quota,
        rng: &mut Rng,
    ) -> Result<Level, Unmet> {
        let wanted = [quota.traps, quota.enemies];
        let fitter = Fitter { plan: self, algorithm: quota.algorithm, wanted };
        let will_do = |level: &Level| Flaws::of(level, self).is_some_and(Flaws::will_do);
        let fit =
            |level, rng: &mut Rng| fitter.fit(level, rng).filter(|fitted| will_do(&fitted.level));
        let tries = self.affordable(TRIES_FOR_HAZARDS, &level);
        let mut best = fit(level, rng).ok_or(Unmet::Laying)?;
        for _ in 0..tries {
            if best.missing == 0 {
                break;
            }
            if let Some(changed) = self.change(&best.level, self.some_move(rng), rng)
                && Flaws::of(&changed, self).is_some_and(|new| new <= flaws)
                && let Some(fitted) = fit(changed, rng)
                && fitted.missing <= best.missing
            {
                best = fitted;
            }
        }
        match best.missing {
            0 => Ok(best.level),
            missing => Err(Unmet::Hazards(Reverse(quota.traps + quota.enemies - missing))),
        }
    }

    fn some_move(&self, rng: &mut Rng) -> Change {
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
