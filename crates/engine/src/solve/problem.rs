//! What is left to do on a plain level, and under which rules.

use arrayvec::ArrayVec;

use crate::grid::{Pos, set_bits};
use crate::level::{Barriers, Colours, Level, PlainLevel, Player, TileSet};

/// A set of a problem's keys: bit `i` stands for `Problem::keys()[i]`.
pub(crate) type KeySet = u32;

/// The solver's question. Hints start it elsewhere, and reasons ask it under laxer rules.
#[derive(Debug, Clone)]
pub struct Problem<'a> {
    pub(crate) level: &'a Level,
    /// The keys still to fetch, then the player's square, then the door.
    stops: ArrayVec<Pos, { Level::MAX_KEYS + 2 }>,
    /// What stops a leg at the outset. A leg may end in the door, but never cross one that blocks.
    pub(super) barriers: Barriers,
}

impl<'a> Problem<'a> {
    /// Winning `level` from its start.
    #[inline]
    pub fn new(level: PlainLevel<'a>) -> Self {
        let level = level.get();
        let mut stops = ArrayVec::new();
        for &key in level.keys() {
            stops.push(key);
        }
        stops.push(level.start());
        stops.push(level.door());
        Self { level, stops, barriers: Barriers::new(level.closed_door(), Colours::NONE, true) }
    }

    /// The same, if `level` is plain.
    #[inline]
    pub fn of(level: &'a Level) -> Option<Self> {
        PlainLevel::of(level).map(Self::new)
    }

    pub(crate) fn resumed(level: PlainLevel<'a>, player: Player) -> Self {
        let keys = level.keys().iter().enumerate().filter(|&(key, _)| !player.holds(key));
        let stops = keys.map(|(_, &pos)| pos).chain([player.pos(), level.door()]).collect();
        let mut problem = Self { stops, ..Self::new(level) };
        problem.barriers.gates = level.barriers(player).gates;
        problem
    }

    pub(crate) fn with_hazards_as_floor(mut self) -> Self {
        self.barriers.hazards = false;
        self
    }

    pub(crate) fn with_door_passable(mut self) -> Self {
        self.barriers.door = false;
        self
    }

    pub(crate) fn with_gates_open(mut self) -> Self {
        self.barriers.gates = Colours::NONE;
        self
    }

    /// The gates as they stand once every key is held.
    pub(crate) fn with_gates_unlocked(mut self) -> Self {
        self.barriers.gates = self.shut_after(self.all_keys());
        self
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
        self.level.gate_colours().intersection(self.barriers.gates)
    }

    /// The colours of the gates that are still shut once `keys` are held.
    pub(super) fn shut_after(&self, keys: KeySet) -> Colours {
        let colour = |key: usize| Colours::of_key(self.level.tile(self.stops[key]));
        set_bits(keys).map(colour).fold(self.shut(), Colours::without)
    }

    /// What a leg may not cross while the `shut` gates are shut.
    #[inline]
    pub(super) fn blocked(&self, shut: Colours) -> TileSet {
        Barriers { gates: shut, ..self.barriers }.tiles()
    }
}
