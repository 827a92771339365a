//! What the levels of one chapter must be.

use std::sync::Arc;

use engine::expr::Condition;
use engine::level::Level;
use engine::measure::{Measured, greatest_value};
use engine::solve::Reason;

use super::slot::Slot;
use crate::job::{Context, Error, InputError, Notice, OptionError};
use crate::pack::stored::Filing;
use crate::search::{Scored, Scorer, Span};
use crate::stats::tidy;
use crate::words::number;

pub struct Aim {
    /// For this search, whose options may differ from the pack's own settings.
    pub scorer: Scorer,
    pub tolerance: f64,
    /// The levels to choose from, if none are to be made.
    pub given: Option<Arc<[Level]>>,
    /// The condition that the pack's config states, and that verifying holds it to.
    pub rule: Condition,
}

/// Why a level cannot be in a pack.
pub enum Unfit {
    Unsolvable(Reason),
    NoValue,
}

impl Aim {
    pub fn by(&self) -> &str {
        self.scorer.by.source()
    }

    /// The value of a level that the designer chose, whatever the condition says.
    pub fn value_of(&self, level: &Level) -> Result<f64, Unfit> {
        let measured = Measured::new(level, self.scorer.context.solver());
        let value = self.scorer.by.eval(&measured);
        match measured.reason() {
            Some(reason) => Err(Unfit::Unsolvable(reason)),
            None => value.ok_or(Unfit::NoValue),
        }
    }

    /// A slot for a level that the designer chose, whose target is the level's own value.
    pub fn slot_for(
        &self,
        level: Level,
        (number, filing): (u64, Filing),
        title: &str,
    ) -> Result<Slot, Error> {
        let value = self.value_of(&level).map_err(|unfit| match unfit {
            Unfit::Unsolvable(reason) => InputError::Unsolvable(title.to_owned(), reason),
            Unfit::NoValue => InputError::Unmeasured(title.to_owned(), self.by().to_owned()),
        })?;
        Ok(Slot {
            found: Ok(Scored { level, value }),
            ..Slot::new(number, filing, tidy(value), self.tolerance)
        })
    }

    /// Refuses `targets` if no level could meet them, and warns if only some are out of reach.
    pub fn check_reach(
        &self,
        targets: Span,
        needs_all: bool,
        context: &Context,
    ) -> Result<(), OptionError> {
        let Some(greatest) = greatest_value(&self.scorer.by) else { return Ok(()) };
        let reach = Span { low: -self.tolerance, high: greatest + self.tolerance };
        if reach.contains(targets.low) && reach.contains(targets.high) {
            return Ok(());
        }
        let bounds = format!("`{}` runs from 0 to {}", self.by(), number(greatest));
        if needs_all || targets.high < reach.low || targets.low > reach.high {
            return Err(OptionError::TargetsBeyond(bounds));
        }
        context.notice(Notice::TargetsBeyond(bounds));
        Ok(())
    }
}
