//! A level being played, with undo and hints, and a record of attempts.
//!
//! ```
//! use keymaze::play::Game;
//! use keymaze::{Direction, Solver};
//!
//! let mut game = Game::new("D.SK".parse()?, Solver::new());
//! assert_eq!(game.hint(), Some(Direction::Right));
//! while let Some(way) = game.hint() {
//!     game.step(way)?;
//! }
//! assert!(game.is_won() && Some(game.steps()) == game.par());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod game;
#[cfg(feature = "folders")]
mod record;

pub use game::Game;
#[cfg(feature = "folders")]
pub use record::Record;
