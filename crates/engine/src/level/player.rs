//! The state of a game, and what can be seen in it.

use super::barriers::{Barriers, Colours};
use super::mechanics::{ChaserSquares, Phase, Pieces, Pocket};
use super::model::Level;
use super::tile::{Tile, TileKind};
use crate::grid::{Pos, set_bits};

/// The state of a game: where the player stands, what they have taken and opened, and where the
/// movers are. It means something only with its [`Level`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Player {
    pub(crate) pos: Pos,
    /// Bit `i` stands for `Level::keys()[i]`.
    pub(crate) held: u16,
    pub(crate) pocket: Pocket,
    pub(crate) phase: Phase,
    pub(crate) chasers: ChaserSquares,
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

    /// The small keys that the player has taken and not yet spent.
    pub fn small_keys(self) -> u32 {
        self.pocket.unspent()
    }
}

impl Level {
    /// The player at the start, holding nothing.
    pub fn player(&self) -> Player {
        let chasers = self.pieces().map(|pieces| pieces.chasers.first_squares);
        Player { pos: self.start, chasers: chasers.unwrap_or_default(), ..Player::default() }
    }

    /// A player at `pos` who holds the keys that lay at `held`, and any key underfoot. The locks are
    /// shut, and the movers are on their first squares.
    ///
    /// `None` if nobody can stand there with those keys, or if one of `held` is not a key's square.
    pub fn player_at(&self, pos: Pos, held: &[Pos]) -> Option<Player> {
        // A plain key has no bit where the door needs none.
        let bit = |key| self.tile(key).is_key().then(|| self.key_bit(key).unwrap_or(0));
        let held = held.iter().try_fold(0, |held, &key| Some(held | bit(key)?))?;
        let mut player = Player { pos, held, ..self.player() };
        let tile = self.tile(pos);
        if self.barriers(player).tiles().has(tile) || tile.is_mover() || tile == Tile::Lock {
            return None;
        }
        self.pick_up(&mut player);
        Some(player)
    }

    /// How many more keys the door needs.
    #[inline]
    pub fn keys_missing(&self, player: Player) -> usize {
        self.keys_needed().saturating_sub(player.held.count_ones() as usize)
    }

    /// Whether the player holds as many keys as the door needs.
    #[inline]
    pub fn is_door_open(&self, player: Player) -> bool {
        self.keys_missing(player) == 0
    }

    /// Whether the player stands in an open door.
    #[inline]
    pub fn is_won(&self, player: Player) -> bool {
        let is_in_a_door = if self.is_plain() {
            player.pos == self.door
        } else {
            self.tile(player.pos) == Tile::Door
        };
        is_in_a_door && self.is_door_open(player)
    }

    /// The colours of the keys that `player` holds.
    pub fn colours_held(&self, player: Player) -> Colours {
        self.colours_of_keys(player.held.into())
    }

    /// Whether the piece drawn at `pos` is no longer there: a key or a small key that is taken, a gate
    /// or a lock that is open, or a [mover](Self::movers). On ice, such a square still ends no slide.
    pub fn is_vacated(&self, player: Player, pos: Pos) -> bool {
        let tile = self.tile(pos);
        match tile.kind() {
            TileKind::Key => self.key_bit(pos).is_some_and(|key| player.held & key != 0),
            TileKind::Gate => !self.barriers(player).tiles().has(tile),
            TileKind::SmallKey | TileKind::Lock => {
                self.pieces().is_some_and(|pieces| pieces.locks.is_gone(player.pocket, pos))
            }
            _ => tile.is_mover(),
        }
    }

    /// The square and the tile of each patrol, which shows where it faces, and then of each chaser.
    pub fn movers(&self, player: Player) -> impl Iterator<Item = (Pos, Tile)> {
        self.pieces().into_iter().flat_map(move |pieces| {
            let chasers = player.chasers.into_iter().take(pieces.chasers.count);
            pieces.patrols.all(player.phase).chain(chasers.map(|pos| (pos, Tile::Chaser)))
        })
    }

    /// Whether the player shares a side with a hazard or a mover.
    #[inline]
    pub fn is_exposed(&self, player: Player) -> bool {
        self.is_beside_hazard(player.pos) || self.mover_at_distance(&player, 1).is_some()
    }

    #[inline]
    pub(crate) fn is_beside_hazard(&self, pos: Pos) -> bool {
        self.size().neighbours(pos).any(|next| self.tile(next).is_hazard())
    }

    /// A mover that is exactly `distance` squares from the player.
    #[inline(always)]
    pub(super) fn mover_at_distance(&self, player: &Player, distance: u32) -> Option<Tile> {
        let Pieces { patrols, chasers, .. } = self.pieces().filter(|_| self.has_movers())?;
        if chasers.is_at_distance(&player.chasers, player.pos, distance) {
            return Some(Tile::Chaser);
        }
        patrols.at_distance(player.phase, player.pos, distance)
    }

    /// Takes the key or the small key underfoot, if there is one.
    pub(super) fn pick_up(&self, player: &mut Player) {
        match (self.tile(player.pos).kind(), self.pieces()) {
            (TileKind::Key, _) => player.held |= self.key_bit(player.pos).unwrap_or(0),
            (TileKind::SmallKey, Some(pieces)) => pieces.locks.take(&mut player.pocket, player.pos),
            _ => {}
        }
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

    #[inline]
    pub(crate) fn pieces(&self) -> Option<&Pieces> {
        self.pieces.as_deref()
    }

    /// A key that is not listed counts as the one of its colour that is.
    fn key_bit(&self, pos: Pos) -> Option<u16> {
        let listed = self.keys.iter().position(|&key| key == pos);
        let alike = || self.keys.iter().position(|&key| self.tile(key) == self.tile(pos));
        listed.or_else(alike).map(|key| 1 << key)
    }
}
