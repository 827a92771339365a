//! The level: its tiles, the rules of a move, its text, its symmetries and its id.

mod barriers;
mod labels;
mod model;
mod rules;
mod symmetry;
pub mod text;
mod tile;

pub(crate) use barriers::Barriers;
pub use barriers::{ClosedDoor, Colours};
pub use labels::{Label, Labels};
pub use model::{Draft, InvalidLevel, Level, OutsideGrid, Violation};
pub use rules::{BadMove, Figures, Player, Replay, Route, Stop};
pub use symmetry::{Canonical, LevelId, Orientation};
pub use tile::{Colour, Cost, Shade, Tile, TileFacts, TileKind, TileSet};
