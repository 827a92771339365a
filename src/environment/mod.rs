//! Levels as episodes for an agent that learns, many games side by side.
//!
//! ```
//! use keymaze::environment::{Environment, EnvironmentOptions, State};
//! use keymaze::job::Context;
//! use keymaze::Move;
//!
//! let mut game = Environment::new(&EnvironmentOptions::default(), &Context::new())?;
//! game.reset(Some(7))?;
//! while game.status().state == State::Playing {
//!     let best = game.status().best_moves.iter().position(|&is_best| is_best).unwrap();
//!     game.step(Move::ALL[best]);
//! }
//! assert_eq!((game.status().state, game.status().steps), (State::Won, game.status().par));
//! # Ok::<(), keymaze::job::Error>(())
//! ```

mod episode;
mod observation;
mod source;

use std::fmt::{self, Write};
use std::sync::Arc;

use engine::grid::Size;
use engine::level::{Level, Mechanic, Move, Tile};
pub use episode::{Rewards, State, Status};
pub use observation::{Layer, OPENED, VACATED, View};
pub use source::EnvironmentOptions;

use self::episode::{Episode, Terms};
use self::observation::Picture;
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
    moves: &'static [Move],
    cursor: Cursor,
    episode: Episode,
}

impl Environment {
    /// The greatest code that an agent can see, if the levels are [plain](Self::is_plain).
    pub const LAST_CODE: u8 = Layer::Tiles.highest(true);

    /// One that has begun an episode, from a seed chosen at random.
    pub fn new(options: &EnvironmentOptions, context: &Context) -> Result<Self, Error> {
        let &EnvironmentOptions { view, max_steps, rewards, play_on_when_doomed, .. } = options;
        let farthest = Size::MAX_SIDE / 2;
        if matches!(view, View::Around(radius) if radius == 0 || radius > farthest) {
            return Err(OptionError::OutOfRange("the radius of sight", 1..=farthest.into()).into());
        }
        let source = LevelSource::new(options, context)?;
        let kind = source.kind(options);
        let shape = match view {
            View::Full => source.extent(),
            View::Around(radius) => [2 * usize::from(radius) + 1; 2],
        };
        let mut cursor = Cursor { seed: seed_or_random(None)?, index: 0 };
        let terms = Terms { max_steps, rewards, play_on_when_doomed, is_plain: kind.is_plain };
        let episode = Episode::new(source.next(&mut cursor)?, terms);
        let moves = if kind.has_movers { &Move::ALL } else { &Move::ALL[..Move::Wait as usize] };
        Ok(Self { source: Arc::new(source), view, shape, moves, cursor, episode })
    }

    /// Begins an episode on the next level, or on the first of a new `seed`.
    pub fn reset(&mut self, seed: Option<u64>) -> Result<(), Error> {
        if let Some(seed) = seed {
            self.cursor = Cursor { seed, index: 0 };
        }
        self.episode = Episode::new(self.source.next(&mut self.cursor)?, self.episode.terms);
        Ok(())
    }

    /// Begins an episode on the level at `place` among the given ones.
    pub fn reset_to(&mut self, place: u64) -> Result<(), Error> {
        self.episode = Episode::new(self.source.given(place)?, self.episode.terms);
        Ok(())
    }

    /// Makes a move, and returns what it earns. A blocked move counts as a step, but is no turn, so
    /// the movers stay. Once the episode is over nothing happens.
    pub fn step(&mut self, action: impl Into<Move>) -> f64 {
        self.episode.step(action.into())
    }

    /// Four moves, and waiting if any of its levels may have movers. On one that has none, a wait
    /// is blocked.
    pub fn moves(&self) -> &'static [Move] {
        self.moves
    }

    /// Whether all its levels are plain. Then [`observe`](Self::observe) shows all that matters.
    pub fn is_plain(&self) -> bool {
        self.episode.terms.is_plain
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

    /// Writes the [tiles](Layer::Tiles) that the agent sees, row by row, into `out`, which should have
    /// room for just that.
    pub fn observe(&self, out: &mut [u8]) {
        self.observe_layer(Layer::Tiles, out);
    }

    /// The same for any `layer`.
    pub fn observe_layer(&self, layer: Layer, out: &mut [u8]) {
        self.show(layer, self.view, self.shape[1], out);
    }

    fn show(&self, layer: Layer, view: View, width: usize, out: &mut [u8]) {
        let Episode { board, player, .. } = &self.episode;
        board.show(self.level(), *player, layer, Picture::new(out, width, view, player.pos()));
    }
}

/// The whole level as it stands, in the symbols of level text. On a level with ice, `,` is a square
/// that its piece has left.
impl fmt::Display for Environment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let size = self.level().size();
        let width = size.width().into();
        let mut codes = vec![0; size.squares()];
        self.show(Layer::Tiles, View::Full, width, &mut codes);
        let vacated = if self.level().mechanics().has(Mechanic::Ice) { ',' } else { '.' };
        for row in codes.chunks(width) {
            for &code in row {
                f.write_char(Tile::ALL.get(usize::from(code)).map_or(vacated, |it| it.symbol()))?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Environment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Environment").field("status", &self.status()).finish_non_exhaustive()
    }
}
