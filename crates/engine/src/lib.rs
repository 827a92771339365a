//! The engine of [keymaze](https://docs.rs/keymaze): the rules of a key-and-door maze, an exact
//! solver, difficulty ratings and a level generator.
//!
//! It uses no files, threads, clock or terminal, so it runs inside a game and on WebAssembly. The
//! crate `keymaze` adds batches, packs and file formats, and re-exports the types here.
//!
//! | Module | Job | Start with |
//! | --- | --- | --- |
//! | [`play`] | a game in progress, with undo and hints | [`Game`](play::Game) |
//! | [`generate`] | recipes, and the levels that they make | [`Recipe`](generate::Recipe) |
//! | [`measure`] | ratings and columns | [`Difficulty`](measure::Difficulty) |
//! | [`solve`] | best routes, reasons and repairs | [`Solver`](solve::Solver) |
//! | [`level`] | tiles, the rules of a turn, and level text | [`Level`](level::Level) |
//! | [`expr`] | the expressions that filter and rank levels | [`Condition`](expr::Condition) |
//! | [`grid`], [`rng`] | geometry and floods; reproducible random numbers | [`Pos`](grid::Pos) |
//!
//! A module uses none that is above it in the table. No function panics unless it says so under
//! "Panics".
//!
//! ```
//! use keymaze_engine::generate::Recipe;
//! use keymaze_engine::play::Game;
//! use keymaze_engine::solve::Solver;
//!
//! let level = Recipe::preset("dungeon")?.with(&[("size", "24x16")])?.level(2024, 0)?;
//! let mut game = Game::new(level, Solver::new());
//! while let Some(best) = game.hint() {
//!     game.step(best)?;
//! }
//! assert!(game.is_won() && Some(game.steps()) == game.par());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod buffer;
pub mod expr;
pub mod generate;
pub mod grid;
pub mod level;
pub mod measure;
pub mod play;
pub mod rng;
pub mod solve;
#[doc(hidden)]
pub mod words;

pub use words::ValueError;
