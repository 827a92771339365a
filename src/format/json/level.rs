//! One level's JSON, read so that every fault has its line and column.

use std::borrow::Cow;
use std::fmt;
use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::grid::Pos;
use crate::level::text::{
    Legend, ParseError, Place, Sketch, is_known_field, misspelling, parse_cost, quoted, ragged,
    squashed,
};

static STANDARD: LazyLock<Legend> = LazyLock::new(Legend::default);

/// An object's members in order, their values not yet read.
#[derive(Default)]
pub(super) struct Object<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Object<'a> {
    pub fn get(&self, name: &str) -> Option<&'a RawValue> {
        self.0.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|&(_, value)| value)
    }
}

impl<'de> Deserialize<'de> for Object<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Object<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a level, which is an object with `rows`")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut members: M) -> Result<Self, M::Error> {
        while let Some(member) = members.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

/// A stretch of a file, and where it begins.
#[derive(Clone, Copy)]
pub(super) struct Excerpt<'a> {
    pub text: &'a str,
    pub place: Place,
}

impl<'a> Excerpt<'a> {
    pub fn place_of(self, value: &RawValue) -> Place {
        self.place.within(self.text, value.get())
    }

    pub fn syntax_error(self, error: &serde_json::Error) -> ParseError {
        let line = self.text.split('\n').nth(error.line().saturating_sub(1));
        let line = line.unwrap_or(self.text);
        let at = (0..error.column()).rfind(|&at| line.is_char_boundary(at)).unwrap_or(0);
        let message = error.to_string();
        let what = message.rsplit_once(" at line ").map_or(&*message, |(what, _)| what);
        let fix = match line.as_bytes()[at..] {
            [b'/' | b'#', ..] => "JSON has no comments, so remove this one",
            [b'N' | b'I', ..] => "JSON has no NaN, None or Infinity, so leave the key out",
            [b'\'', ..] => "JSON puts strings in double quotes",
            [b'}' | b']', ..] if !error.is_eof() => "look for a comma too many before this",
            _ if error.is_eof() => "the JSON is cut short",
            _ => "mend the JSON here",
        };
        self.place.within(self.text, &line[at..]).error(format!("{what}; {fix}"))
    }

    /// The level that the whole excerpt is. `is_own` says that keymaze wrote its document.
    pub fn level(self, is_own: bool, legend: &Legend) -> Result<Sketch, ParseError> {
        let object = if self.text.trim_start().starts_with('[') {
            serde_json::from_str(self.text).map(|rows| Object(vec![("rows".into(), rows)]))
        } else {
            serde_json::from_str::<Object>(self.text)
        };
        let object = object.map_err(|error| self.syntax_error(&error))?;
        let no_rows = || self.place.error(r#"this level has no `rows`; add "rows": ["S.K.D"]"#);
        // keymaze gives each level an id, and never writes JSON in another alphabet.
        let has_id = object.get("id").is_some_and(|id| id.get().starts_with("\"m"));
        let legend = if has_id { &STANDARD } else { legend };
        let mut sketch = self.grid(object.get("rows").ok_or_else(no_rows)?, legend)?;
        for (number, (key, value)) in object.0.iter().enumerate() {
            if object.0[..number].iter().take(64).any(|(earlier, _)| earlier == key) {
                let message = format!("{} is given twice for one level; keep one", quoted(key));
                return Err(self.place_of(value).error(message));
            }
            if value.get() != "null" {
                self.member(key, value, is_own, &mut sketch)?;
            }
        }
        Ok(sketch)
    }

    fn grid(self, rows: &'a RawValue, legend: &Legend) -> Result<Sketch, ParseError> {
        const SHAPE: &str = r#"a list of strings, such as ["S.K", "..D"]"#;
        let place = self.place_of(rows);
        let mut read = Vec::new();
        for row in self.parse::<Vec<&RawValue>>(rows, SHAPE)? {
            let text: String = match serde_json::from_str::<Vec<&RawValue>>(row.get()) {
                Ok(cells) => cells.into_iter().map(|cell| self.symbol(cell)).collect(),
                Err(_) => self.parse(row, SHAPE),
            }?;
            read.push((row, text));
        }
        let width = read.first().map_or(0, |(_, text)| text.chars().count());
        if let Some((row, text)) = read.iter().find(|(_, text)| text.chars().count() != width) {
            let message = ragged(text.chars().count(), "the first", width);
            return Err(self.place_of(row).error(message));
        }
        let mut sketch = Sketch::blank(width, read.len(), place)?;
        sketch.drawn = true;
        for (y, (row, text)) in (0..).zip(&read) {
            sketch.draw_row(y, text, legend, |rest| {
                // Only in a string without escapes does a symbol stand where it seems to.
                let is_literal = row.get().len() == text.len() + 2;
                let written = row.get().get(1 + text.len() - rest.len()..).filter(|_| is_literal);
                self.place.within(self.text, written.unwrap_or(row.get()))
            })?;
        }
        Ok(sketch)
    }

    /// One item of a row that is written as a list.
    fn symbol(self, cell: &'a RawValue) -> Result<char, ParseError> {
        scalar(cell).and_then(|text| text.parse().ok()).ok_or_else(|| {
            self.place_of(cell)
                .error(format!("{} is not a tile; write one character", quoted(cell)))
        })
    }

    fn member(
        self,
        key: &str,
        value: &'a RawValue,
        is_own: bool,
        sketch: &mut Sketch,
    ) -> Result<(), ParseError> {
        let place = || self.place_of(value);
        let size = sketch.draft.size();
        match (squashed(key).as_str(), scalar(value)) {
            ("rows" | "id", _) => Ok(()),
            ("costs", None) => self.costs(value, sketch),
            ("fields", None) => self.fields(value, sketch),
            (side @ ("width" | "height"), _) => {
                let drawn = if side == "width" { size.width() } else { size.height() };
                if scalar(value).and_then(|n| n.parse().ok()) == Some(f64::from(drawn)) {
                    return Ok(());
                }
                let given = quoted(value);
                Err(place().error(format!(
                    "`{side}` is {given} and the rows make it {drawn}; make them agree"
                )))
            }
            (_, Some(text)) if is_known_field(key) => sketch.set_field(key, &text, place()),
            _ if is_known_field(key) => {
                Err(place().error(format!("{} must be a string or a number", quoted(key))))
            }
            ("cost" | "weights", None) => {
                Err(place().error(format!("{} is not read; call it `costs`", quoted(key))))
            }
            ("start" | "door" | "exit" | "goal" | "keys" | "traps" | "enemies" | "gates", None) => {
                Err(place().error(format!("{} is not read; draw it in the `rows`", quoted(key))))
            }
            (_, text) => match misspelling(key, &text.unwrap_or_default()) {
                Some(message) => Err(place().error(message)),
                None if is_own => Ok(()),
                None => {
                    let fix = "put what should travel with the level in `fields`";
                    sketch
                        .warnings
                        .push(place().error(format!("{} is passed over; {fix}", quoted(key))));
                    Ok(())
                }
            },
        }
    }

    fn costs(self, list: &'a RawValue, sketch: &mut Sketch) -> Result<(), ParseError> {
        const SHAPE: &str = r#"a list of costs, such as [{"x": 7, "y": 1, "cost": 25}]"#;
        for item in self.parse::<Vec<&RawValue>>(list, SHAPE)? {
            let entry: Object = self.parse(item, SHAPE)?;
            let [x, y, cost] =
                ["x", "y", "cost"].map(|key| entry.get(key).and_then(scalar).unwrap_or_default());
            let (Ok(x), Ok(y)) = (x.parse(), y.parse()) else {
                return Err(self.misfit(item, SHAPE));
            };
            let listed = parse_cost(&cost).and_then(|cost| sketch.list_cost(Pos::new(x, y), cost));
            listed.map_err(|message| self.place_of(item).error(message))?;
        }
        Ok(())
    }

    fn fields(self, list: &'a RawValue, sketch: &mut Sketch) -> Result<(), ParseError> {
        #[derive(Deserialize)]
        struct Field {
            name: String,
            value: String,
        }
        const SHAPE: &str = r#"a list of fields, such as [{"name": "theme", "value": "ice"}]"#;
        let (fields, place): (Vec<Field>, _) = (self.parse(list, SHAPE)?, self.place_of(list));
        fields.iter().try_for_each(|field| sketch.set_field(&field.name, &field.value, place))
    }

    fn parse<T: Deserialize<'a>>(self, value: &'a RawValue, shape: &str) -> Result<T, ParseError> {
        serde_json::from_str(value.get()).map_err(|_| self.misfit(value, shape))
    }

    fn misfit(self, value: &RawValue, shape: &str) -> ParseError {
        self.place_of(value).error(format!("this value does not fit here; write {shape}"))
    }
}

/// The text of a string, a boolean or a number, of which `4.0` is `4`.
fn scalar(value: &RawValue) -> Option<Cow<'_, str>> {
    match value.get().as_bytes().first()? {
        b'[' | b'{' => None,
        b'"' => serde_json::from_str(value.get()).ok().map(Cow::Owned),
        _ => Some(value.get().trim_end_matches(".0").into()),
    }
}
