//! One level's JSON, read so that every fault has its line and column.

use std::sync::LazyLock;

use engine::grid::Pos;
use engine::level::Level;
use engine::level::text::{check_field_name, normalized};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::value::{Excerpt, Object, scalar};
use crate::format::cells;
use crate::format::options::ReadOptions;
use crate::format::text::{Hint, Legend, ParseError, Place, Sketch, is_known_field, say};
use crate::words::quoted;

static STANDARD: LazyLock<Legend> = LazyLock::new(Legend::default);

/// The level of one object in a document that keymaze wrote.
pub(crate) fn read_record(text: &str) -> Result<Level, ParseError> {
    static PLAIN: LazyLock<ReadOptions> = LazyLock::new(ReadOptions::default);
    let sketch = Excerpt { text, place: Place::START }.level(true, &PLAIN)?;
    Ok(sketch.build(|pos| pos)?.0)
}

/// Whether keymaze gave this `id`, which is still in its quotes.
pub(super) fn is_own_id(id: &str) -> bool {
    id.starts_with("\"m")
}

impl<'a> Excerpt<'a> {
    /// The level that the whole excerpt is. `in_pack` says that its other keys are of its slot.
    pub fn level(self, in_pack: bool, options: &ReadOptions) -> Result<Sketch, ParseError> {
        let object = if self.text.trim_start().starts_with('[') {
            serde_json::from_str(self.text).map(|rows| Object(vec![("rows".into(), rows)]))
        } else {
            serde_json::from_str::<Object>(self.text)
        };
        let object = object.map_err(|error| {
            if error.is_data() {
                self.place.error("this is not a level; write an object with `rows`")
            } else {
                self.syntax_error(&error)
            }
        })?;
        let no_rows = || self.place.error(r#"this level has no `rows`; add "rows": ["S.K.D"]"#);
        // keymaze gives each level an id, and never writes JSON in another alphabet.
        let has_id = object.get("id").is_some_and(|id| is_own_id(id.get()));
        let legend = if has_id { &STANDARD } else { &options.legend };
        let list = object.get("rows").ok_or_else(no_rows)?;
        let rows = self.rows(list)?;
        let lengths: Vec<_> = rows.iter().map(|(_, text)| text.chars().count()).collect();
        let row_place = |y: usize| self.place_of(rows[y].0);
        let mut sketch = cells::blank(&lengths, options.pad, self.place_of(list), &row_place)?;
        let symbols = |visit: &mut dyn FnMut(usize, usize, &str)| {
            for (y, (_, text)) in rows.iter().enumerate() {
                for (x, (at, c)) in text.char_indices().enumerate() {
                    visit(x, y, &text[at..at + c.len_utf8()]);
                }
            }
        };
        cells::draw(&mut sketch, legend, &symbols, &|x, y| self.place_in(&rows[y], x))?;
        for (number, (key, value)) in object.0.iter().enumerate() {
            if object.0[..number].iter().take(64).any(|(earlier, _)| earlier == key) {
                let message = format!("{} is given twice for one level; keep one", quoted(key));
                return Err(self.place_of(value).error(message));
            }
            if has_id && key == "difficulty" && value.get().parse::<f64>().is_ok() {
                // Other programs write 12.0 back as 12.
                sketch.claims.difficulty = Some(value.get().to_owned());
            } else if value.get() != "null" {
                self.member(key, value, in_pack, &mut sketch)?;
            }
        }
        if !has_id {
            sketch.check_symbols(legend, &symbols)?;
        }
        Ok(sketch)
    }

    /// Each row's value, and its symbols.
    fn rows(self, rows: &'a RawValue) -> Result<Vec<(&'a RawValue, String)>, ParseError> {
        const SHAPE: &str = r#"a list of strings, such as ["S.K", "..D"]"#;
        let mut read = Vec::new();
        for row in self.parse::<Vec<&RawValue>>(rows, SHAPE)? {
            let text: String = if row.get().starts_with('[') {
                let cells: Vec<&RawValue> = self.parse(row, SHAPE)?;
                cells.into_iter().map(|cell| self.symbol(cell)).collect::<Result<_, _>>()?
            } else {
                self.parse(row, SHAPE)?
            };
            read.push((row, text));
        }
        Ok(read)
    }

    /// Where the symbol in column `x` of a row is written.
    fn place_in(self, (row, text): &(&RawValue, String), x: usize) -> Place {
        // Only in a string without escapes does a symbol stand where it seems to.
        let is_literal = row.get().len() == text.len() + 2;
        let at = text.char_indices().nth(x).filter(|_| is_literal);
        let written = at.and_then(|(at, _)| row.get().get(1 + at..));
        self.place.within(self.text, written.unwrap_or(row.get()))
    }

    /// One item of a row that is written as a list.
    fn symbol(self, cell: &'a RawValue) -> Result<char, ParseError> {
        scalar(cell).and_then(|text| text.parse().ok()).ok_or_else(|| {
            let fix =
                say("write one character, or for longer numbers pass ") + Hint::Format("array");
            self.place_of(cell).error(say(quoted(cell)) + " is not a tile; " + fix)
        })
    }

    fn member(
        self,
        key: &str,
        value: &'a RawValue,
        in_pack: bool,
        sketch: &mut Sketch,
    ) -> Result<(), ParseError> {
        let place = || self.place_of(value);
        let size = sketch.draft.size();
        match (normalized(key).as_str(), scalar(value)) {
            ("rows" | "id", _) => Ok(()),
            ("costs", None) => self.costs(value, sketch),
            ("fields", None) => self.fields(value, sketch),
            ("comments", None) if !in_pack => {
                let lines: Vec<String> = self.parse(value, "a list of strings")?;
                lines.iter().for_each(|line| sketch.draft.labels.add_comment(line));
                Ok(())
            }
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
            (_, Some(text)) if !in_pack => sketch.set_field(key, &text, place()),
            (_, text) => match check_field_name(key, &text.unwrap_or_default()).err() {
                Some(message) => Err(place().error(message)),
                None if in_pack => Ok(()),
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
            let listed = cost.parse().and_then(|cost| sketch.draft.list_cost(Pos::new(x, y), cost));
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
