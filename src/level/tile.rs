//! What stands on a square, and what entering it costs.

use std::fmt;
use std::num::NonZeroU16;

/// The colour that ties a key to its gates.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Colour {
    Red,
    Green,
    Blue,
    Yellow,
    Purple,
}

impl Colour {
    /// The five colours.
    pub const ALL: [Self; 5] = [Self::Red, Self::Green, Self::Blue, Self::Yellow, Self::Purple];

    /// `red`, `green`, `blue`, `yellow` or `purple`.
    pub const fn name(self) -> &'static str {
        ["red", "green", "blue", "yellow", "purple"][self as usize]
    }

    /// The key of this colour.
    pub const fn key(self) -> Tile {
        Tile::ALL[Tile::RedKey as usize + self as usize]
    }

    /// A gate of this colour.
    pub const fn gate(self) -> Tile {
        Tile::ALL[Tile::RedGate as usize + self as usize]
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// What stands on a square.
///
/// The numbers are the tile codes of exported arrays, and go into a level's id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default, bytemuck::NoUninit)]
#[repr(u8)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Tile {
    #[default]
    Floor = 0,
    Wall = 1,
    Trap = 2,
    Enemy = 3,
    Start = 4,
    Door = 5,
    /// A key without a colour.
    Key = 6,
    RedKey = 7,
    GreenKey = 8,
    BlueKey = 9,
    YellowKey = 10,
    PurpleKey = 11,
    RedGate = 12,
    GreenGate = 13,
    BlueGate = 14,
    YellowGate = 15,
    PurpleGate = 16,
}

impl Tile {
    /// Every tile, by code.
    pub(crate) const ALL: [Self; 17] = {
        use Tile::*;
        [
            Floor, Wall, Trap, Enemy, Start, Door, Key, RedKey, GreenKey, BlueKey, YellowKey,
            PurpleKey, RedGate, GreenGate, BlueGate, YellowGate, PurpleGate,
        ]
    };

    /// The tile's character in level text.
    pub const fn symbol(self) -> char {
        b".#^ESDKrgbypRGBYP"[self as usize] as char
    }

    /// Whether this is a trap or an enemy.
    pub const fn is_hazard(self) -> bool {
        matches!(self, Self::Trap | Self::Enemy)
    }

    /// Whether this is a key, with a colour or without.
    pub const fn is_key(self) -> bool {
        Self::Key as u8 <= self as u8 && self as u8 <= Self::PurpleKey as u8
    }

    /// Whether no route ever enters this: a wall or a hazard.
    pub const fn is_obstacle(self) -> bool {
        matches!(self, Self::Wall | Self::Trap | Self::Enemy)
    }

    /// The colour of a coloured key.
    pub fn key_colour(self) -> Option<Colour> {
        Colour::ALL.get((self as usize).wrapping_sub(Self::RedKey as usize)).copied()
    }

    /// The colour of a gate.
    pub fn gate_colour(self) -> Option<Colour> {
        Colour::ALL.get((self as usize).wrapping_sub(Self::RedGate as usize)).copied()
    }
}

/// The tile in words: `wall`, `red key`, `blue gate`.
impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const PLAIN: [&str; 7] = ["floor", "wall", "trap", "enemy", "start", "door", "key"];
        match (self.key_colour(), self.gate_colour()) {
            (Some(colour), _) => write!(f, "{colour} key"),
            (_, Some(colour)) => write!(f, "{colour} gate"),
            _ => f.write_str(PLAIN[*self as usize]),
        }
    }
}

/// What a move pays to enter a square: 1 to 65,535.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cost(NonZeroU16);

impl Cost {
    /// The cost of ordinary floor.
    pub const ONE: Self = Self(NonZeroU16::MIN);

    /// A cost, unless `cost` is 0.
    pub fn new(cost: u16) -> Option<Self> {
        NonZeroU16::new(cost).map(Self)
    }

    /// The cost as a number.
    pub const fn get(self) -> u16 {
        self.0.get()
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
