//! The values that a designer sets on a map, a tile or an object.

use crate::level::text::{ParseError, Place, Sketch, is_route, quoted, squashed};
use crate::level::{Colour, Labels, Level};

/// The property that holds a user's own fields and comments, a line each. As properties of their own they
/// would lose their order.
pub(in crate::format) const FIELDS: &str = "fields";

#[derive(Debug, Clone, PartialEq, Eq)]
pub(in crate::format) struct Property {
    pub name: String,
    pub value: Value,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(in crate::format) enum Value {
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
        let word = squashed(self.word()?);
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

/// The value of [`FIELDS`] for `level`, if it has any.
pub(in crate::format) fn field_lines(level: &Level) -> Option<String> {
    let labels = level.labels();
    let fields = labels.fields().map(|(name, value)| format!("{name}: {value}"));
    let lines: Vec<_> = fields.chain(labels.comments().map(String::from)).collect();
    if lines.is_empty() { None } else { Some(lines.join("\n")) }
}

/// Takes the properties of a whole map for the fields of its level.
pub(in crate::format) fn set_fields(
    properties: &[Property],
    sketch: &mut Sketch,
) -> Result<(), ParseError> {
    for own in properties.iter().filter(|property| property.name == FIELDS) {
        for line in own.value.text().lines() {
            let comment = line.starts_with(';').then_some((Labels::COMMENT, line));
            let (name, value) = comment.or(line.split_once(':')).unwrap_or((FIELDS, line));
            sketch.set_field(name, value, Place::NOWHERE)?;
        }
    }
    let is_rated = properties.iter().any(|own| own.name == "route" && is_route(own.value.text()));
    for Property { name, value } in properties.iter().filter(|property| property.name != FIELDS) {
        if is_rated && name == "difficulty" && value.text().parse::<f64>().is_ok() {
            // An editor writes 12.0 back as 12.
            sketch.claims.difficulty = Some(value.text().to_owned());
        } else {
            sketch.set_field(name, value.text(), Place::NOWHERE)?;
        }
    }
    Ok(())
}
