//! Why a level cannot be won.

use std::fmt;

/// Why a level is unsolvable: the first of these that holds. It names the knob to turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// It stays so with hazards made floor, the closed door passable and all gates open.
    Walls,
    /// It stays so with the closed door passable and all gates open.
    Hazards,
    /// It stays so with all gates open.
    Door,
    /// Only gates are in the way.
    Gates,
}

impl Reason {
    pub const NAMES: [&str; 4] = ["walls", "hazards", "door", "gates"];

    /// `walls`, `hazards`, `door` or `gates`.
    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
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
        })
    }
}

impl std::error::Error for Reason {}
