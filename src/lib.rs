//! Generate key-and-door mazes, solve them exactly, and measure how hard they are.
//!
//! A [`Level`] is parsed from text, built from a [`Draft`], read by [`format`](mod@format) or made by
//! a [`generate::Recipe`]. It knows the rules of a move. A [`Solver`] finds its best route, and
//! [`Difficulty`] rates it.
//!
//! ```
//! use keymaze::{Level, Objective, Solver};
//!
//! let level: Level = "
//!     S.^K
//!     #...
//!     D.##
//! ".parse()?;
//! let best = Solver::new().solve(&level, Objective::Shortest)?;
//! assert_eq!(best.route.to_string(), "RDRRUDLLDL");
//! assert!(level.replay(&best.route).won);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Much of what the lower modules offer is there for the command line alone.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
mod batch;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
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

/// Runs the example in the manual.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
