//! `config.toml`: a recipe, and below it the settings of a run or a pack.

pub(crate) mod as_text;
mod file;
pub(crate) mod game;
mod output;
mod recipe;
mod section;
mod sizes;

pub(crate) use file::LayerReader;
pub use file::{from_toml, to_toml};
#[cfg(any(feature = "cli", feature = "studio"))]
pub(crate) use file::{preset_file, preset_summary};
pub(crate) use output::{PackOutputs, chosen_exports, chosen_tileset, seed_or_random};
pub(crate) use recipe::Config;
pub use recipe::RecipeOptions;
pub(crate) use section::{Versions, amend, has_user_comments, invalid, normal_key, section, text};
pub(crate) use sizes::{SizeRange, Sizing};
