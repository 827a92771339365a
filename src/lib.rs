//! Generate key-and-door mazes, solve them exactly, and measure how hard they are.
//!
//! A [`Level`] is parsed from text, built from a [`Draft`], read by [`format`](mod@format) or made by
//! a [`generate::Recipe`]. It knows the rules of a move. A [`Solver`] finds its best route, and
//! [`Difficulty`] rates it. These types are from `keymaze-engine`, which a game can use alone.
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
//!
//! Each job of the `keymaze` command is one call here, with options in and a report out:
//!
//! | To | Call |
//! | --- | --- |
//! | make a batch, sweep settings, summarise statistics | [`run`] |
//! | solve, check, repair, filter or measure the levels in files | [`batch`] |
//! | build and revise a pack | [`pack`] |
//! | prove a pack or run again | [`verify`] |
//! | search for extreme levels | [`search`] |
//! | move levels between formats | [`convert`] |
//! | save one level of a file or pack in its place | `edit`, with the feature `folders` |
//! | play, with undo and hints | [`play`] |
//! | hold a set as arrays; label it, and score routes on it | [`dataset`] |
//! | train an agent | [`environment`] |
//! | set a language model tasks, read its answers and score them | [`task`], [`answer`], [`benchmark`] |
//!
//! They run in a [`job::Context`], and read and write a [`store::Folder`] in memory or on disk.

pub mod answer;
pub mod batch;
pub mod benchmark;
mod boundary;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod config;
pub mod convert;
pub mod dataset;
#[cfg(feature = "folders")]
pub mod edit;
pub mod environment;
pub mod format;
pub mod job;
pub mod pack;
pub mod play;
pub mod review;
pub mod run;
pub mod search;
pub mod stats;
pub mod store;
#[cfg(feature = "studio")]
pub mod studio;
pub mod task;
pub mod verify;
#[cfg(feature = "pages")]
pub mod view;
mod words;

pub use boundary::{Boundary, OutOfBounds};
pub use config::RecipeOptions;
pub use engine::ValueError;
pub use engine::expr::ExprError;
pub use engine::generate::Seed;
pub use engine::grid::{Direction, Kernel, Pos, Size, SizeError};
pub use engine::level::text::ParseLevelError;
pub use engine::level::{
    BadMove, ChaserSpeed, ClosedDoor, Colour, Cost, Draft, Figures, InvalidLevel, KeysNeeded,
    Label, Labels, Level, LevelId, Mechanic, Mechanics, Move, OutsideGrid, Player, Replay, Route,
    Rule, Stop, Tile, TileKind, Turn, Violation,
};
pub use engine::measure::{
    Column, Columns, ColumnsError, Difficulty, Provenance, Split, SplitBy, Tier, Trickiness,
    TrickinessVersion,
};
pub use engine::solve::{Guide, Objective, Reason, Repair, Solution, Solver, StateLimit};

/// Recipes, and the levels that they make.
pub mod generate {
    pub use engine::generate::{
        GENERATOR_VERSION, Preset, Recipe, RecipeError, Sequence, SettingInfo, ValueKind,
    };

    pub use crate::config::{from_toml, to_toml};
}

/// Runs the examples in the manual.
#[cfg(doctest)]
#[doc = include_str!("../docs/recipes.md")]
#[doc = include_str!("../docs/library.md")]
struct Manual;
