//! `config.toml`: a recipe, and below it the settings of a run or a pack.

mod amend;
pub(crate) mod as_text;
mod exports;
mod file;
mod recipe;
mod section;
mod seed;
mod versions;

pub(crate) use amend::{amend, has_remarks};
pub(crate) use exports::chosen_exports;
pub(crate) use file::LayerReader;
#[cfg(feature = "cli")]
pub(crate) use file::preset_file;
#[cfg(any(feature = "cli", feature = "studio"))]
pub(crate) use file::preset_summary;
pub use file::{from_toml, to_toml};
pub(crate) use recipe::Config;
pub use recipe::RecipeOptions;
pub(crate) use section::{normal_key, part_of_section, section, text};
pub(crate) use seed::settle_seed;
pub(crate) use versions::Versions;
