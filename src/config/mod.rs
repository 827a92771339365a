//! `config.toml`: a recipe, and below it the settings of a run or a pack.

pub(crate) mod as_text;
mod recipe;
mod section;
mod seed;
mod versions;

pub(crate) use recipe::Config;
pub use recipe::RecipeOptions;
pub(crate) use section::{normal_key, section, text};
pub(crate) use seed::settle_seed;
pub(crate) use versions::Versions;
