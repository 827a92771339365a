//! The rules of one move, and routes replayed under them.

use std::fmt;
use std::fmt::Write;
use std::str::FromStr;

use super::barriers::{Barriers, Colours};
use super::model::Level;
use super::tile::{Colour, Tile, TileKind};
use crate::buffer::Buffer;
use crate::grid::{Direction, Pos, set_bits};
use crate::words::ValueError;

/// Where a player stands and which keys they hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Player {
    pos: Pos,
    /// Bit `i` stands for `Level::keys()[i]`.
    held: u16,
}

impl Player {
    /// The square that the player stands on.
    pub fn pos(self) -> Pos {
        self.pos
    }

    /// Whether the player holds the key at place `key` of [`Level::keys`].
    pub fn holds(self, key: usize) -> bool {
        key < Level::MAX_KEYS && self.held >> key & 1 == 1
    }

    /// Bit `i` stands for `Level::keys()[i]`.
    pub fn held(self) -> u16 {
        self.held
    }
}

/// Why a move cannot be made.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// It leaves the grid.
    #[error("it leaves the grid")]
    Edge,
    /// It meets a wall.
    #[error("it runs into a wall")]
    Wall,
    /// It meets this trap or enemy, and a person who makes it dies.
    #[error("it steps on a deadly {0}")]
    Hazard(Tile),
    /// It meets a gate whose key is not held.
    #[error("the {0} gate is shut")]
    Gate(Colour),
    /// It meets the door while a key is missing.
    #[error("the door is closed until every key is held")]
    ClosedDoor,
    /// The player has left by the door already.
    #[error("the level is already won")]
    AlreadyWon,
}

/// The three measures of a route.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Figures {
    /// Its moves.
    pub steps: u64,
    /// Its moves that end on a square sharing a side with a hazard.
    pub exposure: u64,
    /// The costs of the squares that its moves enter, added up.
    pub cost: u64,
}

/// What came of following a route.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// The player after the last legal move.
    pub player: Player,
    /// The figures of the legal moves.
    pub figures: Figures,
    /// The keys, in the order picked up.
    pub key_order: Vec<Pos>,
    /// The first move that could not be made, at which the replay ended.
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
}

impl Level {
    /// The player at the start, holding nothing.
    pub fn player(&self) -> Player {
        Player { pos: self.start, held: 0 }
    }

    /// A player at `pos` who holds the keys that lay at `held`, and any key underfoot.
    ///
    /// `None` if nobody can stand there with those keys, or if one of `held` is not a key's square.
    pub fn player_at(&self, pos: Pos, held: &[Pos]) -> Option<Player> {
        let held = held.iter().try_fold(0, |held, &key| Some(held | self.key_bit(key)?))?;
        self.enter(Player { pos, held }, pos).ok()
    }

    /// The player after one move.
    pub fn step(&self, player: Player, direction: Direction) -> Result<Player, Stop> {
        if self.is_won(player) {
            return Err(Stop::AlreadyWon);
        }
        self.enter(player, self.size().neighbour(player.pos, direction).ok_or(Stop::Edge)?)
    }

    /// Whether the player holds every key.
    pub fn is_door_open(&self, player: Player) -> bool {
        player.held.trailing_ones() as usize >= self.keys.len()
    }

    /// Whether the player stands in the open door.
    pub fn is_won(&self, player: Player) -> bool {
        player.pos == self.door && self.is_door_open(player)
    }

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
        let mut player = self.player();
        let mut figures = Figures::default();
        let mut key_order = Vec::new();
        let mut bad_move = None;
        for (index, &direction) in route.moves().iter().enumerate() {
            let next = match self.step(player, direction) {
                Ok(next) => next,
                Err(stop) => {
                    bad_move = Some(BadMove { index, stop });
                    break;
                }
            };
            figures.steps += 1;
            figures.exposure += u64::from(self.is_exposed(next.pos));
            figures.cost += u64::from(self.cost(next.pos).get());
            if next.held != player.held {
                key_order.push(next.pos);
            }
            player = next;
        }
        let won = bad_move.is_none() && self.is_won(player);
        Replay { player, figures, key_order, bad_move, won }
    }

    /// Whether `pos` shares a side with a hazard.
    pub(crate) fn is_exposed(&self, pos: Pos) -> bool {
        self.size().neighbours(pos).any(|next| self.tile(next).is_hazard())
    }

    /// The colours of the keys that `player` holds.
    pub fn colours_held(&self, player: Player) -> Colours {
        self.colours_of_keys(player.held.into())
    }

    /// The colours of some keys, of which bit `i` stands for `Level::keys()[i]`.
    pub(crate) fn colours_of_keys(&self, keys: u32) -> Colours {
        let keys = set_bits(keys).filter_map(|key| self.keys.get(key));
        keys.fold(Colours::NONE, |held, &key| held.with(Colours::of_key(self.tile(key))))
    }

    /// What stands in the way of `player`.
    pub(crate) fn barriers(&self, player: Player) -> Barriers {
        let has_gates = self.gate_colours() != Colours::NONE;
        let held = if has_gates { self.colours_held(player) } else { Colours::ALL };
        Barriers::new(self.closed_door(), held, !self.is_door_open(player))
    }

    fn enter(&self, player: Player, pos: Pos) -> Result<Player, Stop> {
        let tile = self.tile(pos);
        if tile == Tile::Floor {
            return Ok(Player { pos, ..player });
        }
        if !self.barriers(player).tiles().has(tile) {
            return Ok(Player { pos, held: player.held | self.key_bit(pos).unwrap_or(0) });
        }
        Err(match (tile.facts().kind, tile.gate_colour()) {
            (_, Some(colour)) => Stop::Gate(colour),
            (TileKind::Hazard, _) => Stop::Hazard(tile),
            (TileKind::Door, _) => Stop::ClosedDoor,
            _ => Stop::Wall,
        })
    }

    fn key_bit(&self, pos: Pos) -> Option<u16> {
        self.keys.iter().position(|&key| key == pos).map(|key| 1 << key)
    }
}

/// A list of moves, written as letters: `RRDL`.
///
/// ```
/// use keymaze_engine::grid::Direction;
/// use keymaze_engine::level::Route;
///
/// let route: Route = "r r, d".parse()?;
/// assert_eq!(route.moves(), [Direction::Right, Direction::Right, Direction::Down]);
/// assert_eq!(route.to_string(), "RRD");
/// # Ok::<(), keymaze_engine::ValueError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash, Default)]
pub struct Route(Buffer<Direction>);

impl Route {
    pub(crate) fn new(moves: Buffer<Direction>) -> Self {
        Self(moves)
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[Direction] {
        &self.0
    }

    /// The square that each move ends on, setting out from `start`. No rule is checked.
    pub fn squares(&self, start: Pos) -> impl Iterator<Item = Pos> + Clone {
        self.0.iter().scan(start, |pos, direction| {
            *pos = pos.moved(*direction);
            Some(*pos)
        })
    }
}

impl From<Vec<Direction>> for Route {
    fn from(moves: Vec<Direction>) -> Self {
        Self(moves.into())
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for direction in &self.0 {
            f.write_char(direction.letter())?;
        }
        Ok(())
    }
}

/// Letters may be in either case; white space and commas between them are ignored.
impl FromStr for Route {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let letters = text.chars().filter(|&c| !c.is_whitespace() && c != ',');
        let read = |(number, found): (usize, char)| {
            Direction::from_letter(found).ok_or_else(|| {
                ValueError::new(format!(
                    "move {number} is {found:?}; a route is made of U, D, L and R"
                ))
            })
        };
        (1..).zip(letters).map(read).collect::<Result<_, _>>().map(Self)
    }
}
