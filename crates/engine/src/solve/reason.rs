//! Why a level has no route.

use std::fmt;

use super::states::{StateLimit, StepCount};
use crate::grid::{Flood, Padded, Weights};
use crate::level::{Barriers, Colours, Level, Mechanic, Tile};

/// Why no route was found. It points to what to change.
///
/// The obstacles are put back one kind at a time, in this order, and the reason is the first with
/// which the level cannot be won.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The walls alone cut off a key or the door.
    Walls,
    /// Traps and enemies do.
    Hazards,
    /// The closed door does.
    Door,
    /// Gates do.
    Gates,
    /// There are too few small keys for the locks.
    Locks,
    /// Arrows point the wrong way.
    Arrows,
    /// No slide stops where it would have to.
    Ice,
    /// A patrol cannot be passed.
    Patrols,
    /// A chaser cannot be escaped.
    Chasers,
    /// The search gave up at its [limit](StateLimit). This alone is no proof that the level is
    /// unsolvable.
    Limit,
}

impl Reason {
    /// The name of each, in order.
    pub const NAMES: [&str; 10] = [
        "walls", "hazards", "door", "gates", "locks", "arrows", "ice", "patrols", "chasers",
        "limit",
    ];

    /// How many of the [names](Self::NAMES), from the first, a plain level can have.
    pub const PLAIN: usize = Self::Gates as usize + 1;

    const OF_MECHANICS: [(Self, Mechanic); 5] = [
        (Self::Locks, Mechanic::Locks),
        (Self::Arrows, Mechanic::Arrows),
        (Self::Ice, Mechanic::Ice),
        (Self::Patrols, Mechanic::Patrols),
        (Self::Chasers, Mechanic::Chasers),
    ];

    /// In lower case, such as `walls`.
    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// `Some(false)`, unless the search gave up.
    pub fn solvable(self) -> Option<bool> {
        (self != Self::Limit).then_some(false)
    }

    /// `unsolvable`, or `undecided` if the search gave up.
    pub fn verdict(self) -> &'static str {
        if self == Self::Limit { "undecided" } else { "unsolvable" }
    }

    /// The mechanic that is to blame, if one is.
    pub fn mechanic(self) -> Option<Mechanic> {
        Self::OF_MECHANICS.into_iter().find_map(|(reason, it)| (reason == self).then_some(it))
    }
}

impl From<StateLimit> for Reason {
    fn from(_: StateLimit) -> Self {
        Self::Limit
    }
}

/// The reason in words.
impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Walls => "walls cut off a key or the door",
            Self::Hazards => "traps or enemies block every way to a key or the door",
            Self::Door => "a key lies behind the closed door",
            Self::Gates => "a gate that cannot be opened is in the way",
            Self::Locks => "there are too few small keys in reach for the locks in the way",
            Self::Arrows => "arrows point the wrong way, so there is no way there or no way back",
            Self::Ice => "a slide cannot stop where the player would have to turn",
            Self::Patrols => "a patrol cannot be passed",
            Self::Chasers => "a chaser catches the player on every route",
            Self::Limit => return StateLimit.fmt(f),
        })
    }
}

impl std::error::Error for Reason {}

/// The reason for a level that is not plain, and is proven unsolvable.
pub(crate) fn with_mechanics(level: &Level) -> Reason {
    if let Some(reason) = plain_reason(level) {
        return reason;
    }
    let used = Reason::OF_MECHANICS.into_iter().filter(|&(_, it)| level.mechanics().has(it));
    let used = Vec::from_iter(used);
    let fails_without = |later: &[(Reason, Mechanic)]| {
        let squares = Vec::from_iter(later.iter().flat_map(|&(_, it)| level.squares_of(it)));
        let without = level.with_tiles(&squares, Tile::Floor)?;
        Some(StepCount::of(&without, StateLimit::STATES).ok()?.steps.is_none())
    };
    let to_blame = (1..used.len()).find(|&kept| fails_without(&used[kept..]) == Some(true));
    used[..to_blame.unwrap_or(used.len())].last().map_or(Reason::Gates, |&(reason, _)| reason)
}

/// Why `level` would be unsolvable even with floor for every piece of a mechanic, if it would be.
pub(super) fn plain_reason(level: &Level) -> Option<Reason> {
    let fails = |reason: &Reason| {
        !wins_without_mechanics(level, |barriers| Barriers {
            hazards: *reason >= Reason::Hazards,
            door: barriers.door && *reason >= Reason::Door,
            gates: if *reason >= Reason::Gates { barriers.gates } else { Colours::NONE },
        })
    };
    [Reason::Walls, Reason::Hazards, Reason::Door, Reason::Gates].into_iter().find(fails)
}

/// Without mechanics, taking every key in reach is never a mistake, so a few floods decide.
fn wins_without_mechanics(level: &Level, relaxed: impl Fn(Barriers) -> Barriers) -> bool {
    let grid = Padded(level.size());
    let mut flood = Flood::new(grid);
    let mut barriers = relaxed(level.barriers(level.player()));
    loop {
        let blocked = barriers.tiles();
        let open = grid.pad(level.tiles(), |tile| !blocked.has(tile));
        flood.run(&open, &Weights::Uniform, grid.index(level.start()), None);
        let is_reached = |&pos: &_| flood.sum(grid.index(pos)).is_some();
        let keys = Vec::from_iter(level.as_draft().squares(Tile::is_key).filter(is_reached));
        let Some(player) = level.player_at(level.start(), &keys) else { return false };
        let after = relaxed(level.barriers(player));
        if after == barriers {
            return level.is_door_open(player) && level.doors().iter().any(is_reached);
        }
        barriers = after;
    }
}
