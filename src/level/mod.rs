//! The level: its tiles, the rules of a move, its text, its symmetries and its id.

mod barriers;
mod draft;
mod id;
mod labels;
mod route;
mod rules;
mod symmetry;
pub(crate) mod text;
mod tile;
mod valid;
mod violation;

pub(crate) use barriers::{Barriers, Colours};
pub use barriers::{ClosedDoor, ClosedDoorError};
pub use draft::{Draft, OutsideGrid};
pub use id::{LevelId, LevelIdError};
pub use labels::{Label, Labels};
pub use route::{Route, RouteError};
pub use rules::{BadMove, Figures, Player, Replay, Stop};
pub(crate) use symmetry::{Canonical, Orientation};
#[cfg(feature = "pages")]
pub(crate) use tile::Shade;
pub(crate) use tile::TileSet;
pub use tile::{Colour, Cost, Tile};
pub use valid::Level;
pub use violation::{InvalidLevel, Violation};
