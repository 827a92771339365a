//! A recipe's settings: their words and values, and the layers and presets that give them.

mod amount;
mod choices;
mod error;
mod layer;
mod mechanics;
mod values;

pub(super) use amount::{Amount, Bounds, WHOLE, share_of};
pub(super) use choices::{
    Algorithm, PlaceEnds, PlaceEnemies, PlaceKeys, PlaceTraps, Placement, Symmetry, normalized,
};
pub use choices::{Setting, SettingInfo, ValueKind};
pub use error::RecipeError;
pub(super) use layer::{Entry, UNUSED_BRAID};
pub use layer::{Layer, Preset};
pub(super) use mechanics::MechanicAmounts;
pub(super) use values::{Settings, switch};
