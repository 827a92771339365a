//! One place in a pack.

use std::sync::OnceLock;

use engine::level::Level;
use serde::Serialize;

use crate::job::{Context, parallel};
use crate::pack::stored::{Filing, Keys};
use crate::search::{Footprint, Scored, Span, Variety};

#[derive(Debug, Clone)]
pub struct Slot {
    /// From 1, through the whole pack.
    pub number: u64,
    pub target: f64,
    /// The values that will do.
    pub window: Span,
    pub found: Result<Scored, Miss>,
    pub filing: Filing,
    pub additions: Additions,
    /// The slot that its level had in the stored pack, if that has it just as it is now.
    pub unchanged_from: Option<u64>,
    /// Whether an update fails if it stays empty.
    pub is_wanted: bool,
    /// Of an unchanged level, with which an update compares each new one several times over.
    pub footprint: OnceLock<Footprint>,
}

/// What the user has added about a level, in the pack's other files.
#[derive(Debug, Clone, Default)]
pub struct Additions {
    /// In `stats.csv`.
    pub cells: Vec<String>,
    /// In `pack.json`.
    pub keys: Keys,
}

/// Why a slot is empty.
#[derive(Debug, Clone, Copy, Default, Serialize)]
#[non_exhaustive]
pub struct Miss {
    /// The value nearest to the target that any level had.
    pub nearest: Option<f64>,
    /// Whether levels on target were turned away as look-alikes.
    pub look_alikes: bool,
}

/// The footprints of the levels in `slots`, which are to stay where they are.
pub fn footprints<'a>(slots: impl Iterator<Item = &'a Slot>, context: &Context) -> Vec<Footprint> {
    let filled = slots.filter_map(|slot| Some((slot, slot.level()?))).collect();
    parallel::map(filled, |(slot, level)| {
        let make = || Footprint::of(level, context.solver());
        if slot.unchanged_from.is_some() {
            slot.footprint.get_or_init(make).clone()
        } else {
            make()
        }
    })
}

impl Slot {
    pub fn new(number: u64, filing: Filing, target: f64, tolerance: f64) -> Self {
        let window = Span { low: target - tolerance, high: target + tolerance };
        Self {
            number,
            target,
            window,
            found: Err(Miss::default()),
            filing,
            additions: Additions::default(),
            unchanged_from: None,
            is_wanted: false,
            footprint: OnceLock::new(),
        }
    }

    pub fn level(&self) -> Option<&Level> {
        self.found.as_ref().ok().map(|found| &found.level)
    }

    pub fn value(&self) -> Option<f64> {
        self.found.as_ref().ok().map(|found| found.value)
    }

    /// The value in the window that is nearest to the target.
    pub fn aim(&self) -> f64 {
        self.target.min(self.window.high).max(self.window.low)
    }

    /// Notes a level that the slot could not take.
    pub fn passed_over(&mut self, value: f64) {
        if let Err(miss) = &mut self.found {
            let gap = |value: f64| (value - self.target).abs();
            if miss.nearest.is_none_or(|nearest| gap(value) < gap(nearest)) {
                miss.nearest = Some(value);
            }
            miss.look_alikes |= self.window.contains(value);
        }
    }

    pub fn offer(&mut self, scored: Scored, variety: &mut Variety) {
        if self.window.contains(scored.value) && variety.admit(&scored.level) {
            self.found = Ok(scored);
        } else {
            self.passed_over(scored.value);
        }
    }
}
