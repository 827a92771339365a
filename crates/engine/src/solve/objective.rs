//! What "best" means, and how each objective is put to the floods.
//!
//! A flood minimises a *length*. What the length leaves open is settled by a *tie-break*, two
//! figures packed as `high << 40 | low`. One leg never repeats a square, so it has under 2^24 steps
//! and costs under 2^40; across legs the two halves are summed apart.
//!
//! | objective | length                    | tie-break, high | tie-break, low |
//! | --------- | ------------------------- | --------------- | -------------- |
//! | shortest  | steps                     | exposure        | cost           |
//! | cheapest  | cost                      | steps           | exposure       |
//! | safest    | `exposure << 32 \| steps` |                 | cost           |

use std::ops::Add;

use crate::buffer::buffered;
use crate::grid::Weights;
use crate::level::{Cost, Figures, Level};
use crate::named_choice;
use crate::words::suggest;

const LOW_BITS: u32 = 40;

/// The order in which a route's three figures count. No objective ever steps on a hazard.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum Objective {
    /// Least steps, then exposure, then cost.
    #[default]
    Shortest,
    /// Least cost, then steps, then exposure.
    Cheapest,
    /// Least exposure, then steps, then cost.
    Safest,
}

impl Objective {
    /// Every objective.
    pub const ALL: [Self; 3] = [Self::Shortest, Self::Cheapest, Self::Safest];

    /// `shortest`, `cheapest` or `safest`.
    pub const fn name(self) -> &'static str {
        ["shortest", "cheapest", "safest"][self as usize]
    }

    /// Where every move costs 1, cost is steps, and `cheapest` can take the fast path.
    pub(super) fn simplest_for(self, level: &Level) -> Self {
        let is_uniform = level.is_plain() && level.costs().is_empty();
        if self == Self::Cheapest && is_uniform { Self::Shortest } else { self }
    }

    #[inline]
    pub(super) fn length(self, Figures { steps, exposure, cost }: Figures) -> u64 {
        match self {
            Self::Shortest => steps,
            Self::Cheapest => cost,
            Self::Safest => exposure * Weights::PENALTY + steps,
        }
    }

    #[inline]
    pub(super) fn rank(self, Figures { steps, exposure, cost }: Figures) -> Rank {
        match self {
            Self::Shortest => Rank([steps, exposure, cost]),
            Self::Cheapest => Rank([cost, steps, exposure]),
            Self::Safest => Rank([exposure, steps, cost]),
        }
    }

    pub(super) fn unrank(self, Rank([first, second, third]): Rank) -> Figures {
        let [steps, exposure, cost] = match self {
            Self::Shortest => [first, second, third],
            Self::Cheapest => [second, third, first],
            Self::Safest => [second, first, third],
        };
        Figures { steps, exposure, cost }
    }

    pub(super) fn first_figure(self, length: u64) -> u64 {
        if self == Self::Safest { length / Weights::PENALTY } else { length }
    }

    /// The tie-break of entering one square.
    #[inline]
    pub(super) fn tie_break(self, exposed: bool, cost: Cost) -> u64 {
        let (exposed, cost) = (u64::from(exposed), u64::from(cost.get()));
        match self {
            Self::Shortest => exposed << LOW_BITS | cost,
            Self::Cheapest => 1 << LOW_BITS | exposed,
            Self::Safest => cost,
        }
    }

    pub(super) fn figures(self, length: u64, TieBreaks { high, low }: TieBreaks) -> Figures {
        let (steps, exposure, cost) = match self {
            Self::Shortest => (length, high, low),
            Self::Cheapest => (high, low, length),
            Self::Safest => (length % Weights::PENALTY, length / Weights::PENALTY, low),
        };
        Figures { steps, exposure, cost }
    }

    /// What its [figure](Self::figure) is called.
    pub fn figure_name(self) -> &'static str {
        match self {
            Self::Shortest => "steps",
            Self::Cheapest => "cost",
            Self::Safest => "exposure",
        }
    }

    /// The one of a route's `figures` that it makes least.
    pub fn figure(self, figures: Figures) -> u64 {
        match self {
            Self::Shortest => figures.steps,
            Self::Cheapest => figures.cost,
            Self::Safest => figures.exposure,
        }
    }
}

/// A route's figures in the order in which an objective counts them. The lesser is the better.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank([u64; 3]);

buffered!(Rank);

impl Rank {
    pub const ZERO: Self = Self([0; 3]);
    /// Worse than any route.
    pub const NEVER: Self = Self([u64::MAX; 3]);
}

impl Add for Rank {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|place| self.0[place] + other.0[place]))
    }
}

/// The tie-breaks of any number of legs, summed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub(super) struct TieBreaks {
    high: u64,
    low: u64,
}

impl TieBreaks {
    pub fn plus(self, leg: u64) -> Self {
        Self { high: self.high + (leg >> LOW_BITS), low: self.low + leg % (1 << LOW_BITS) }
    }
}

named_choice!(Objective, among Self::ALL, else |text| {
    format!("{text:?} is not an objective; {}", suggest(text, Self::ALL.map(Self::name)))
});

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Size;

    #[test]
    fn the_costliest_route_on_the_largest_grid_fits() {
        let leg_steps = u64::from(Size::MAX_SIDE).pow(2) - 1;
        let legs = Level::MAX_KEYS as u64 + 1;
        let leg = Objective::Shortest.tie_break(true, Cost::new(u16::MAX).unwrap()) * leg_steps;
        let tie_breaks = (0..legs).fold(TieBreaks::default(), |sum, _| sum.plus(leg));
        let steps = leg_steps * legs;
        let expected = Figures { steps, exposure: steps, cost: steps * 65_535 };
        assert_eq!(Objective::Shortest.figures(steps, tie_breaks), expected);
        assert!(steps < Weights::PENALTY);
    }
}
