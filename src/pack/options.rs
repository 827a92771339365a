//! What a caller can ask of a pack.

use super::course::Course;
use crate::batch::Input;
use crate::config::RecipeOptions;
use crate::format::Export;
use crate::measure::Columns;
use crate::search::Spacing;

/// What a new pack is to be. What is left out comes from `[pack]` in the recipe's config file, or
/// else has the default that is given here.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct PackOptions {
    /// What levels to make.
    pub recipe: RecipeOptions,
    /// What the levels are named after: the folder's name.
    pub name: Option<String>,
    /// The measure that the curve is of, a column or an expression: `difficulty`.
    pub by: Option<String>,
    /// The slots and their targets.
    pub course: Course,
    /// How levels are found for them.
    pub search: SearchOptions,
    /// The columns of the statistics.
    pub columns: Option<Columns>,
    /// More formats to write the levels in.
    pub export: Vec<Export>,
    /// Whether an earlier run or pack in the folder gives way.
    pub force: bool,
}

/// How levels are found for a pack's slots.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct SearchOptions {
    /// How far a level may be from its target: 2.
    pub tolerance: Option<f64>,
    /// An expression that every level must meet.
    pub condition: Option<String>,
    /// Levels to choose from, in place of making new ones.
    pub from: Input,
    /// Levels to keep out, with their look-alikes.
    pub exclude: Input,
    /// How unlike each other the levels must be.
    pub spacing: Spacing,
    /// Evaluations to search for each slot: 1,000,000 for `steps` at 20x15, and fewer for measures
    /// that take longer and for larger grids.
    pub budget: Option<u64>,
    /// The seed: one chosen at random.
    pub seed: Option<u64>,
}

/// How to revise a pack. What is left out stays as the pack has it.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct UpdateOptions {
    /// The slots to refill, counted from 1.
    pub replace: Vec<u64>,
    /// How levels are found for them.
    pub search: SearchOptions,
    /// The columns of the statistics.
    pub columns: Option<Columns>,
    /// More formats to write the levels in.
    pub export: Vec<Export>,
}
