//! Declaring mechanics. Other people's mazes use the same letters and names for other things, so a
//! piece is a tile only where its level, an option or a legend says so.

use engine::grid::Direction;
use engine::level::text::{Field, normalized};
use engine::level::{Draft, Level, Mechanic, Mechanics, Tile};

use super::{Hint, Message, Square, say};

/// How a format writes the field `mechanics`.
#[derive(Clone, Copy)]
pub(crate) enum FieldForm {
    /// As a line above the grid.
    Line,
    /// As a key of the level's object.
    Json,
    /// In a way of its own, or where the format is not known.
    Any,
    /// It has no fields.
    None,
}

impl FieldForm {
    /// The ways to declare `mechanics`, to be pasted.
    pub fn offer(self, mechanics: Mechanics) -> Message {
        let field = match self {
            Self::Line => format!("put `mechanics: {mechanics}` above the grid, or "),
            Self::Json => format!("give the level `\"mechanics\": \"{mechanics}\"`, or "),
            Self::Any => format!("give the level the field `mechanics: {mechanics}`, or "),
            Self::None => String::new(),
        };
        say(field) + "pass " + Hint::Mechanics(mechanics)
    }
}

/// The mechanics that a field declares, which for any other field is none.
pub(crate) fn declared_by(name: &str, value: &str) -> Mechanics {
    match Field::named(name) {
        Some(Field::Mechanics) => value.parse().unwrap_or_default(),
        _ => Mechanics::NONE,
    }
}

/// Whether `level` has any of the fields `mechanics`, `keys-needed` and `chaser-speed`.
pub(crate) fn declares_any(level: &Level) -> bool {
    let Draft { mechanics, keys_needed, chaser_speed, .. } = *level.as_draft();
    (mechanics, keys_needed, chaser_speed) != Default::default()
}

/// The piece of a mechanic that `symbol` is the letter or the name of.
pub(crate) fn piece(symbol: &str) -> Option<Tile> {
    let by_letter = Tile::ALL.into_iter().find(|tile| symbol.chars().eq([tile.symbol()]));
    let tile = by_letter.or_else(|| Some(Square::named(symbol)?.tile));
    tile.filter(|&tile| Mechanic::of(tile).is_some())
}

/// Whether a property or a field of this `name` says where a piece points.
pub(crate) fn is_direction(name: &str) -> bool {
    matches!(&*normalized(name), "direction" | "dir" | "facing" | "heading")
}

/// The direction of a word such as `left` or `North`.
pub(crate) fn direction_named(word: &str) -> Option<Direction> {
    match &*normalized(word) {
        "up" | "north" => Some(Direction::Up),
        "down" | "south" => Some(Direction::Down),
        "left" | "west" => Some(Direction::Left),
        "right" | "east" => Some(Direction::Right),
        _ => None,
    }
}

/// The mechanics whose letters are in `text`.
pub(crate) fn lettered_in(text: &str) -> Mechanics {
    text.matches(|_| true).filter_map(piece).filter_map(Mechanic::of).collect()
}
