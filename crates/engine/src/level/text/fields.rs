//! The `field: value` lines above a grid.

use std::str::FromStr;

use strsim::damerau_levenshtein;

use crate::grid::Pos;
use crate::level::{ClosedDoor, Cost, Draft, Label, Mechanics};
use crate::words::{ValueError, quoted};

/// A field to which level text gives a meaning.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Field {
    Name,
    Index,
    Algorithm,
    ClosedDoor,
    Mechanics,
    KeysNeeded,
    ChaserSpeed,
    Costs,
    Steps,
    Difficulty,
    Route,
}

impl Field {
    /// The field of this name, whatever its case and word breaks.
    pub fn named(name: &str) -> Option<Self> {
        Self::written_as(name.as_bytes()).or_else(|| Self::written_as(normalized(name).as_bytes()))
    }

    /// The field that keymaze writes under exactly this name.
    pub fn written_as(name: &[u8]) -> Option<Self> {
        match name {
            b"name" => Some(Self::Name),
            b"index" => Some(Self::Index),
            b"algorithm" => Some(Self::Algorithm),
            b"closed-door" | b"closeddoor" => Some(Self::ClosedDoor),
            b"mechanics" => Some(Self::Mechanics),
            b"keys-needed" | b"keysneeded" => Some(Self::KeysNeeded),
            b"chaser-speed" | b"chaserspeed" => Some(Self::ChaserSpeed),
            b"costs" => Some(Self::Costs),
            b"steps" => Some(Self::Steps),
            b"difficulty" => Some(Self::Difficulty),
            b"route" => Some(Self::Route),
            _ => None,
        }
    }

    /// Whether keymaze could have written `value` here. If not, as with `difficulty: hard`, the
    /// field is its author's own.
    pub fn could_have_written(self, value: &[u8]) -> bool {
        match self {
            Self::Steps => !value.is_empty() && value.iter().all(u8::is_ascii_digit),
            Self::Difficulty => matches!(
                value,
                [b'0'..=b'9', b'.', b'0'..=b'9']
                    | [b'1'..=b'9', b'0'..=b'9', b'.', b'0'..=b'9']
                    | b"100.0"
            ),
            Self::Route => value.iter().fold(true, |all, letter| all & b"UDLRW".contains(letter)),
            Self::Mechanics => {
                str::from_utf8(value).is_ok_and(|names| names.parse::<Mechanics>().is_ok())
            }
            Self::KeysNeeded | Self::ChaserSpeed => {
                matches!(value, [b'0'..=b'9' | b'-' | b'+', ..])
                    || value.eq_ignore_ascii_case(b"all")
            }
            _ => true,
        }
    }

    /// The field that a line with this `name` and `value` sets, unless it is the author's own.
    pub fn of_line(name: &str, value: &str) -> Option<Self> {
        Self::named(name).filter(|known| known.could_have_written(value.trim().as_bytes()))
    }

    /// Whether a long value may be wrapped over several lines of this name.
    pub fn may_repeat(self) -> bool {
        matches!(self, Self::Mechanics | Self::Costs | Self::Route)
    }
}

impl Draft {
    /// Applies a field. Those about the solution change nothing, since that is worked out afresh.
    pub fn set_field(&mut self, field: Field, value: &str) -> Result<(), ValueError> {
        match field {
            Field::Name => self.labels.name = Label::unless_empty(value),
            Field::Algorithm => self.labels.algorithm = Label::unless_empty(value),
            Field::Index => {
                let error = |_| {
                    ValueError::new(format!(
                        "{} is not an index; write a whole number",
                        quoted(value)
                    ))
                };
                self.labels.index = Some(value.parse().map_err(error)?);
            }
            Field::ClosedDoor => self.closed_door = value.parse()?,
            Field::Mechanics => self.mechanics = self.mechanics.union(value.parse()?),
            Field::KeysNeeded => self.keys_needed = value.parse()?,
            Field::ChaserSpeed => self.chaser_speed = value.parse()?,
            Field::Costs => self.read_costs(value)?,
            Field::Steps | Field::Difficulty | Field::Route => {}
        }
        Ok(())
    }

    /// Keeps a field of the user's own, under a name that level text can hold.
    pub fn add_field(&mut self, name: &str, value: &str) -> Result<(), ValueError> {
        let (name, value) = (Label::new(name), Label::new(value));
        check_field_name(name.as_str(), value.as_str())?;
        self.check_setting_is_read(name.as_str(), value.as_str())?;
        if !value.as_str().is_empty() {
            self.labels.fields.push((Label::new(&field_name(name.as_str())), value));
        }
        Ok(())
    }

    /// A plain level may have a remark such as `chaser-speed: fast`. Among mechanics it is a mistake.
    fn check_setting_is_read(&mut self, name: &str, value: &str) -> Result<(), ValueError> {
        match Field::named(name) {
            Some(field @ (Field::KeysNeeded | Field::ChaserSpeed))
                if !self.mechanics_drawn().is_empty() =>
            {
                self.set_field(field, value)
            }
            _ => Ok(()),
        }
    }

    fn read_costs(&mut self, value: &str) -> Result<(), ValueError> {
        let entries = tightened(value);
        let mut rest = entries.as_str();
        while !rest.is_empty() {
            let malformed = || {
                ValueError::new(format!(
                    "{} is not X,Y=COST; write costs like `7,1=25 4,1=3`",
                    quoted(rest)
                ))
            };
            let (pos, after) = rest.split_once('=').ok_or_else(malformed)?;
            let pos: Pos = pos.parse().map_err(|_| malformed())?;
            let (cost, after) = after.split_once([' ', ',']).unwrap_or((after, ""));
            self.list_cost(pos, cost.parse()?)?;
            rest = after;
        }
        Ok(())
    }

    /// Gives `pos` a cost from a list, which must not contradict the grid or itself.
    pub fn list_cost(&mut self, pos: Pos, cost: Cost) -> Result<(), ValueError> {
        let earlier = self.cost(pos);
        if earlier != Cost::ONE && earlier != cost {
            return Err(ValueError::new(format!(
                "{pos} is given the costs {earlier} and {cost}; keep one"
            )));
        }
        self.set_cost(pos, cost).map_err(ValueError::new)
    }
}

impl FromStr for Cost {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        text.parse().ok().and_then(Self::new).ok_or_else(|| {
            ValueError::new(format!(
                "{} is not a cost; write a whole number, 1 to 65,535",
                quoted(text)
            ))
        })
    }
}

/// `name` as level text can hold it: in words that begin with a letter or `_`.
fn field_name(name: &str) -> String {
    if split_field(&format!("{name}:")).is_some_and(|(read, _)| read == name) {
        return name.to_owned();
    }
    let name = name.trim_start_matches(|c: char| !c.is_alphanumeric());
    let name = name.replace(|c: char| !c.is_alphanumeric() && c != '-', "_");
    let mark = if name.starts_with(char::is_alphabetic) { "" } else { "_" };
    if Field::named(&name).is_some() {
        format!("own {mark}{name}")
    } else {
        format!("{mark}{name}")
    }
}

/// A name without its case and word breaks, so that `Closed door` and `closed_door` are one.
pub fn normalized(name: &str) -> String {
    name.chars().filter(|c| !matches!(c, ' ' | '-' | '_')).flat_map(char::to_lowercase).collect()
}

/// The name and value of a line that is shaped like a field. `Level 1: Crypt` is not.
pub fn split_field(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.split_once(':')?;
    let is_word = |word: &str| {
        word.starts_with(|c: char| c.is_alphabetic() || c == '_')
            && word.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'))
    };
    let name = name.trim();
    if name.split(' ').all(is_word) { Some((name, value.trim())) } else { None }
}

/// Fails on a line that was surely meant to set the door rule or costs, and would not.
pub fn check_field_name(name: &str, value: &str) -> Result<(), ValueError> {
    let near_door = name.len() < 20 && damerau_levenshtein(&normalized(name), "closeddoor") <= 2;
    let first_entry = tightened(value.split_inclusive('=').next().unwrap_or(value));
    let lists_costs = first_entry.strip_suffix('=').is_some_and(|pos| pos.parse::<Pos>().is_ok());
    let example = match value.parse() {
        Ok(ClosedDoor::Passable) => "closed-door: passable",
        _ if near_door => "closed-door: passable` or `closed-door: blocks",
        _ if lists_costs => "costs: X,Y=COST",
        _ => return Ok(()),
    };
    Err(ValueError::new(format!(
        "{} would change nothing as it is written; write `{example}`",
        quoted(name)
    )))
}

/// `( 7, 1 ) = 25` as `7,1=25`.
fn tightened(value: &str) -> String {
    let mut tight = String::new();
    for word in value.split([' ', '\t', '(', ')', ';']).filter(|word| !word.is_empty()) {
        if !(tight.is_empty() || tight.ends_with([',', '=']) || word.starts_with([',', '='])) {
            tight.push(' ');
        }
        tight.push_str(word);
    }
    tight
}
