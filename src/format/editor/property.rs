//! The values that a designer sets on a map, a tile or an object.

use engine::level::text::{Rating, normalized};
use engine::level::{Colour, Draft, Labels, Mechanics};

use crate::format::declaring::declared_by;
use crate::format::raw_level::is_route;
use crate::format::revision::Edit;
use crate::format::{ParseError, Place, RawLevel};
use crate::words::quoted;

/// The property that holds a user's own fields and comments, a line each. As properties of their
/// own they would lose their order.
pub(crate) const FIELDS: &str = "fields";

/// The properties that hold a level's rating.
pub(crate) const FIGURES: [&str; 4] = ["steps", "difficulty", "trickiness", "route"];

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Property {
    pub name: String,
    pub value: Value,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Value {
    /// A string, a number, `true` or `false`.
    Text(String),
    /// `#RRGGBB` or `#AARRGGBB`.
    Colour(String),
    /// The name of an enum's value, or the names of several with commas between them.
    Choice(String),
    /// The number of an enum's value, where nothing gives its name.
    #[cfg(feature = "tiled")]
    Unnamed(String),
}

impl Value {
    pub fn text(&self) -> &str {
        match self {
            Self::Text(text) | Self::Colour(text) | Self::Choice(text) => text,
            #[cfg(feature = "tiled")]
            Self::Unnamed(number) => number,
        }
    }

    /// The text, unless it is a number that only stands for a name.
    pub fn word(&self) -> Result<&str, String> {
        match self {
            #[cfg(feature = "tiled")]
            Self::Unnamed(number) => Err(format!(
                "nothing names the enum value {}; save the enum as a string, or keep the map in a \
                 folder of its Tiled project",
                quoted(number)
            )),
            _ => Ok(self.text()),
        }
    }

    /// The colour of a key or a gate that this names or is close to.
    pub fn colour(&self) -> Result<Option<Colour>, String> {
        let word = normalized(self.word()?);
        let colour = match word.strip_prefix('#') {
            Some(hex) => nearest_colour(hex),
            None => Colour::ALL.into_iter().find(|colour| colour.name() == word),
        };
        // Free text may be about anything, but a colour or an enum was picked to mean something.
        if colour.is_some() || matches!(self, Self::Text(_)) || matches!(&*word, "" | "none") {
            return Ok(colour);
        }
        let word = quoted(self.text());
        Err(format!("{word} is not red, green, blue, yellow or purple; choose one of those"))
    }
}

/// The colour whose hue `RRGGBB` or `AARRGGBB` clearly has.
fn nearest_colour(hex: &str) -> Option<Colour> {
    let number = u32::from_str_radix(hex, 16).ok().filter(|_| matches!(hex.len(), 6 | 8))?;
    let [_, red, green, blue] = number.to_be_bytes().map(i32::from);
    let brightest = red.max(green).max(blue);
    let spread = brightest - red.min(green).min(blue);
    if spread < 32 || 4 * spread < brightest {
        return None;
    }
    let degrees = match brightest {
        _ if brightest == red => 60 * (green - blue) / spread,
        _ if brightest == green => 120 + 60 * (blue - red) / spread,
        _ => 240 + 60 * (red - green) / spread,
    };
    match degrees.rem_euclid(360) {
        340.. | ..=15 => Some(Colour::Red),
        45..=70 => Some(Colour::Yellow),
        80..=165 => Some(Colour::Green),
        195..=250 => Some(Colour::Blue),
        260..=315 => Some(Colour::Purple),
        _ => None,
    }
}

/// The value of [`FIELDS`] for these `labels`, if they have any.
fn field_lines(labels: &Labels) -> Option<String> {
    let fields = labels.fields().map(|(name, value)| format!("{name}: {value}"));
    let lines: Vec<_> = fields.chain(labels.comments().map(String::from)).collect();
    if lines.is_empty() { None } else { Some(lines.join("\n")) }
}

/// The properties that keymaze gives a whole map. The last are the [`FIGURES`] of its `rating`.
pub(crate) fn settings(
    draft: &Draft,
    rating: Option<Rating>,
) -> [(&'static str, Option<String>); 12] {
    fn unusual<T: Default + PartialEq + ToString>(rule: T) -> Option<String> {
        (rule != T::default()).then(|| rule.to_string())
    }
    let labels = &draft.labels;
    [
        ("name", labels.name.as_ref().map(ToString::to_string)),
        ("index", labels.index.map(|index| index.to_string())),
        ("algorithm", labels.algorithm.as_ref().map(ToString::to_string)),
        ("closed-door", Some(draft.closed_door.to_string())),
        ("mechanics", unusual(draft.mechanics)),
        ("keys-needed", unusual(draft.keys_needed)),
        ("chaser-speed", unusual(draft.chaser_speed)),
        (FIELDS, field_lines(labels)),
        ("steps", rating.map(|rating| rating.route.moves().len().to_string())),
        ("difficulty", rating.map(|rating| format!("{:.1}", rating.difficulty))),
        ("trickiness", rating.and_then(|rating| rating.trickiness).map(|it| format!("{it:.1}"))),
        ("route", rating.map(|rating| rating.route.to_string())),
    ]
}

/// Each property of a map that has to change, with its new value or none. `stored` are those that
/// it has. Unless it `is_rated` by keymaze, a property such as `difficulty` is the user's own.
pub(crate) fn changed_settings(
    stored: &[Property],
    is_rated: bool,
    edit: &Edit,
) -> Vec<(String, Option<String>)> {
    let find = |name: &str| stored.iter().find(|own| normalized(&own.name) == normalized(name));
    let text = |name: &str| find(name).map(|own| own.value.text());
    let is_rated = is_rated && text("route").is_none_or(is_route);
    let is_users =
        |name| edit.old.labels.fields().any(|field| Some(field) == Some(name).zip(text(name)));
    let (old, new) = (settings(edit.old, None), settings(edit.new.as_draft(), edit.rating));
    let mut changes = Vec::new();
    for ((name, old), (_, new)) in old.into_iter().zip(new) {
        let number = |text: Option<&str>| text.and_then(|text| text.parse::<f64>().ok());
        let has_changed = match name {
            _ if FIGURES.contains(&name) && (!is_rated || is_users(name)) => false,
            "difficulty" | "trickiness" => number(text(name)) != number(new.as_deref()),
            "steps" | "route" => text(name) != new.as_deref(),
            _ => old != new,
        };
        if has_changed && name == FIELDS {
            let [old, new] = [old, new].map(Option::unwrap_or_default);
            changes.extend(changed_fields(stored, &old, &new));
        } else if has_changed {
            changes.push((find(name).map_or(name, |own| &own.name).to_owned(), new));
        }
    }
    changes
}

/// A field that is a property of its own stays one, and is never taken away, since a game may read
/// it. Any other is a line of [`FIELDS`].
fn changed_fields(stored: &[Property], old: &str, new: &str) -> Vec<(String, Option<String>)> {
    let parts = |line| str::split_once(line, ": ").unwrap_or((line, ""));
    let is_in = |lines: &str, line: &str| lines.lines().any(|own| own == line);
    let property = |name: &str| stored.iter().find(|own| own.name == name);
    let typed = property(FIELDS).map_or("", |own| own.value.text());
    let (mut lines, mut changes) = (Vec::from_iter(typed.lines()), Vec::new());
    let mut added = Vec::from_iter(new.lines().filter(|line| !is_in(old, line)));
    for gone in old.lines().filter(|line| !is_in(new, line)) {
        let name = parts(gone).0;
        let successor =
            added.iter().position(|line| parts(line).0 == name).map(|at| added.remove(at));
        let is_it = |line: &&str| {
            *line == gone
                || line
                    .split_once(':')
                    .is_some_and(|(own, value)| (own.trim(), value.trim()) == parts(gone))
        };
        match lines.iter().position(is_it) {
            Some(place) => drop(lines.splice(place..=place, successor)),
            None if property(name).is_some() => {
                changes.extend(
                    successor.map(|line| (name.to_owned(), Some(parts(line).1.to_owned()))),
                );
            }
            None => lines.extend(successor),
        }
    }
    lines.extend(added);
    let lines = lines.join("\n");
    changes.extend(
        (lines != typed).then(|| (FIELDS.to_owned(), Some(lines).filter(|all| !all.is_empty()))),
    );
    changes
}

/// The mechanics that the properties of a whole map declare.
pub(crate) fn declared_by_map(properties: &[Property]) -> Mechanics {
    let lists = properties.iter().filter(|property| property.name == FIELDS);
    let lines = lists.flat_map(|list| list.value.text().lines());
    let own = properties.iter().map(|property| (&*property.name, property.value.text()));
    let fields = own.chain(lines.filter_map(|line| line.split_once(':')));
    fields.map(|(name, value)| declared_by(name, value)).fold(Mechanics::NONE, Mechanics::union)
}

/// Takes the properties of a whole map for the fields of its level.
pub(crate) fn set_fields(properties: &[Property], raw: &mut RawLevel) -> Result<(), ParseError> {
    for own in properties.iter().filter(|property| property.name == FIELDS) {
        for line in own.value.text().lines() {
            let comment = line.starts_with(';').then_some((Labels::COMMENT, line));
            let (name, value) = comment.or(line.split_once(':')).unwrap_or((FIELDS, line));
            raw.set_field(name, value, Place::NOWHERE)?;
        }
    }
    let is_rated = properties.iter().any(|own| own.name == "route" && is_route(own.value.text()));
    for Property { name, value } in properties.iter().filter(|property| property.name != FIELDS) {
        if !(is_rated && raw.claim_figure(name, value.text())) {
            raw.set_field(name, value.text(), Place::NOWHERE)?;
        }
    }
    Ok(())
}
