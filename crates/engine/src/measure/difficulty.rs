//! One number for how hard a level is. `docs/difficulty.md` explains and checks the formula.
//!
//! It is all whole numbers, so that every platform agrees to the last digit.

use std::fmt;

use super::states::Shortest;
use super::structure::decisions;
use crate::display_name;
use crate::level::{Figures, Level, PlainLevel};
use crate::solve::Tour;

/// Runs and packs record this. A new formula gets a new number and stands beside the old.
pub const DIFFICULTY_VERSION: u32 = 1;

/// Work, in steps, and the difficulty that it earns, in tenths. Straight lines join the points.
const SCALE: [(u64, u64); 9] = [
    (0, 0),
    (20, 50),
    (100, 350),
    (150, 500),
    (200, 620),
    (275, 750),
    (350, 840),
    (450, 910),
    (600, 955),
];

/// How hard a level is, from 0 to 100 in tenths.
///
/// It depends on the level alone and is the same for its mirror image. It is checked against
/// simulated players, not against people.
///
/// ```
/// use keymaze_engine::level::Level;
/// use keymaze_engine::measure::{Difficulty, Tier};
/// use keymaze_engine::solve::Solver;
///
/// let rate = |text: &str| Difficulty::of(&text.parse::<Level>().unwrap(), Solver::new());
/// assert!(rate("S.....D") > rate("S...D"));
/// assert_eq!(rate("S.KD").unwrap().tier(), Tier::Easy);
/// assert_eq!(rate("S#D"), None);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Difficulty {
    tenths: u16,
}

/// A band of [`Difficulty`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Tier {
    /// Under 25.
    Easy,
    /// From 25 to under 50.
    Medium,
    /// From 50 to under 75.
    Hard,
    /// 75 and over.
    Expert,
}

impl Tier {
    /// The name of each, easiest first.
    pub const NAMES: [&str; 4] = ["easy", "medium", "hard", "expert"];
    /// The difficulty at which each begins, and then the greatest.
    pub const EDGES: [f64; 5] = [0.0, 25.0, 50.0, 75.0, 100.0];

    /// `easy`, `medium`, `hard` or `expert`.
    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

impl Difficulty {
    pub(super) fn tenths(self) -> u64 {
        self.tenths.into()
    }

    /// The difficulty as a number.
    pub fn value(self) -> f64 {
        f64::from(self.tenths) / 10.0
    }

    /// Its band.
    pub fn tier(self) -> Tier {
        match self.tenths {
            ..250 => Tier::Easy,
            250..500 => Tier::Medium,
            500..750 => Tier::Hard,
            750.. => Tier::Expert,
        }
    }
}

/// What a level's difficulty is made of.
#[derive(Debug, Clone, Copy)]
pub struct Workload {
    /// The moves of the shortest route.
    pub steps: u64,
    /// Those that leave a junction.
    pub decisions: u64,
    /// The extra steps for always taking the nearest key next.
    pub regret: u64,
    /// The squares that the player can reach.
    pub reachable: u64,
    /// The moves that end beside a hazard.
    pub exposure: u64,
    keys: u64,
}

impl Workload {
    /// From the shortest tour of a canonical level, and the squares that can be reached on it.
    #[inline]
    pub(super) fn of_tour(level: PlainLevel, tour: &Tour, reachable: u64) -> Self {
        let Figures { steps, exposure, .. } = tour.figures;
        let decisions = decisions(level, &tour.moves);
        let keys = level.keys().len() as u64;
        Self { steps, decisions, regret: tour.greedy_length - steps, reachable, exposure, keys }
    }

    /// With mechanics the nearest key may be a trap, so no regret is counted.
    pub(super) fn of_states(level: &Level, shortest: &Shortest) -> Self {
        let Figures { steps, exposure, .. } = shortest.figures;
        let Shortest { decisions, ground, .. } = *shortest;
        let keys = level.keys_needed() as u64;
        Self { steps, decisions, regret: 0, reachable: ground, exposure, keys }
    }

    /// How much the steps beside a hazard add to all the rest.
    pub fn danger_percent(self) -> u64 {
        4 * self.exposure.min(10_000)
    }

    /// The difficulty that these come to.
    ///
    /// # Panics
    ///
    /// May panic if a field was raised far beyond what the largest grid allows.
    #[inline]
    pub fn difficulty(self) -> Difficulty {
        // To find the last of `n` things hidden at random, one searches `n / (n + 1)` of the
        // ground.
        let search = 100 * self.reachable * (self.keys + 1) / (self.keys + 2);
        let hundredths = 100 * self.steps + 10 * self.decisions + 50 * self.regret + search / 5;
        Difficulty { tenths: scaled(hundredths * (100 + self.danger_percent()) / 100) as u16 }
    }
}

/// Tenths of difficulty for hundredths of a step of work.
fn scaled(work: u64) -> u64 {
    match SCALE.iter().position(|&(to, _)| work < to * 100) {
        Some(next) => {
            let ((from, low), (to, high)) = (SCALE[next - 1], SCALE[next]);
            low + (high - low) * (work - from * 100) / ((to - from) * 100)
        }
        // Past the last point, each doubling of the work halves what is left to 100.
        None => {
            let (last, tenths) = SCALE[SCALE.len() - 1];
            1000 - (1000 - tenths) * last * 100 / work
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:.1}", self.value())
    }
}

display_name!(Tier);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scale_rises_from_0_to_100_without_a_jump() {
        assert_eq!((scaled(0), scaled(u64::MAX)), (0, 1000));
        assert!(
            (0..500_000)
                .all(|work| matches!(scaled(work + 1).checked_sub(scaled(work)), Some(0 | 1)))
        );
    }
}
