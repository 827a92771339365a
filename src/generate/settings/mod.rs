//! A recipe's settings: their words and values, and the files and presets that give them.

mod amount;
mod choices;
mod error;
mod layer;
mod presets;
mod table;
mod template;
mod values;

pub(super) use amount::{Amount, Bounds, WHOLE, share_of};
pub(super) use choices::{
    Algorithm, PlaceEnds, PlaceEnemies, PlaceKeys, PlaceTraps, Placement, Setting, Symmetry,
};
pub use error::RecipeError;
pub(crate) use layer::Layer;
pub(super) use layer::{Entry, UNUSED_BRAID, flag_text};
pub use presets::Preset;
pub use table::{SettingInfo, Takes};
use template::Template;
pub(super) use values::Settings;
