//! One level from its start to its end, and what the agent sees and earns on the way.

use engine::grid::{Direction, Pos};
use engine::level::{Level, Player, Stop, Tile};
use engine::solve::{Guide, Objective};

const STEPS_PER_SQUARE: u64 = 4;

/// What an agent sees: tile codes, with itself as the start. The keys that it holds, and their gates,
/// are floor. Beyond the edge all is wall.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum View {
    /// The whole grid. Smaller levels lie in the top left corner.
    #[default]
    Full,
    /// So many squares to each side of itself, with up still up.
    Around(u16),
}

/// What a move earns. Those that apply are added up.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Rewards {
    /// For leaving by the door: 1.
    pub win: f64,
    /// For stepping on a hazard: -1.
    pub death: f64,
    /// For picking up a key: 0.
    pub key: f64,
    /// For every move, also one that is blocked: 0.
    pub step: f64,
}

impl Default for Rewards {
    fn default() -> Self {
        Self { win: 1.0, death: -1.0, key: 0.0, step: 0.0 }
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
    /// It has stepped on a hazard.
    Died,
    /// It can no longer win.
    Doomed,
    /// It has run out of steps.
    Truncated,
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
    /// The fewest steps that win from where the agent last stood and could win.
    pub to_go: u64,
    /// The keys that it lacks.
    pub keys_left: usize,
    /// For each of [`Direction::ALL`], whether a shortest route begins so. None, after a win or a death.
    pub best_moves: [bool; 5],
}

#[derive(Debug, Clone)]
pub struct Episode {
    guide: Guide,
    pub board: Board,
    pub player: Player,
    pub status: Status,
    max_steps: Option<u64>,
}

impl Episode {
    /// On a solvable `level`.
    pub fn new(level: Level, max_steps: Option<u64>) -> Self {
        let player = level.player();
        let status = Status {
            state: State::Playing,
            index: level.labels().index.expect("a level source numbers its levels"),
            par: 0,
            steps: 0,
            to_go: 0,
            keys_left: level.keys().len(),
            best_moves: [false; 5],
        };
        let board = Board::new(&level);
        let guide = Guide::new(level, Objective::Shortest);
        let mut episode = Self { guide, board, player, status, max_steps };
        episode.look_ahead();
        episode.status.par = episode.status.to_go;
        episode
    }

    pub fn level(&self) -> &Level {
        self.guide.level()
    }

    /// Makes a move, and returns what it earns. Once the episode is over, nothing happens.
    pub fn step(&mut self, direction: Direction, rewards: &Rewards) -> f64 {
        if self.status.state != State::Playing {
            return 0.0;
        }
        self.status.steps += 1;
        let earned = match self.level().step(self.player, direction) {
            Ok(next) => self.move_to(next, rewards),
            Err(Stop::Hazard(_)) => {
                (self.status.state, self.status.best_moves) = (State::Died, [false; 5]);
                rewards.death
            }
            Err(_) => 0.0,
        };
        if self.status.state == State::Playing && self.status.steps >= self.max_steps() {
            self.status.state = State::Truncated;
        }
        earned + rewards.step
    }

    fn max_steps(&self) -> u64 {
        let squares = self.level().size().squares() as u64;
        self.max_steps.unwrap_or((STEPS_PER_SQUARE * squares).max(2 * self.status.par))
    }

    /// Updates what the status says of the moves to come.
    fn look_ahead(&mut self) {
        match self.guide.to_go(self.player) {
            Some(steps) => self.status.to_go = steps,
            None => self.status.state = State::Doomed,
        }
        self.status.best_moves = self.guide.best_moves(self.player);
    }

    fn move_to(&mut self, next: Player, rewards: &Rewards) -> f64 {
        let has_new_key = next.held() != self.player.held();
        self.player = next;
        self.look_ahead();
        if has_new_key {
            self.status.keys_left -= 1;
            self.board.take_key(self.guide.level(), next.pos());
            rewards.key
        } else if self.level().is_won(next) {
            self.status.state = State::Won;
            rewards.win
        } else {
            0.0
        }
    }
}

/// The tiles of a level as they stand now, without the player.
#[derive(Debug, Clone)]
pub struct Board {
    width: usize,
    codes: Vec<u8>,
}

impl Board {
    fn new(level: &Level) -> Self {
        let mut board = Self { width: level.size().width().into(), codes: level.codes().to_vec() };
        board.codes[level.size().index(level.start())] = Tile::Floor as u8;
        board
    }

    /// Clears the key at `pos`, and its gates.
    fn take_key(&mut self, level: &Level, pos: Pos) {
        self.codes[level.size().index(pos)] = Tile::Floor as u8;
        let Some(colour) = level.tile(pos).key_colour() else { return };
        for code in self.codes.iter_mut().filter(|code| **code == colour.gate() as u8) {
            *code = Tile::Floor as u8;
        }
    }

    /// Fills `out`, whose rows are `width` long, with what a player at `pos` sees.
    pub fn show(&self, pos: Pos, view: View, width: usize, out: &mut [u8]) {
        let (x, y) = (usize::from(pos.x), usize::from(pos.y));
        let (seen_x, seen_y) = match view {
            View::Full => (x, y),
            View::Around(radius) => (radius.into(), radius.into()),
        };
        if (seen_x, seen_y, width, out.len()) == (x, y, self.width, self.codes.len()) {
            out.copy_from_slice(&self.codes);
        } else {
            out.fill(Tile::Wall as u8);
            let rows = self.codes.chunks_exact(self.width).skip(y.saturating_sub(seen_y));
            for (seen, row) in out.chunks_exact_mut(width).skip(seen_y.saturating_sub(y)).zip(rows)
            {
                let seen = &mut seen[seen_x.saturating_sub(x)..];
                let row = &row[x.saturating_sub(seen_x)..];
                let length = seen.len().min(row.len());
                seen[..length].copy_from_slice(&row[..length]);
            }
        }
        if let Some(player) = out.get_mut(seen_y * width + seen_x) {
            *player = Tile::Start as u8;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_steps_to_go_fall_to_zero_at_the_door() {
        let mut level: Level = "SKD".parse().unwrap();
        level.labels_mut().index = Some(0);
        let mut episode = Episode::new(level, None);
        for expected in [(State::Playing, 1), (State::Won, 0)] {
            episode.step(Direction::Right, &Rewards::default());
            assert_eq!((episode.status.state, episode.status.to_go), expected);
        }
    }
}
