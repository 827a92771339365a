//! `config.toml`: a recipe, and below it the settings of a run or a pack.

mod amend;
pub(crate) mod as_text;
mod exports;
mod recipe;
mod section;
mod seed;
mod versions;

pub(crate) use amend::{amend, has_remarks};
pub(crate) use exports::chosen_exports;
pub(crate) use recipe::Config;
pub use recipe::RecipeOptions;
pub(crate) use section::{normal_key, part_of_section, section, text};
pub(crate) use seed::settle_seed;
pub use seed::{Seed, SeedError};
pub(crate) use versions::Versions;
