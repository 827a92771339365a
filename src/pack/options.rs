//! What a caller can ask of a pack.

use engine::level::Level;
use engine::measure::Columns;
use engine::solve::Objective;

use super::course::Course;
use crate::batch::Input;
use crate::config::RecipeOptions;
use crate::format::Export;
use crate::search::Spacing;
use crate::store::Overwrite;

/// What a new pack is to be. What is left out comes from the recipe's config file, or else has the
/// default that is given here.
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
    /// Whether the pack is all the levels of `search.from`, in their order and under their names.
    pub as_given: bool,
    /// What each level's par and route are the best by: the fewest steps.
    pub objective: Option<Objective>,
    /// The columns of the statistics.
    pub columns: Option<Columns>,
    /// More formats to write the levels in.
    pub export: Vec<Export>,
    /// What in the folder may give way.
    pub overwrite: Overwrite,
    /// Whether only to report what would be written.
    pub dry_run: bool,
}

/// How levels are found for a pack's slots.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct SearchOptions {
    /// How far a level may be from its target: 2, or less for a measure with a small range.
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

/// How to revise a pack. Slots count from 1. A slot that a level leaves is named as the pack is now,
/// and one that a level goes to as the pack will be.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct UpdateOptions {
    /// The slots to refill at the same targets.
    pub replace: Vec<u64>,
    /// The slots to take out.
    pub remove: Vec<u64>,
    /// Each slot whose level moves, and where to.
    pub moves: Vec<(u64, u64)>,
    /// Levels of the designer's own, and the slot of the first of them.
    pub insert: Vec<(u64, Input)>,
    /// Levels that take the place of those in these slots, with their targets and files. That is an
    /// edit, unless the slot is among those to `replace`: then its level is kept as an avoided one.
    pub put: Vec<(u64, Level)>,
    /// Slots to add at the end. Without a range or targets, the pack's curve goes on.
    pub extend: Option<Course>,
    /// How levels are found this once. What is left out is as the pack has it. Only the excluded
    /// levels are remembered.
    pub search: SearchOptions,
    /// What par and route are the best by from now on.
    pub objective: Option<Objective>,
    /// The columns of the statistics from now on.
    pub columns: Option<Columns>,
    /// Formats to write the levels in, beside those that the pack has.
    pub export: Vec<Export>,
    /// Whether a file that has to change gives way even if it was edited.
    pub discard_edits: bool,
    /// Whether only to report what would change.
    pub dry_run: bool,
}
