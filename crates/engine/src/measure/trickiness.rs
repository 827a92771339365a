//! One number for how easy it is to miss par. `docs/difficulty.md` explains the formula.

use std::fmt;

use super::legs::Pitfalls;
use super::planner;
use super::walk::decisions;
use crate::level::Level;
use crate::solve::{Objective, Problem, Solver};

/// Runs and packs record this. A new formula gets a new number and stands beside the old.
pub const TRICKINESS_VERSION: u32 = 1;

/// The turns on junctions in an average leg that rate 50 by themselves.
const HALF_AT_TURNS: u64 = 10;
/// So many lures count as one such turn.
const LURES_TO_A_TURN: u64 = 5;

/// How easily a player who sees the whole level misses its shortest route, from 0 to 100 in tenths.
///
/// Where [`Difficulty`](super::Difficulty) grows with the length of a level, this grows with its
/// chances to go wrong. It depends on the level alone and is the same for its mirror image.
///
/// ```
/// use keymaze_engine::level::Level;
/// use keymaze_engine::measure::Trickiness;
/// use keymaze_engine::solve::Solver;
///
/// let rate = |text: &str| Trickiness::of(&text.parse::<Level>().unwrap(), Solver::new());
/// assert_eq!(rate("S.........K.........D").unwrap().value(), 0.0);
/// // The way that makes straight for the door is a dead end.
/// assert!(rate("S...#D\n.####.\n......").unwrap().value() > 0.0);
/// assert_eq!(rate("S#D"), None);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Trickiness {
    tenths: u16,
}

/// The columns that the formula takes.
pub(super) struct Inputs {
    pub keys: u64,
    pub decisions: u64,
    /// In thousandths.
    pub order_miss: u64,
    pub lure: u64,
    pub fork_turns: u64,
}

impl Trickiness {
    /// The level's trickiness, or `None` if it is unsolvable.
    pub fn of(level: &Level, solver: Solver) -> Option<Self> {
        let level = &level.canonical().level;
        let (problem, keys) = (Problem::new(level), level.keys().len());
        let tour = solver.tour(&problem, Objective::Shortest)?;
        let pitfalls = Pitfalls::of(level, &tour.key_order);
        Some(Self::of_inputs(Inputs {
            keys: keys as u64,
            decisions: decisions(level, &tour.route),
            order_miss: planner::outlook(&solver.key_orders(&problem)?, keys).miss_thousandths(),
            lure: pitfalls.lures.len() as u64,
            fork_turns: pitfalls.fork_turns,
        }))
    }

    pub(super) fn of_inputs(inputs: Inputs) -> Self {
        if inputs.decisions == 0 {
            return Self { tenths: 0 };
        }
        let pitfalls = inputs.fork_turns * LURES_TO_A_TURN + inputs.lure;
        let half = HALF_AT_TURNS * LURES_TO_A_TURN * (inputs.keys + 1);
        // To make par one must get both the order and the legs right.
        let at_par =
            ((1_000 - inputs.order_miss) * half + (half + pitfalls) / 2) / (half + pitfalls);
        Self { tenths: (1_000 - at_par) as u16 }
    }

    pub(super) fn tenths(self) -> u64 {
        self.tenths.into()
    }

    /// The trickiness as a number.
    pub fn value(self) -> f64 {
        f64::from(self.tenths) / 10.0
    }
}

impl fmt::Display for Trickiness {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:.1}", self.value())
    }
}
