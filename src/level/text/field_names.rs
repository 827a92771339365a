//! The names of the fields that keymaze knows, and near misses of them.

use strsim::damerau_levenshtein;

use super::quote::quoted;
use crate::grid::Pos;
use crate::level::ClosedDoor;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Known {
    Name,
    Index,
    Algorithm,
    ClosedDoor,
    Costs,
    Steps,
    Difficulty,
    Route,
}

impl Known {
    pub fn named(name: &str) -> Option<Self> {
        Self::written_as(name.as_bytes()).or_else(|| Self::written_as(squashed(name).as_bytes()))
    }

    pub fn written_as(name: &[u8]) -> Option<Self> {
        match name {
            b"name" => Some(Self::Name),
            b"index" => Some(Self::Index),
            b"algorithm" => Some(Self::Algorithm),
            b"closed-door" | b"closeddoor" => Some(Self::ClosedDoor),
            b"costs" => Some(Self::Costs),
            b"steps" => Some(Self::Steps),
            b"difficulty" => Some(Self::Difficulty),
            b"route" => Some(Self::Route),
            _ => None,
        }
    }

    /// Whether keymaze could have written `value` here. If not, as with `difficulty: hard`, the field
    /// is its author's own.
    pub fn could_have_written(self, value: &[u8]) -> bool {
        match self {
            Self::Steps => !value.is_empty() && value.iter().all(u8::is_ascii_digit),
            Self::Difficulty => matches!(
                value,
                [b'0'..=b'9', b'.', b'0'..=b'9']
                    | [b'1'..=b'9', b'0'..=b'9', b'.', b'0'..=b'9']
                    | b"100.0"
            ),
            Self::Route => value.iter().fold(true, |all, way| all & b"UDLR".contains(way)),
            _ => true,
        }
    }

    /// The field that a line with this `name` and `value` sets, unless it is the author's own.
    pub fn of_line(name: &str, value: &str) -> Option<Self> {
        Self::named(name).filter(|known| known.could_have_written(value.trim().as_bytes()))
    }
}

/// `name` as level text can hold it: in words that begin with a letter or `_`.
pub(super) fn plain(name: &str) -> String {
    if split(&format!("{name}:")).is_some_and(|(read, _)| read == name) {
        return name.to_owned();
    }
    let name = name.trim_start_matches(|c: char| !c.is_alphanumeric());
    let name = name.replace(|c: char| !c.is_alphanumeric() && c != '-', "_");
    let mark = if name.starts_with(char::is_alphabetic) { "" } else { "_" };
    if is_known_field(&name) { format!("own {mark}{name}") } else { format!("{mark}{name}") }
}

/// A name without its case and word breaks, so that `Closed door` and `closed_door` are one.
pub(crate) fn squashed(name: &str) -> String {
    name.chars().filter(|c| !matches!(c, ' ' | '-' | '_')).flat_map(char::to_lowercase).collect()
}

/// Whether `value` is a route as keymaze writes one.
pub(crate) fn is_route(value: &str) -> bool {
    Known::Route.could_have_written(value.as_bytes())
}

/// Whether level text gives a field of this name a meaning.
pub(crate) fn is_known_field(name: &str) -> bool {
    Known::named(name).is_some()
}

/// The name and value of a line that is shaped like a field. `Level 1: Crypt` is not.
pub(super) fn split(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.split_once(':')?;
    let is_word = |word: &str| {
        word.starts_with(|c: char| c.is_alphabetic() || c == '_')
            && word.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'))
    };
    let name = name.trim();
    if name.split(' ').all(is_word) { Some((name, value.trim())) } else { None }
}

/// The error for a line that was surely meant to set the door rule or costs, and would not.
pub(crate) fn misspelling(name: &str, value: &str) -> Option<String> {
    let near_door = name.len() < 20 && damerau_levenshtein(&squashed(name), "closeddoor") <= 2;
    let first_entry = tightened(value.split_inclusive('=').next().unwrap_or(value));
    let lists_costs = first_entry.strip_suffix('=').is_some_and(|pos| pos.parse::<Pos>().is_ok());
    let example = match value.parse() {
        Ok(ClosedDoor::Passable) => "closed-door: passable",
        _ if near_door => "closed-door: passable` or `closed-door: blocks",
        _ if lists_costs => "costs: X,Y=COST",
        _ => return None,
    };
    Some(format!("{} would change nothing as it is written; write `{example}`", quoted(name)))
}

/// `( 7, 1 ) = 25` as `7,1=25`.
pub(super) fn tightened(value: &str) -> String {
    let mut tight = String::new();
    for word in value.split([' ', '\t', '(', ')', ';']).filter(|word| !word.is_empty()) {
        if !(tight.is_empty() || tight.ends_with([',', '=']) || word.starts_with([',', '='])) {
            tight.push(' ');
        }
        tight.push_str(word);
    }
    tight
}
