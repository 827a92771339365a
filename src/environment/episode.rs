//! One level from its start to its end, and what the agent earns on the way.

use engine::level::{Level, Move, Player, Turn};
use engine::solve::{Guide, Objective};

use super::observation::Board;

const STEPS_PER_SQUARE: u64 = 4;

/// What a move earns. Those that apply are added up.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Rewards {
    /// For leaving by the door: 1.
    pub win: f64,
    /// For being killed by a hazard or a mover: -1.
    pub death: f64,
    /// For the move after which the agent lives, but can no longer win: -1.
    pub doom: f64,
    /// For each key picked up, but not for a small key: 0.
    pub key: f64,
    /// For every move, also one that is blocked: 0.
    pub step: f64,
}

impl Default for Rewards {
    fn default() -> Self {
        Self { win: 1.0, death: -1.0, doom: -1.0, key: 0.0, step: 0.0 }
    }
}

/// Whether an episode goes on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum State {
    /// It does.
    Playing,
    /// The agent has left by the door.
    Won,
    /// A hazard or a mover has killed it.
    Died,
    /// It lives, but can no longer win. That cannot happen on a plain level.
    Doomed,
    /// It has run out of steps.
    Truncated,
}

/// Where an episode's level came from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Origin {
    /// Its place in its seed's sequence, or among the given levels. One from elsewhere has none.
    pub index: Option<u64>,
    /// In [sequential order](super::Order::Sequential), how often the level has come before.
    pub epoch: u64,
}

/// How an episode stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// Whether it goes on.
    pub state: State,
    /// Where its level came from.
    pub origin: Origin,
    /// The fewest steps that win it.
    pub par: u64,
    /// The moves so far, the blocked ones too.
    pub steps: u64,
    /// The fewest steps that win from where the agent last stood and could win.
    pub to_go: u64,
    /// Whether it has made a move after which no route wins, and survived that move.
    pub is_doomed: bool,
    /// How many more keys the door needs.
    pub keys_left: usize,
    /// The small keys that it holds.
    pub small_keys: u32,
    /// For each of [`Move::ALL`], whether a shortest route begins so. None does after a win or a
    /// death, or if it is doomed.
    pub best_moves: [bool; 5],
}

/// What all the episodes of an environment share.
#[derive(Debug, Clone, Copy)]
pub struct Terms {
    pub max_steps: Option<u64>,
    pub rewards: Rewards,
    pub play_on_when_doomed: bool,
    /// Whether every level is plain.
    pub is_plain: bool,
}

#[derive(Debug, Clone)]
pub struct Episode {
    guide: Guide,
    pub board: Board,
    /// As it last stood alive.
    pub player: Player,
    /// The state at the moment of its death.
    pub fatal_turn: Option<Player>,
    /// Those that were blocked too.
    pub moves: Vec<Move>,
    pub status: Status,
    pub terms: Terms,
}

impl Episode {
    /// On a solvable `level`, whose states are within the search's limit.
    pub fn new(level: Level, origin: Origin, terms: Terms) -> Self {
        let player = level.player();
        let status = Status {
            state: State::Playing,
            origin,
            par: 0,
            steps: 0,
            to_go: 0,
            is_doomed: false,
            keys_left: level.keys_needed(),
            small_keys: 0,
            best_moves: Default::default(),
        };
        let board = Board::new(&level, terms.is_plain);
        let guide = Guide::new(level, Objective::Shortest);
        let mut episode =
            Self { guide, board, player, fatal_turn: None, moves: Vec::new(), status, terms };
        episode.look_ahead();
        episode.status.par = episode.status.to_go;
        episode
    }

    pub fn level(&self) -> &Level {
        self.guide.level()
    }

    /// Makes a move, and returns what it earns. Once the episode is over, nothing happens.
    pub fn step(&mut self, action: Move) -> f64 {
        if self.status.state != State::Playing {
            return 0.0;
        }
        self.status.steps += 1;
        self.moves.push(action);
        let earned = match self.level().turn(self.player, action) {
            Ok(Turn { player, killer: None, .. }) => self.move_to(player),
            Ok(Turn { player, .. }) => {
                self.fatal_turn = Some(player);
                self.status.state = State::Died;
                self.status.best_moves = Default::default();
                self.terms.rewards.death
            }
            Err(_) => 0.0,
        };
        if self.status.state == State::Playing && self.status.steps >= self.max_steps() {
            self.status.state = State::Truncated;
        }
        earned + self.terms.rewards.step
    }

    fn max_steps(&self) -> u64 {
        let squares = self.level().size().squares() as u64;
        self.terms.max_steps.unwrap_or((STEPS_PER_SQUARE * squares).max(2 * self.status.par))
    }

    /// Updates what the status says of the moves to come.
    fn look_ahead(&mut self) {
        match self.guide.to_go(self.player) {
            Some(steps) => self.status.to_go = steps,
            None => self.status.is_doomed = true,
        }
        self.status.best_moves = self.guide.best_moves(self.player);
    }

    fn move_to(&mut self, next: Player) -> f64 {
        let level = self.guide.level();
        let new_keys = (next.held() & !self.player.held()).count_ones();
        if new_keys > 0 || !level.is_plain() {
            self.board.update(level, next);
            self.status.keys_left = level.keys_missing(next);
            self.status.small_keys = next.small_keys();
        }
        let was_doomed = self.status.is_doomed;
        self.player = next;
        self.look_ahead();

        let rewards = self.terms.rewards;
        let for_keys = f64::from(new_keys) * rewards.key;
        if self.level().is_won(next) {
            self.status.state = State::Won;
            for_keys + rewards.win
        } else if self.status.is_doomed && !was_doomed {
            if !self.terms.play_on_when_doomed {
                self.status.state = State::Doomed;
            }
            for_keys + rewards.doom
        } else {
            for_keys
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The reward, the state and the steps to go after each move.
    fn play(text: &str, route: &str, play_on_when_doomed: bool) -> Vec<(f64, State, Option<u64>)> {
        let level: Level = text.parse().unwrap();
        let rewards = Rewards { win: 100.0, death: -100.0, doom: -10.0, key: 1.0, step: 0.0 };
        let terms =
            Terms { max_steps: None, rewards, play_on_when_doomed, is_plain: level.is_plain() };
        let mut episode = Episode::new(level, Origin::default(), terms);
        let step = |letter| {
            let reward = episode.step(Move::from_letter(letter).unwrap());
            let Status { state, to_go, is_doomed, .. } = episode.status;
            (reward, state, (!is_doomed).then_some(to_go))
        };
        route.chars().map(step).collect()
    }

    #[test]
    fn the_steps_to_go_fall_to_zero_at_the_door() {
        let expected = [(1.0, State::Playing, Some(1)), (100.0, State::Won, Some(0))];
        assert_eq!(play("SKD", "RR", false), expected);
    }

    #[test]
    fn a_slide_earns_all_its_keys_and_its_win() {
        assert_eq!(play("mechanics: ice\nS~KKD", "R", false), [(102.0, State::Won, Some(0))]);
    }

    #[test]
    fn doom_is_neither_a_win_nor_a_death_and_is_paid_once() {
        let text = "mechanics: arrows\nDS>.^";
        assert_eq!(play(text, "R", false), [(-10.0, State::Doomed, None)]);
        let played_on = [
            (-10.0, State::Playing, None),
            (0.0, State::Playing, None),
            (-100.0, State::Died, None),
        ];
        assert_eq!(play(text, "RRR", true), played_on);
    }
}
