//! What an update does to a pack's levels.

use std::fmt;

use serde::Serialize;

use crate::words::number;

/// One thing that an update does to a pack's levels, or finds done by hand. A slot that a level
/// leaves is named as the pack was, and one that it goes to as the pack is afterwards.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are slots and values, and say so")]
pub enum Change {
    /// A level was edited by hand.
    Edited { slot: u64 },
    /// It is accepted, though it has left its target.
    OffTarget { slot: u64, value: f64, target: f64 },
    /// It cannot stay in the pack, for a `fault` such as `is unsolvable: ...`.
    Spoilt { slot: u64, fault: String },
    /// A level moves, and the others close up.
    Moved { from: u64, to: u64 },
    /// A slot gets another level.
    Replaced { slot: u64 },
    /// A slot goes, and its level is kept among the avoided ones.
    Removed { slot: u64 },
    /// A level of the designer's own joins.
    Inserted { slot: u64 },
    /// Slots are added at the end.
    Extended { first: u64, last: u64 },
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Edited { slot } => write!(f, "slot {slot} was edited by hand"),
            Self::OffTarget { slot, value, target } => {
                write!(
                    f,
                    "slot {slot} is now at {}, off its target of {}",
                    number(*value),
                    number(*target)
                )
            }
            Self::Spoilt { slot, fault } => write!(f, "the level in slot {slot} {fault}"),
            Self::Moved { from, to } => write!(f, "slot {from} moves to slot {to}"),
            Self::Replaced { slot } => write!(f, "slot {slot} gets another level"),
            Self::Removed { slot } => write!(f, "slot {slot} is removed"),
            Self::Inserted { slot } => write!(f, "a level is inserted as slot {slot}"),
            Self::Extended { first, last } if first == last => write!(f, "slot {first} is added"),
            Self::Extended { first, last } => write!(f, "slots {first} to {last} are added"),
        }
    }
}
