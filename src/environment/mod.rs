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
mod frame;
mod observation;
mod options;
mod part;
mod source;
mod sprites;

use std::fmt::{self, Write};
use std::sync::Arc;

use engine::grid::Size;
use engine::level::{Level, Mechanic, Move, Route, Tile};
pub use episode::{Origin, Rewards, State, Status};
pub use frame::Camera;
pub use observation::{Layer, OPENED, VACATED, View};
pub use options::{EnvironmentOptions, Order};

use self::episode::{Episode, Terms};
use self::observation::Picture;
use self::source::{Cursor, LevelSource, Levels, widened};
use crate::config::seed_or_random;
use crate::job::{Context, Error, OptionError};

/// One episode after another. A clone shares the levels, and goes on as the original would.
#[derive(Clone)]
pub struct Environment {
    source: Arc<LevelSource>,
    view: View,
    shape: [usize; 2],
    moves: &'static [Move],
    cursor: Cursor,
    episode: Episode,
}

/// All that sets a game apart from another with the same options.
#[derive(Debug, Clone, PartialEq)]
pub struct Snapshot {
    /// The seed of its levels.
    pub seed: u64,
    /// How many of them it has drawn.
    pub drawn: u64,
    /// The level of its episode.
    pub level: Level,
    /// Where that came from.
    pub origin: Origin,
    /// The moves so far, the blocked ones too.
    pub moves: Route,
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
        let kind = &source.kind;
        let shape = match view {
            View::Full => kind.extent,
            View::Around(radius) => [2 * usize::from(radius) + 1; 2],
        };
        let mut cursor = Cursor { seed: seed_or_random(None)?, drawn: 0, game: 0, games: 1 };
        let terms = Terms { max_steps, rewards, play_on_when_doomed, is_plain: kind.is_plain };
        let (level, origin) = source.next(&mut cursor)?;
        let episode = Episode::new(level, origin, terms);
        let moves = if kind.has_movers { &Move::ALL } else { &Move::ALL[..Move::Wait as usize] };
        Ok(Self { source: Arc::new(source), view, shape, moves, cursor, episode })
    }

    /// So many clones, each to be reset with a seed of its own. In [`Order::Sequential`], game `i`
    /// then takes the levels `i`, `i + count` and so on.
    pub fn side_by_side(&self, count: usize) -> Vec<Self> {
        let games = count as u64;
        let clone = |game| Self { cursor: Cursor { game, games, ..self.cursor }, ..self.clone() };
        (0..games).map(clone).collect()
    }

    /// Makes the first level of `seed` the next one.
    pub fn seed(&mut self, seed: u64) {
        self.cursor = Cursor { seed, drawn: 0, ..self.cursor };
    }

    /// Begins an episode on the next level, or on the first of a new `seed`.
    pub fn reset(&mut self, seed: Option<u64>) -> Result<(), Error> {
        if let Some(seed) = seed {
            self.seed(seed);
        }
        let (level, origin) = self.source.next(&mut self.cursor)?;
        self.begin(level, origin);
        Ok(())
    }

    /// Begins an episode on the level at `place` among the given ones.
    pub fn reset_to(&mut self, place: u64) -> Result<(), Error> {
        let (level, origin) = self.source.given(place)?;
        self.begin(level, origin);
        Ok(())
    }

    /// Begins an episode on any solvable `level` that fits the observations and the moves, whatever
    /// its part.
    pub fn reset_with(&mut self, level: Level) -> Result<(), Error> {
        self.check_fits(&level)?;
        self.source.check_solvable(&level)?;
        self.begin(level, Origin::default());
        Ok(())
    }

    fn check_fits(&self, level: &Level) -> Result<(), OptionError> {
        let [height, width] = self.shape;
        let problem = if self.view == View::Full && widened(self.shape, level.size()) != self.shape
        {
            format!("is {}, and the observations are {width}x{height}", level.size())
        } else if self.is_plain() && !level.is_plain() {
            "has mechanics, and the observations are those of plain levels".to_owned()
        } else if level.moves().len() > self.moves.len() {
            "has movers, and there is no action to wait".to_owned()
        } else {
            return Ok(());
        };
        let fix = "make the environment with such a level among its own";
        Err(OptionError::NoLevelToPlay(format!("this one {problem}; {fix}")))
    }

    fn begin(&mut self, level: Level, origin: Origin) {
        self.episode = Episode::new(level, origin, self.episode.terms);
    }

    /// The game as it stands.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            seed: self.cursor.seed,
            drawn: self.cursor.drawn,
            level: self.level().clone(),
            origin: self.status().origin,
            moves: self.episode.moves.iter().copied().collect(),
        }
    }

    /// Goes on from the `snapshot` of a game that had the same options.
    pub fn restore(&mut self, snapshot: Snapshot) -> Result<(), Error> {
        let Snapshot { seed, drawn, level, origin, moves } = snapshot;
        self.reset_with(level)?;
        self.episode.status.origin = origin;
        self.cursor = Cursor { seed, drawn, ..self.cursor };
        for &action in moves.moves() {
            self.step(action);
        }
        Ok(())
    }

    /// If it makes its levels, the text of a config that gives the same ones and needs no other file.
    pub fn config(&self) -> Option<&str> {
        match &self.source.levels {
            Levels::Generated { config, .. } => Some(config),
            Levels::Given { .. } => None,
        }
    }

    /// If it was given levels, all of them, and the places of those that it plays.
    pub fn given(&self) -> Option<(&[Level], &[usize])> {
        match &self.source.levels {
            Levels::Generated { .. } => None,
            Levels::Given { all, played, .. } => Some((all, played)),
        }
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

    /// A camera for what the agent sees, with 8 pixels to a square.
    pub fn agent_camera(&self) -> Camera {
        Camera::new(self.view, self.shape)
    }

    /// A camera for people, which shows the whole level of any of the `games`. The size of its
    /// pictures stays the same from one of their own levels to the next.
    pub fn screen_camera(games: &[Self]) -> Camera {
        let extent = games.first().map_or([1, 1], |game| game.source.kind.extent);
        Camera::for_screen(games.iter().map(|game| game.level().size()).fold(extent, widened))
    }

    /// Writes the red, green and blue of each pixel, row by row, into `out`, which should have room
    /// for just the [shape](Camera::shape) of the `camera`.
    pub fn draw(&self, camera: Camera, out: &mut [u8]) {
        camera.draw(&self.episode, out);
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

#[cfg(test)]
mod tests {
    use engine::measure::Split;

    use super::*;

    #[test]
    fn only_training_levels_are_played_unless_all_are_asked_for() {
        let split: Split = "train=80,val=10,test=10".parse().unwrap();
        let held_out = |part: Option<&str>| {
            let options = EnvironmentOptions { part: part.map(Into::into), ..Default::default() };
            let mut game = Environment::new(&options, &Context::new()).unwrap();
            game.seed(1);
            let is_held_out = |_: &u32| {
                game.reset(None).unwrap();
                split.place(split.key(game.level())) > 0
            };
            (0..100).filter(is_held_out).count()
        };
        assert_eq!(held_out(None), 0);
        assert!(held_out(Some("all")) > 10);
    }

    #[test]
    fn a_restored_game_goes_on_as_the_original_does() {
        let new = || Environment::new(&EnvironmentOptions::default(), &Context::new()).unwrap();
        let (mut game, mut twin) = (new(), new());
        game.reset(Some(1)).unwrap();
        for action in [Move::Down, Move::Left, Move::Left, Move::Up] {
            game.step(action);
        }
        twin.restore(game.snapshot()).unwrap();
        assert_eq!((twin.status(), twin.to_string()), (game.status(), game.to_string()));
        game.reset(None).unwrap();
        twin.reset(None).unwrap();
        assert_eq!(twin.snapshot(), game.snapshot());
    }
}
