//! Improving a laid level by search, for `tight` recipes and `misleading` keys.
//!
//! The solver is asked for step counts alone. Each has one right value, so no change to the solver,
//! or to how it settles ties, can move a seed's level.

mod flaws;
mod hazards;
mod route;
mod search;

pub(super) use search::Unmet;
