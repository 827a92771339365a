//! One evaluation: whether a level may be used, and its value.

use crate::expr::{Condition, Formula};
use crate::grid::Size;
use crate::level::Level;
use crate::measure::{Effort, Measured};
use crate::solve::Solver;

pub struct Judge {
    pub solver: Solver,
    pub by: Formula,
    pub condition: Condition,
    /// Once this says so, searches end at once and their results mean nothing.
    pub cancelled: fn() -> bool,
}

/// A solvable level with its value.
#[derive(Debug, Clone)]
pub struct Scored {
    pub level: Level,
    pub value: f64,
}

impl Judge {
    /// `None` for a level that is unsolvable, fails the condition or has no value.
    #[inline]
    pub fn score(&self, level: Level) -> Option<Scored> {
        let measured = Measured::new(&level, self.solver);
        if self.condition.is_empty() && self.by.effort() == Effort::Route as u8 {
            measured.tour();
        }
        (measured.steps().is_some() && self.condition.holds(&measured)).then_some(())?;
        let value = self.by.eval(&measured)? + 0.0;
        Some(Scored { level, value })
    }

    /// How many evaluations on levels of `size` take about as long as `cheap` ones that only count
    /// steps at 20x15. Default budgets are scaled so, without a clock.
    pub fn affordable(&self, cheap: u64, size: Size) -> u64 {
        let weight = [1, 1, 3, 10, 200][usize::from(self.by.effort().max(self.condition.effort()))];
        (cheap / weight / (size.squares() as u64 / 300).max(1)).max(8)
    }
}
