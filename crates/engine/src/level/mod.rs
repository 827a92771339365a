//! The level: its tiles, the rules of a move, its text, its symmetries and its id.

mod barriers;
mod draft;
mod id;
mod labels;
mod route;
mod rules;
mod symmetry;
pub mod text;
mod tile;
mod valid;
mod violation;

pub(crate) use barriers::Barriers;
pub use barriers::{ClosedDoor, ClosedDoorError, Colours};
pub use draft::{Draft, OutsideGrid};
pub use id::{LevelId, LevelIdError};
pub use labels::{Label, Labels};
pub use route::{Route, RouteError};
pub use rules::{BadMove, Figures, Player, Replay, Stop};
pub use symmetry::{Canonical, Orientation};
pub use tile::{Colour, Cost, Shade, Tile, TileSet};
pub use valid::Level;
pub use violation::{InvalidLevel, Violation};
