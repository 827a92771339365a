//! Recipes, and the levels that they make.
//!
//! A [`Recipe`] is checked once. After that, a level is a function of a seed and an index.

mod board;
mod build;
mod canvas;
mod flood;
mod maze;
mod mutate;
mod open;
mod place;
mod plan;
mod puzzle;
mod recipe;
mod refine;
mod seed;
mod sequence;
mod settings;
mod union_find;

pub use mutate::{add_or_remove_wall, is_gap_at, mutate_freely};
pub use recipe::{Recipe, RecipeBuilder};
pub use seed::Seed;
pub use sequence::{Sequence, is_kept};
pub use settings::{Layer, Preset, RecipeError, Setting, SettingInfo, ValueKind};

/// Goes up whenever the same recipe, seed and index would give another level, or a search would
/// find other levels for the same seed.
pub const GENERATOR_VERSION: u32 = 1;
