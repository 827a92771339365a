//! Generate key-and-door mazes, solve them exactly, and measure how hard they are.

// Much of what the lower modules offer is there for the command line alone.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
mod batch;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod expr;
pub mod format;
pub mod generate;
mod grid;
mod level;
mod measure;
#[cfg(feature = "cli")]
mod pack;
#[cfg(feature = "cli")]
mod review;
mod rng;
#[cfg(feature = "cli")]
mod run;
mod solve;
#[cfg(feature = "cli")]
mod stats;
#[cfg(feature = "cli")]
mod view;
mod words;

pub use grid::{Direction, Kernel, KernelError, Pos, PosError, Size, SizeError};
pub use level::{
    BadMove, ClosedDoor, ClosedDoorError, Colour, Cost, Draft, Figures, InvalidLevel, Label,
    Labels, Level, LevelId, LevelIdError, OutsideGrid, Player, Replay, Route, RouteError, Stop,
    Tile, Violation,
};
pub use measure::{Difficulty, Tier};
pub use solve::{Objective, ObjectiveError, Reason, Repair, Solution, Solver};
