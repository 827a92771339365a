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
mod source;

use std::fmt;
use std::sync::Arc;

use engine::grid::{Direction, Size};
use engine::level::{Level, Tile};
pub use episode::{Rewards, State, Status, View};
pub use source::EnvironmentOptions;

use self::episode::Episode;
use self::source::{Cursor, LevelSource};
use crate::config::seed_or_random;
use crate::job::{Context, Error, OptionError};

/// One episode after another. A clone shares the levels and goes its own way, so many games side by
/// side are clones, each reset with a seed of its own.
#[derive(Clone)]
pub struct Environment {
    source: Arc<LevelSource>,
    view: View,
    shape: [usize; 2],
    max_steps: Option<u64>,
    rewards: Rewards,
    cursor: Cursor,
    episode: Episode,
}

impl Environment {
    /// The greatest code that an agent can see.
    pub const LAST_CODE: u8 = Tile::ALL.len() as u8 - 1;

    /// One that has begun an episode, from a seed chosen at random.
    pub fn new(options: &EnvironmentOptions, context: &Context) -> Result<Self, Error> {
        let &EnvironmentOptions { view, max_steps, rewards, .. } = options;
        let farthest = Size::MAX_SIDE / 2;
        if matches!(view, View::Around(radius) if radius == 0 || radius > farthest) {
            return Err(OptionError::OutOfRange("the radius of sight", 1..=farthest.into()).into());
        }
        let source = LevelSource::new(options, context)?;
        let shape = match view {
            View::Full => source.extent(),
            View::Around(radius) => [2 * usize::from(radius) + 1; 2],
        };
        let mut cursor = Cursor { seed: seed_or_random(None)?, index: 0 };
        let episode = Episode::new(source.next(&mut cursor)?, max_steps);
        Ok(Self { source: Arc::new(source), view, shape, max_steps, rewards, cursor, episode })
    }

    /// Begins an episode on the next level, or on the first of a new `seed`.
    pub fn reset(&mut self, seed: Option<u64>) -> Result<(), Error> {
        if let Some(seed) = seed {
            self.cursor = Cursor { seed, index: 0 };
        }
        self.episode = Episode::new(self.source.next(&mut self.cursor)?, self.max_steps);
        Ok(())
    }

    /// Begins an episode on the level at `place` among the given ones.
    pub fn reset_to(&mut self, place: u64) -> Result<(), Error> {
        self.episode = Episode::new(self.source.given(place)?, self.max_steps);
        Ok(())
    }

    /// Makes a move, and returns what it earns. A blocked move counts as a step, and once the episode
    /// is over nothing happens.
    pub fn step(&mut self, direction: Direction) -> f64 {
        self.episode.step(direction, &self.rewards)
    }

    /// How the episode stands.
    pub fn status(&self) -> Status {
        self.episode.status
    }

    /// Its level, as it was at the start.
    pub fn level(&self) -> &Level {
        self.episode.level()
    }

    /// The height and width of what the agent sees.
    pub fn shape(&self) -> [usize; 2] {
        self.shape
    }

    /// Writes what the agent sees, row by row, into `out`, which should have room for just that.
    pub fn observe(&self, out: &mut [u8]) {
        self.episode.board.show(self.episode.player.pos(), self.view, self.shape[1], out);
    }
}

/// The whole level as it stands, in the symbols of level text.
impl fmt::Display for Environment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let size = self.level().size();
        let (mut codes, width) = (vec![0; size.squares()], size.width().into());
        self.episode.board.show(self.episode.player.pos(), View::Full, width, &mut codes);
        for row in codes.chunks(width) {
            let symbols = row.iter().map(|&code| Tile::ALL[usize::from(code)].symbol());
            writeln!(f, "{}", String::from_iter(symbols))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Environment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Environment").field("status", &self.status()).finish_non_exhaustive()
    }
}
