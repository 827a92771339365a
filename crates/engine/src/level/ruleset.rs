//! The rules that a level may add to the plain game: its mechanics, and their settings.

use std::fmt;
use std::str::FromStr;

use super::tile::{Tile, TileKind};
use crate::named_choice;
use crate::words::{ValueError, quoted};

/// A rule beyond those of the plain game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Mechanic {
    /// The player slides until something stops them.
    Ice,
    /// One-way squares.
    Arrows,
    /// Any small key opens any lock, and is used up.
    Locks,
    /// Enemies that walk to and fro.
    Patrols,
    /// Enemies that make for the player.
    Chasers,
    /// Several doors, of which any wins.
    Exits,
}

impl Mechanic {
    /// Every mechanic.
    pub const ALL: [Self; 6] =
        [Self::Ice, Self::Arrows, Self::Locks, Self::Patrols, Self::Chasers, Self::Exits];

    /// Its name in the field `mechanics`.
    pub const fn name(self) -> &'static str {
        ["ice", "arrows", "locks", "patrols", "chasers", "exits"][self as usize]
    }

    /// What it does, told to a player.
    pub const fn rule(self) -> &'static str {
        match self {
            Self::Ice => {
                "On ice you slide until you reach floor or something blocks you. You pick up keys \
                 on the way, but do not stop for them."
            }
            Self::Arrows => {
                "An arrow is one-way: you cannot enter it head-on, and can leave it only the way \
                 it points."
            }
            Self::Locks => {
                "Any small key opens any lock, and is used up. Small keys do not count towards \
                 the door."
            }
            Self::Patrols => {
                "A patrol takes a step after each of your moves, the way it faces, and turns round \
                 where it is blocked. Meeting one kills you. You may wait a turn."
            }
            Self::Chasers => {
                "A chaser comes for you after each of your moves: sideways if that brings it \
                 nearer, or else up or down, but never round a wall. Meeting one kills you. You \
                 may wait a turn."
            }
            Self::Exits => "There are several doors, and any open one wins.",
        }
    }

    fn aliases(self) -> &'static [&'static str] {
        match self {
            Self::Ice => &[],
            Self::Arrows => &["arrow"],
            Self::Locks => &["lock"],
            Self::Patrols => &["patrol"],
            Self::Chasers => &["chaser"],
            Self::Exits => &["exit"],
        }
    }

    /// The mechanic that `tile` belongs to, unless it is a tile of the plain game.
    pub const fn of(tile: Tile) -> Option<Self> {
        match tile.kind() {
            TileKind::Ice => Some(Self::Ice),
            TileKind::Arrow => Some(Self::Arrows),
            TileKind::SmallKey | TileKind::Lock => Some(Self::Locks),
            TileKind::Patrol => Some(Self::Patrols),
            TileKind::Chaser => Some(Self::Chasers),
            _ => None,
        }
    }
}

named_choice!(Mechanic, "a mechanic", aliases);

/// A set of mechanics, written `ice, locks` or `all`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Mechanics(pub(super) u8);

impl Mechanics {
    /// Those of the plain game.
    pub const NONE: Self = Self(0);
    /// Every one.
    pub const ALL: Self = Self((1 << Mechanic::ALL.len()) - 1);

    /// Whether `mechanic` is in the set.
    pub const fn has(self, mechanic: Mechanic) -> bool {
        self.0 >> mechanic as u8 & 1 == 1
    }

    /// Whether none is.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// These and `mechanic`.
    pub const fn with(self, mechanic: Mechanic) -> Self {
        Self(self.0 | 1 << mechanic as u8)
    }

    /// Those that are in either set.
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Those that are not in `other`.
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Its mechanics, in the order of [`Mechanic::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Mechanic> + Clone {
        Mechanic::ALL.into_iter().filter(move |&mechanic| self.has(mechanic))
    }
}

impl FromIterator<Mechanic> for Mechanics {
    fn from_iter<I: IntoIterator<Item = Mechanic>>(mechanics: I) -> Self {
        mechanics.into_iter().fold(Self::NONE, Self::with)
    }
}

impl fmt::Display for Mechanics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&Vec::from_iter(self.iter().map(Mechanic::name)).join(", "))
    }
}

impl FromStr for Mechanics {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        if text.trim().eq_ignore_ascii_case("all") {
            return Ok(Self::ALL);
        }
        let words = text.split([',', ';', '+', ' ', '\t']);
        let names = words.filter(|&word| !word.is_empty() && word != "and");
        match names.map(str::parse).collect::<Result<Self, _>>()? {
            Self::NONE => Err(ValueError::new("name a mechanic or more, such as `ice, locks`")),
            named => Ok(named),
        }
    }
}

/// How many keys open the door.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum KeysNeeded {
    /// Every key of the level.
    #[default]
    All,
    /// Any so many, plain or coloured. A colour may then have several keys. With 0, only the
    /// colours held matter, and a level may have any number of keys.
    Any(u8),
}

impl fmt::Display for KeysNeeded {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::All => f.pad("all"),
            Self::Any(keys) => keys.fmt(f),
        }
    }
}

impl FromStr for KeysNeeded {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        if text.trim().eq_ignore_ascii_case("all") {
            return Ok(Self::All);
        }
        text.trim().parse().map(Self::Any).map_err(|_| {
            let text = quoted(text);
            ValueError::new(format!("{text} is not a number of keys; write 0 to 16, or `all`"))
        })
    }
}

/// The steps that a chaser takes in a turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum ChaserSpeed {
    /// As fast as the player.
    One = 1,
    /// Twice as fast.
    #[default]
    Two = 2,
}

impl ChaserSpeed {
    /// `1` or `2`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::One => "1",
            Self::Two => "2",
        }
    }
}

named_choice!(ChaserSpeed, among [Self::One, Self::Two], else |text| {
    format!("{} is not a chaser's speed; write 1 or 2", quoted(text))
});
