//! The `field: value` lines above a grid.

use strsim::damerau_levenshtein;

use super::line::Line;
use super::{ParseError, Place, Sketch, quoted};
use crate::grid::Pos;
use crate::level::{ClosedDoor, Cost, Label};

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
        let exactly = |name: &str| match name {
            "name" => Some(Self::Name),
            "index" => Some(Self::Index),
            "algorithm" => Some(Self::Algorithm),
            "closed-door" | "closeddoor" => Some(Self::ClosedDoor),
            "costs" => Some(Self::Costs),
            "steps" => Some(Self::Steps),
            "difficulty" => Some(Self::Difficulty),
            "route" => Some(Self::Route),
            _ => None,
        };
        exactly(name).or_else(|| exactly(&squashed(name)))
    }
}

/// A name without its case and word breaks, so that `Closed door` and `closed_door` are one.
pub(crate) fn squashed(name: &str) -> String {
    name.chars().filter(|c| !matches!(c, ' ' | '-' | '_')).flat_map(char::to_lowercase).collect()
}

pub(crate) fn parse_cost(text: &str) -> Result<Cost, String> {
    let cost = text.parse().ok().and_then(Cost::new);
    cost.ok_or_else(|| format!("{} is not a cost; write a whole number, 1 to 65,535", quoted(text)))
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
    name.split(' ').all(is_word).then(|| (name, value.trim()))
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

impl Sketch {
    /// Applies a field that another format holds.
    pub fn set_field(&mut self, name: &str, value: &str, place: Place) -> Result<(), ParseError> {
        match Known::named(name) {
            Some(known) => self.read_field(known, value.trim()).map_err(|fault| place.error(fault)),
            None => self.add_field(name, value, place),
        }
    }

    /// Keeps a field of the user's own, provided that level text could hold it.
    pub fn add_field(&mut self, name: &str, value: &str, place: Place) -> Result<(), ParseError> {
        let (name, value) = (Label::new(name), Label::new(value));
        if let Some(message) = misspelling(name.as_str(), value.as_str()) {
            return Err(place.error(message));
        }
        let mut warn = |what: &str| {
            self.warnings.push(place.error(format!("the field {} {what}", quoted(&name))));
        };
        let fits = split(&format!("{name}:")).is_some_and(|(read, _)| read == name.as_str());
        if !fits || Known::named(name.as_str()).is_some() {
            warn("is dropped; give it a plain name that keymaze does not use itself");
        } else if !value.as_str().is_empty() {
            if matches!(&*squashed(name.as_str()), "cost" | "cots" | "csots" | "cosst" | "costss") {
                warn("sets no cost; for that, write `costs: X,Y=COST`");
            }
            self.draft.labels.fields.push((name, value));
        }
        Ok(())
    }

    /// Applies the fields among the `lines` above a grid.
    pub(super) fn read_fields<'a>(
        &mut self,
        lines: impl Iterator<Item = &'a Line<'a>>,
    ) -> Result<(), ParseError> {
        let mut seen = 0_u8;
        for line in lines {
            let Some((name, value)) = split(line.text) else { continue };
            let Some(known) = Known::named(name) else {
                self.add_field(name, value, line.place())?;
                continue;
            };
            if seen >> known as u8 & 1 == 1 && !matches!(known, Known::Costs | Known::Route) {
                let message = format!("{} is given twice for one level; keep one", quoted(name));
                return Err(line.place().error(message));
            }
            seen |= 1 << known as u8;
            self.read_field(known, value).map_err(|message| line.place_of(value).error(message))?;
        }
        Ok(())
    }

    fn read_field(&mut self, known: Known, value: &str) -> Result<(), String> {
        let labels = &mut self.draft.labels;
        match known {
            Known::Name => labels.name = Label::unless_empty(value),
            Known::Algorithm => labels.algorithm = Label::unless_empty(value),
            Known::Index => {
                let fault = |_| format!("{} is not an index; write a whole number", quoted(value));
                labels.index = Some(value.parse().map_err(fault)?);
            }
            Known::ClosedDoor => {
                self.draft.closed_door = value.parse().map_err(|error| format!("{error}"))?;
            }
            Known::Costs => self.read_costs(value)?,
            Known::Steps => self.claims.steps = Some(value.to_owned()),
            Known::Difficulty => self.claims.difficulty = Some(value.to_owned()),
            Known::Route => self.claims.route.get_or_insert_default().push_str(value),
        }
        Ok(())
    }

    fn read_costs(&mut self, value: &str) -> Result<(), String> {
        let entries = tightened(value);
        let mut rest = entries.as_str();
        while !rest.is_empty() {
            let malformed =
                || format!("{} is not X,Y=COST; write costs like `7,1=25 4,1=3`", quoted(rest));
            let (pos, after) = rest.split_once('=').ok_or_else(malformed)?;
            let pos: Pos = pos.parse().map_err(|_| malformed())?;
            let (cost, after) = after.split_once([' ', ',']).unwrap_or((after, ""));
            self.list_cost(pos, parse_cost(cost)?)?;
            rest = after;
        }
        Ok(())
    }

    /// Gives `pos` a cost from a list, which must not contradict the grid or itself.
    pub fn list_cost(&mut self, pos: Pos, cost: Cost) -> Result<(), String> {
        let earlier = self.draft.cost(pos);
        if earlier != Cost::ONE && earlier != cost {
            return Err(format!("{pos} is given the costs {earlier} and {cost}; keep one"));
        }
        self.draft.set_cost(pos, cost).map_err(|outside| outside.to_string())
    }
}
