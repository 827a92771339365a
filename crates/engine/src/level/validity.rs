//! What keeps a draft from being a level.

use std::fmt;

use super::draft::Draft;
use super::mechanics::{Chasers, Locks, Patrols};
use super::ruleset::{KeysNeeded, Mechanic};
use super::tile::{Tile, TileKind, TileSet};
use crate::grid::Pos;
use crate::words::{counted, grouped, short_list};

/// The most keys that a level can tell apart.
pub(super) const MAX_KEYS: usize = 16;

/// A state has room for so many of each kind of piece.
const LIMITS: [(TileKind, usize); 4] = [
    (TileKind::SmallKey, Locks::MOST),
    (TileKind::Lock, Locks::MOST),
    (TileKind::Patrol, Patrols::MOST),
    (TileKind::Chaser, Chasers::MOST),
];

impl Draft {
    /// Whether a level with these rules may hold only one `tile`.
    pub fn is_unique(&self, tile: Tile) -> bool {
        match tile.kind() {
            TileKind::Door => !self.mechanics.has(Mechanic::Exits),
            TileKind::Key if self.keys_needed != KeysNeeded::All => false,
            _ => TileSet::UNIQUE.has(tile),
        }
    }

    pub(super) fn check(&self) -> Result<(), InvalidLevel> {
        let mut counts = [0; Tile::ALL.len()];
        for &tile in self.tiles() {
            counts[tile as usize] += 1;
        }
        let mut violations = Vec::new();
        for (tile, count) in Tile::ALL.into_iter().zip(counts) {
            if count == 0 && matches!(tile, Tile::Start | Tile::Door) {
                violations.push(Violation::Missing(tile));
            } else if count > 1 && self.is_unique(tile) {
                let places = self.squares(|other| other == tile).collect();
                violations.push(Violation::Repeated(tile, places));
            }
        }
        let count = |kind| -> usize {
            let tiles = Tile::ALL.into_iter().filter(|tile| tile.kind() == kind);
            tiles.map(|tile| counts[tile as usize]).sum()
        };
        let first_past = |kind, most| {
            (count(kind) > most).then(|| self.squares(|tile| tile.kind() == kind).nth(most))?
        };
        let keys = count(TileKind::Key);
        if self.keys_needed != KeysNeeded::Any(0)
            && let Some(first_extra) = first_past(TileKind::Key, MAX_KEYS)
        {
            violations.push(Violation::TooManyKeys(keys, first_extra));
        }
        if let KeysNeeded::Any(needed) = self.keys_needed
            && usize::from(needed) > keys
        {
            violations.push(Violation::TooFewKeys { keys, needed });
        }
        for (kind, most) in LIMITS {
            if let Some(first_extra) = first_past(kind, most) {
                violations.push(Violation::TooMany { kind, most, first_extra });
            }
        }
        if violations.is_empty() { Ok(()) } else { Err(InvalidLevel(violations)) }
    }
}

/// One rule that a draft breaks.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Violation {
    /// There is no start, or no door.
    #[error("the level has no {0}; draw one with `{symbol}`", symbol = .0.symbol())]
    Missing(Tile),
    /// The start, the door or a coloured key stands on all of these squares.
    #[error("the level has more than one {0}, at {places}; keep one{or}", places = short_list(.1, 4), or = or_allow(*.0))]
    Repeated(Tile, Vec<Pos>),
    /// There are this many keys, and the first past the limit is here.
    #[error("the level has {0} keys and the limit is 16; remove some")]
    TooManyKeys(usize, Pos),
    /// The door needs more keys than there are.
    #[error("`keys-needed` is {needed} and the level has {}; lower it, or add keys", counted(*.keys, "key"))]
    TooFewKeys {
        /// The keys that the level has.
        keys: usize,
        /// Those that its door needs.
        needed: u8,
    },
    /// There are too many pieces of a mechanic.
    #[error("the level has more than {} {}s, which is the limit; remove some", grouped(*.most as u64), .kind.name())]
    TooMany {
        /// What they are.
        kind: TileKind,
        /// The limit.
        most: usize,
        /// The first that is past it.
        first_extra: Pos,
    },
}

/// How to allow more than one `tile`.
fn or_allow(tile: Tile) -> &'static str {
    match tile.kind() {
        TileKind::Door => ", or give the level the field `mechanics: exits`",
        TileKind::Key => ", or say how many keys open the door, as in `keys-needed: 2`",
        _ => "",
    }
}

impl Violation {
    /// The square to look at, if there is one.
    pub fn place(&self) -> Option<Pos> {
        match self {
            Self::Missing(_) | Self::TooFewKeys { .. } => None,
            Self::Repeated(_, places) => places.get(1).copied(),
            Self::TooManyKeys(_, pos) | Self::TooMany { first_extra: pos, .. } => Some(*pos),
        }
    }
}

/// Everything that keeps a [`Draft`] from being a [`Level`](super::Level).
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct InvalidLevel(Vec<Violation>);

impl InvalidLevel {
    /// The broken rules: at least one.
    pub fn violations(&self) -> &[Violation] {
        &self.0
    }
}

impl fmt::Display for InvalidLevel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sentences: Vec<_> = self.0.iter().map(Violation::to_string).collect();
        f.write_str(&sentences.join("; also, "))
    }
}
