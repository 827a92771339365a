//! Generate key-and-door mazes, solve them exactly, and measure how hard they are.

// Much of what the lower modules offer is there for the command line alone.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod format;
pub mod generate;
mod grid;
mod level;
mod rng;
#[cfg(feature = "cli")]
mod run;
mod words;

pub use grid::{Direction, Pos, PosError, Size, SizeError};
pub use level::{
    BadMove, ClosedDoor, ClosedDoorError, Colour, Cost, Draft, Figures, InvalidLevel, Label,
    Labels, Level, LevelId, OutsideGrid, Player, Replay, Route, RouteError, Stop, Tile, Violation,
};
