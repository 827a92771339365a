//! The level: its tiles, the rules of a turn, its text, its symmetries and its id.

mod barriers;
mod draft;
mod labels;
pub(crate) mod mechanics;
mod model;
mod player;
mod replay;
mod route;
mod rule;
mod ruleset;
mod symmetry;
pub mod text;
mod tile;
mod turn;
mod validity;

pub(crate) use barriers::Barriers;
pub use barriers::{ClosedDoor, Colours};
pub use draft::{Draft, OutsideGrid};
pub use labels::{Label, Labels};
pub(crate) use mechanics::Chasers;
pub use model::{Level, PlainLevel};
pub use player::Player;
pub use replay::{BadMove, Figures, Replay};
pub use route::{Move, Route};
pub use rule::Rule;
pub use ruleset::{ChaserSpeed, KeysNeeded, Mechanic, Mechanics};
pub use symmetry::{Canonical, LevelId, Orientation};
pub use tile::{Colour, Cost, Shade, Tile, TileFacts, TileKind, TileSet};
pub use turn::{Stop, Turn};
pub use validity::{InvalidLevel, Violation};
