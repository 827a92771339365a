//! Routes, followed under the rules.

use super::model::Level;
use super::player::Player;
use super::route::Route;
use super::turn::{Stop, Turn};
use crate::grid::Pos;

/// The three measures of a route.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Figures {
    /// Its moves.
    pub steps: u64,
    /// Its moves that end on a square sharing a side with a hazard or a mover.
    pub exposure: u64,
    /// The costs of the squares that its moves enter or wait on, added up.
    pub cost: u64,
}

impl Figures {
    /// These, and one more `turn` on `level`.
    pub fn after(self, level: &Level, turn: &Turn) -> Self {
        Self {
            steps: self.steps + 1,
            exposure: self.exposure + u64::from(level.is_exposed(turn.player)),
            cost: self.cost + u64::from(turn.cost),
        }
    }
}

/// What came of following a route.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// The player after the last legal move.
    pub player: Player,
    /// The figures of the legal moves.
    pub figures: Figures,
    /// The squares that those enter, in order. A slide enters several, and a wait none.
    pub squares: Vec<Pos>,
    /// The keys, in the order picked up.
    pub key_order: Vec<Pos>,
    /// The first move that could not be made or survived, at which the replay ended.
    pub bad_move: Option<BadMove>,
    /// Whether every move was legal and the last one entered the open door.
    pub won: bool,
}

/// A move of a route that breaks the rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BadMove {
    /// Its place in the route, from 0.
    pub index: usize,
    /// What stopped it.
    pub stop: Stop,
    /// Where the player died, or the square that the move made for, which may be off the grid.
    pub square: Pos,
}

impl Level {
    /// Follows `route` from the start, up to its first bad move.
    ///
    /// ```
    /// use keymaze_engine::level::{Level, Stop};
    ///
    /// let level: Level = "DS.K".parse()?;
    /// assert!(level.replay(&"RRLLL".parse()?).won);
    /// assert_eq!(level.replay(&"L".parse()?).bad_move.unwrap().stop, Stop::ClosedDoor);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn replay(&self, route: &Route) -> Replay {
        self.replay_from(self.player(), route)
    }

    /// The same from where `player` stands.
    pub fn replay_from(&self, mut player: Player, route: &Route) -> Replay {
        let mut figures = Figures::default();
        let mut squares = Vec::with_capacity(route.moves().len());
        let mut key_order = Vec::new();
        let mut bad_move = None;
        for (index, &action) in route.moves().iter().enumerate() {
            let (squares_before, keys_before) = (squares.len(), key_order.len());
            let (mut pos, mut held) = (player.pos, player.held);
            let turn = self.watch_turn(player, action, |moment| {
                if moment.pos != pos {
                    squares.push(moment.pos);
                }
                if moment.held != held {
                    key_order.push(moment.pos);
                }
                (pos, held) = (moment.pos, moment.held);
            });
            let (stop, square) = match turn {
                Ok(turn @ Turn { killer: None, .. }) => {
                    figures = figures.after(self, &turn);
                    player = turn.player;
                    continue;
                }
                Ok(Turn { killer: Some(killer), .. }) => (Stop::Hazard(killer), pos),
                Err(stop) => (stop, action.direction().map_or(pos, |towards| pos.moved(towards))),
            };
            squares.truncate(squares_before);
            key_order.truncate(keys_before);
            bad_move = Some(BadMove { index, stop, square });
            break;
        }
        let won = bad_move.is_none() && self.is_won(player);
        Replay { player, figures, squares, key_order, bad_move, won }
    }
}
