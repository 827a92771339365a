//! One level, from its start to its end.

use engine::grid::Direction;
use engine::level::{Level, Player, Stop};
use engine::solve::{Guide, Objective};

use super::options::Rewards;
use super::picture::Picture;

const STEPS_PER_SQUARE: u64 = 4;

/// Whether an episode goes on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum State {
    /// It does.
    Playing,
    /// The agent has left by the door.
    Won,
    /// It has stepped on a hazard.
    Died,
    /// It has run out of steps.
    CutOff,
}

/// How an episode stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// Whether it goes on.
    pub state: State,
    /// The level's place in its seed's sequence, or among the given levels.
    pub index: u64,
    /// The fewest steps that win it.
    pub par: u64,
    /// The moves so far, the blocked ones too.
    pub steps: u64,
    /// The fewest steps that win from where the agent last stood.
    pub to_go: u64,
    /// The keys that it lacks.
    pub keys_left: usize,
    /// For each of [`Direction::ALL`], whether a shortest route begins so. None, after a win or a death.
    pub best_moves: [bool; 4],
}

#[derive(Debug, Clone)]
pub struct Episode {
    guide: Guide,
    pub picture: Picture,
    pub player: Player,
    pub status: Status,
    max_steps: u64,
}

impl Episode {
    /// On a solvable `level`.
    pub fn new(level: Level, max_steps: Option<u64>) -> Self {
        let (picture, player) = (Picture::new(&level), level.player());
        let (index, keys_left) = (level.labels().index.unwrap_or(0), level.keys().len());
        let usual_steps = STEPS_PER_SQUARE * level.size().squares() as u64;
        let mut guide = Guide::new(level, Objective::Shortest);
        let (par, best_moves) = (guide.to_go(player).unwrap_or(0), guide.best_moves(player));
        let status = Status {
            state: State::Playing,
            index,
            par,
            steps: 0,
            to_go: par,
            keys_left,
            best_moves,
        };
        Self {
            guide,
            picture,
            player,
            status,
            max_steps: max_steps.unwrap_or(usual_steps.max(2 * par)),
        }
    }

    pub fn level(&self) -> &Level {
        self.guide.level()
    }

    /// Makes a move, and returns what it earns. Once the episode is over, nothing happens.
    pub fn step(&mut self, way: Direction, rewards: &Rewards) -> f64 {
        if self.status.state != State::Playing {
            return 0.0;
        }
        self.status.steps += 1;
        let earned = match self.level().step(self.player, way) {
            Ok(next) => self.move_to(next, rewards),
            Err(Stop::Hazard(_)) => {
                (self.status.state, self.status.best_moves) = (State::Died, [false; 4]);
                rewards.death
            }
            Err(_) => 0.0,
        };
        if self.status.state == State::Playing && self.status.steps >= self.max_steps {
            self.status.state = State::CutOff;
        }
        earned + rewards.step
    }

    fn move_to(&mut self, next: Player, rewards: &Rewards) -> f64 {
        let has_new_key = next.held() != self.player.held();
        self.player = next;
        // Every move can be walked back, so a level that could be won still can.
        self.status.to_go = self.guide.to_go(next).unwrap_or(0);
        self.status.best_moves = self.guide.best_moves(next);
        if has_new_key {
            self.status.keys_left -= 1;
            self.picture.take_key(self.guide.level(), next.pos());
            rewards.key
        } else if self.level().is_won(next) {
            self.status.state = State::Won;
            rewards.win
        } else {
            0.0
        }
    }
}
