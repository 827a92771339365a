//! One evaluation: whether a level may be used, and its value.

use engine::expr::{Condition, Formula};
use engine::generate::Recipe;
use engine::grid::Size;
use engine::level::Level;
use engine::measure::{Effort, Measured};
use serde::{Serialize, Serializer};

use crate::batch::{parse_condition, parse_formula};
use crate::job::{Context, OptionError};

pub struct Scorer {
    pub by: Formula,
    pub condition: Condition,
    /// Once its monitor cancels, searches end at once and their results mean nothing.
    pub context: Context,
}

/// A solvable level, with the value that a search gave it.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Scored {
    /// The level. It is serialised as its text.
    #[serde(serialize_with = "as_text")]
    pub level: Level,
    /// Its value.
    pub value: f64,
}

fn as_text<S: Serializer>(level: &Level, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(level)
}

impl Scorer {
    /// `by` is the expression that `option` gave.
    pub fn new(
        option: &'static str,
        by: &str,
        condition: Option<&str>,
        context: &Context,
    ) -> Result<Self, OptionError> {
        let (by, condition) = (parse_formula(option, by)?, parse_condition(condition)?);
        Ok(Self { by, condition, context: context.clone() })
    }

    /// `None` for a level that is unsolvable, fails the condition or has no value.
    #[inline]
    pub fn score(&self, level: Level) -> Option<Scored> {
        let measured = Measured::new(&level, self.context.solver());
        if self.condition.is_empty() && self.by.effort() == Effort::Route as u8 {
            measured.tour();
        }
        if measured.steps().is_none() || !self.condition.holds(&measured) {
            return None;
        }
        let value = self.by.eval(&measured)? + 0.0;
        Some(Scored { level, value })
    }

    /// A solvable level with how far it is from meeting the condition.
    pub fn shortfall(&self, level: Level) -> Option<Scored> {
        let measured = Measured::new(&level, self.context.solver());
        measured.steps()?;
        let value = self.condition.shortfall(&measured);
        Some(Scored { level, value })
    }

    /// How many changes to levels of `recipe` take about as long to score as `quick` evaluations.
    pub fn changes(&self, quick: u64, recipe: &Recipe) -> u64 {
        self.at_cost(quick, recipe.size(), recipe.mutation_cost())
    }

    /// Like [`changes`](Self::changes), for levels that are made afresh.
    pub fn samples(&self, quick: u64, recipe: &Recipe) -> u64 {
        self.at_cost(quick, recipe.size(), recipe.level_cost())
    }

    /// How many evaluations on levels of `size` take about as long as `quick` ones that only count
    /// steps at 20x15. Default budgets are scaled so, without a clock. The `cost` of getting
    /// each level is in the same units.
    pub fn at_cost(&self, quick: u64, size: Size, cost: u64) -> u64 {
        let weight = [1, 1, 3, 10, 200][usize::from(self.by.effort().max(self.condition.effort()))];
        (quick / weight.max(cost) / (size.squares() as u64 / 300).max(1)).max(8)
    }
}
