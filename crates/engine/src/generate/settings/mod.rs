//! A recipe's settings: their words and values, and the layers and presets that give them.

mod amount;
mod choices;
mod error;
mod layer;
mod presets;
mod table;
mod values;

pub(super) use amount::{Amount, Bounds, WHOLE, share_of};
pub use choices::Setting;
pub(super) use choices::{
    Algorithm, PlaceEnds, PlaceEnemies, PlaceKeys, PlaceTraps, Placement, Symmetry,
};
pub use error::RecipeError;
pub use layer::Layer;
pub(super) use layer::{Entry, UNUSED_BRAID};
pub use presets::Preset;
pub use table::{SettingInfo, Takes};
pub(super) use values::Settings;
