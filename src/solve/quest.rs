//! What is left to do on a level, and under which rules.

use arrayvec::ArrayVec;

use crate::grid::{Pos, set_bits};
use crate::level::{ClosedDoor, Colours, Level, Player, Tile};

/// A set of a quest's keys: bit `i` stands for `Quest::keys()[i]`.
pub(super) type KeySet = u32;

/// The solver's question. Hints start it elsewhere, and reasons ask it under laxer rules.
#[derive(Debug, Clone)]
pub(crate) struct Quest<'a> {
    pub level: &'a Level,
    /// The keys still to fetch, then the player's square, then the door.
    stops: ArrayVec<Pos, { Level::MAX_KEYS + 2 }>,
    /// The colours whose gates are open from the outset.
    pub(super) held: Colours,
    pub(super) door_blocks: bool,
    pub(super) hazards_block: bool,
}

impl<'a> Quest<'a> {
    #[inline]
    pub fn new(level: &'a Level) -> Self {
        let mut stops = ArrayVec::new();
        level.keys().iter().for_each(|&key| stops.push(key));
        stops.push(level.start());
        stops.push(level.door());
        let door_blocks = level.closed_door() == ClosedDoor::Blocks;
        Self { level, stops, held: Colours::NONE, door_blocks, hazards_block: true }
    }

    pub fn resumed(level: &'a Level, player: Player) -> Self {
        let keys = level.keys().iter().enumerate().filter(|&(key, _)| !player.holds(key));
        let stops = keys.map(|(_, &pos)| pos).chain([player.pos(), level.door()]).collect();
        Self { stops, held: level.colours_held(player), ..Self::new(level) }
    }

    pub fn with_hazards_as_floor(self) -> Self {
        Self { hazards_block: false, ..self }
    }

    pub fn with_door_passable(self) -> Self {
        Self { door_blocks: false, ..self }
    }

    pub fn with_gates_open(self) -> Self {
        Self { held: Colours::ALL, ..self }
    }

    /// The keys, the player's square and the door.
    #[inline]
    pub(super) fn stops(&self) -> &[Pos] {
        &self.stops
    }

    #[inline]
    pub(super) fn keys(&self) -> &[Pos] {
        &self.stops[..self.stops.len() - 2]
    }

    #[inline]
    pub(super) fn all_keys(&self) -> KeySet {
        (1 << self.keys().len()) - 1
    }

    #[inline]
    pub(super) fn from(&self) -> Pos {
        self.stops[self.keys().len()]
    }

    /// Where the leg into `goal` ends: at that key, or after the last key at the door.
    #[inline]
    pub(super) fn goal(&self, goal: usize) -> Pos {
        self.keys().get(goal).copied().unwrap_or(self.level.door())
    }

    /// The colours of the gates that are shut at the outset.
    #[inline]
    pub(super) fn shut(&self) -> Colours {
        self.level.gate_colours().without(self.held)
    }

    /// The colours of the gates that are still shut once `keys` are held.
    pub(super) fn shut_after(&self, keys: KeySet) -> Colours {
        let colour = |key: usize| Colours::of_key(self.level.tile(self.stops[key]));
        set_bits(keys).map(colour).fold(self.shut(), Colours::without)
    }

    /// Whether a leg may pass over `tile` while the `shut` gates are shut.
    pub(super) fn passes(&self, tile: Tile, shut: Colours) -> bool {
        match tile {
            Tile::Wall => false,
            Tile::Trap | Tile::Enemy => !self.hazards_block,
            Tile::Door => !self.door_blocks,
            _ => !tile.gate_colour().is_some_and(|colour| shut.contains(colour)),
        }
    }
}
