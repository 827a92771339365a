//! Levels as episodes for an agent that learns, many games side by side.
//!
//! ```
//! use keymaze::environment::{Environment, EnvironmentOptions, State};
//! use keymaze::job::Context;
//! use keymaze::Direction;
//!
//! let mut game = Environment::new(&EnvironmentOptions::default(), &Context::new())?;
//! game.reset(Some(7))?;
//! while game.status().state == State::Playing {
//!     let best = game.status().best_moves.iter().position(|&is_best| is_best).unwrap();
//!     game.step(Direction::ALL[best]);
//! }
//! assert_eq!((game.status().state, game.status().steps), (State::Won, game.status().par));
//! # Ok::<(), keymaze::job::Error>(())
//! ```

mod episode;
mod game;
mod options;
mod picture;
mod supply;

pub use episode::{State, Status};
pub use game::Environment;
pub use options::{EnvironmentOptions, Rewards, Sight};
