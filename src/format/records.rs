//! Data sets: JSON or CSV with a record for each maze, whose grid is in one field.

use std::io::{BufRead, Cursor};
use std::iter;

use csv::{ReaderBuilder, StringRecord};
use engine::level::text::Field;
use engine::level::{ChaserSpeed, ClosedDoor, Draft, KeysNeeded, Level};
use engine::measure::Column;
use serde_json::{Map, Value};

use super::declaring::declared_by;
use super::json::{LONGEST_LINE, syntax_error};
use super::raw_level::in_part;
use super::sheet::separator;
use super::source::{Head, Input, LevelSource, Lines, Opened, is_fence};
use super::{Format, Hint, Message, ParseError, Place, RawLevel, ReadOptions, read, say};
use crate::words::{quoted, short_list};

/// The field that holds the grid unless the user names another. `analyze` has such a column.
const GRID: &str = "grid";
/// The fields that have a meaning whatever they hold.
const RULES: [Field; 4] =
    [Field::ClosedDoor, Field::Mechanics, Field::KeysNeeded, Field::ChaserSpeed];
/// A longer value is a prompt or an answer, and no label.
const LONGEST_LABEL: usize = 80;

type Record = Map<String, Value>;
type Records = Box<dyn Iterator<Item = Result<(Place, Record), ParseError>> + Send>;

pub(super) fn detect(head: &Head) -> bool {
    let is_json = head.text.starts_with(['{', '[']) && head.text.contains("\":");
    match head.grid_field {
        // keymaze's own JSON has more in it than its rows.
        Some(field) if is_json => field != "rows",
        Some(field) => head.has_extension || header_line(head.text, field).is_some(),
        None if is_json => {
            let first = serde_json::from_str::<Record>(head.first_line()).unwrap_or_default();
            first.get(GRID).is_some_and(Value::is_string) && !head.has_key("rows")
        }
        None => header_line(head.text, GRID).is_some_and(|at| {
            // A sheet or a level may have that word for a title.
            let mut lines = head.text.lines().skip(at);
            lines.next().is_some_and(|line| cells(line).count() > 1)
                || at == 0 && lines.next().is_some_and(|line| line.contains('/'))
        }),
    }
}

fn cells(line: &str) -> impl Iterator<Item = &str> {
    let cells = line.split([',', ';', '\t']).map(|cell| cell.trim().trim_matches('"'));
    cells.filter(|cell| !cell.is_empty())
}

/// Which of the first few lines names the column `field`. Those above it are a title.
fn header_line(text: &str, field: &str) -> Option<usize> {
    let is_header = |line: &str| {
        let is_level_text = line.starts_with("; ") || line.contains(": ");
        !is_level_text && cells(line).any(|cell| cell.eq_ignore_ascii_case(field))
    };
    text.lines().take(5).position(is_header)
}

pub(super) fn open(input: Input) -> Opened {
    let mut options = input.options.clone();
    let given = options.grid_field.take();
    let field = given.clone().unwrap_or_else(|| GRID.to_owned());
    // Any other format is that of the grids.
    options
        .format
        .take_if(|it| matches!(it, Format::Table | Format::Csv | Format::Json | Format::Jsonl));
    let mut lines = Lines::new(input.stream(), LONGEST_LINE);
    let first = loop {
        match lines.next().transpose()? {
            Some((_, line)) if line.trim().is_empty() || is_fence(line) => {}
            line => break line.map(|(_, line)| line.trim().to_owned()).unwrap_or_default(),
        }
    };
    if !first.is_empty() {
        lines.unread();
    }
    let is_json = first.starts_with(['{', '[']);
    let records = match serde_json::from_str(&first) {
        Ok(record) if find(&record, &field).is_some() => json_lines(lines),
        _ if is_json => json_document(lines, &field)?,
        _ => csv_rows(lines, &field)?,
    };
    Ok(Box::new(Table {
        records,
        field,
        options,
        is_by_product: given.is_none() && !is_json,
        count: 0,
    }))
}

fn json_lines(mut lines: Lines<impl BufRead + Send + 'static>) -> Records {
    Box::new(iter::from_fn(move || {
        loop {
            return Some(match lines.next()? {
                Ok((_, line)) if line.trim().is_empty() || is_fence(line) => continue,
                Ok((number, line)) => {
                    let place = Place::new(number, 1);
                    let record = serde_json::from_str(line);
                    record.map(|it| (place, it)).map_err(|error| syntax_error(line, place, &error))
                }
                Err(error) => Err(error),
            });
        }
    }))
}

/// The rest of the `lines`, and where they begin.
fn rest(mut lines: Lines<impl BufRead>) -> Result<(Place, String), ParseError> {
    let (place, mut text) = (Place::new(lines.number, 1), String::new());
    while let Some((_, line)) = lines.next().transpose()? {
        text.extend([if is_fence(line) { "" } else { line }, "\n"]);
    }
    Ok((place, text))
}

/// The objects that have the `field`, and any others in the same lists.
fn json_document(lines: Lines<impl BufRead>, field: &str) -> Result<Records, ParseError> {
    fn collect(value: Value, field: &str, records: &mut Vec<Record>) {
        let has_it = |item: &Value| item.as_object().is_some_and(|it| find(it, field).is_some());
        match value {
            Value::Array(items) if items.iter().any(has_it) => {
                records.extend(
                    items.into_iter().map(|it| serde_json::from_value(it).unwrap_or_default()),
                );
            }
            Value::Object(record) if find(&record, field).is_some() => records.push(record),
            Value::Object(members) => {
                members.into_values().for_each(|it| collect(it, field, records))
            }
            _ => {}
        }
    }
    let (place, text) = rest(lines)?;
    let values =
        serde_json::Deserializer::from_str(&text).into_iter().collect::<Result<Vec<Value>, _>>();
    let values = values.map_err(|error| syntax_error(&text, place, &error))?;
    let first = values.first().map(|value| value.get(0).unwrap_or(value));
    let first = first.and_then(Value::as_object).cloned().unwrap_or_default();
    let mut records = Vec::new();
    collect(
        if values.len() == 1 { values.into_iter().next().into() } else { values.into() },
        field,
        &mut records,
    );
    if records.is_empty() {
        return Err(ParseError::foreign(no_field(&first, field)));
    }
    Ok(Box::new(records.into_iter().map(|record| Ok((Place::NOWHERE, record)))))
}

fn csv_rows(lines: Lines<impl BufRead>, field: &str) -> Result<Records, ParseError> {
    let (begins, text) = rest(lines)?;
    let title = header_line(&text, field).unwrap_or(0);
    let text = String::from_iter(text.split_inclusive('\n').skip(title));
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator(text.lines().next().unwrap_or_default())).flexible(true);
    let mut reader = builder.trim(csv::Trim::Headers).from_reader(Cursor::new(text));
    let names = reader.headers().map_err(ParseError::new)?.clone();
    let has_column = names.iter().any(|name| name.eq_ignore_ascii_case(field));
    let record = move |cells: csv::Result<StringRecord>| {
        let cells = cells.map_err(ParseError::new)?;
        let line = cells.position().map_or(1, csv::Position::line) + begins.line + title as u64;
        // `analyze` puts a quote before text that a spreadsheet would take for a formula.
        let value = |cell: &str| {
            let bare = cell.strip_prefix('\'').filter(|bare| super::sheet_text(bare) == cell);
            Value::from(bare.unwrap_or(cell))
        };
        let record = Record::from_iter(names.iter().map(String::from).zip(cells.iter().map(value)));
        Ok((Place::new(line - 1, 0), record))
    };
    let is_filled = |cells: &csv::Result<StringRecord>| {
        !cells.as_ref().is_ok_and(|cells| cells.as_slice().trim().is_empty())
    };
    let mut records = reader.into_records().filter(is_filled).map(record);
    if !has_column {
        let first = records.next().and_then(Result::ok).unwrap_or_default().1;
        return Err(ParseError::foreign(no_field(&first, field)));
    }
    Ok(Box::new(records))
}

/// The value of `field`, or of a path such as `task.maze`.
fn find<'a>(record: &'a Record, field: &str) -> Option<&'a Value> {
    let named = record.iter().find(|(name, _)| name.eq_ignore_ascii_case(field));
    record.get(field).or(named.map(|(_, value)| value)).or_else(|| {
        let (outer, inner) = field.split_once('.')?;
        find(record.get(outer)?.as_object()?, inner)
    })
}

fn no_field(record: &Record, field: &str) -> Message {
    let names = short_list(record.keys().map(quoted), 12);
    let others = if record.is_empty() { names } else { format!(", only {names}") };
    say(format!("there is no field {}{others}; ", quoted(field))) + name_the_grid(record)
}

/// The end of a message about a `record` whose grid has not been found.
pub(super) fn name_the_grid(record: &Record) -> Message {
    let is_grid = |value: &Value| {
        let text = grid_text(value).unwrap_or_default();
        let widths = Vec::from_iter(text.lines().map(|row| row.chars().count()));
        let is_rectangle = widths.len() > 1 && widths.iter().all(|&it| it > 1 && it == widths[0]);
        is_rectangle
            || text.starts_with("[[") && text.split("],").any(|row| row.matches(',').count() > 1)
    };
    let grids = Vec::from_iter(record.iter().filter(|(_, value)| is_grid(value)));
    match grids[..] {
        [(name, _)] => {
            say("its grid seems to be in a field, so pass ") + Hint::GridField(Some(name.clone()))
        }
        _ => say("if a field holds the grid, name it with ") + Hint::GridField(None),
    }
}

/// A grid as a file of its own would have it.
fn grid_text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) if text.trim().contains('\n') => Some(text.clone()),
        Value::String(text) if text.contains("\\n") => Some(text.replace("\\n", "\n")),
        Value::String(text) => Some(text.replace('/', "\n")),
        Value::Array(rows) => {
            let lines: Option<Vec<&str>> = rows.iter().map(Value::as_str).collect();
            Some(lines.map_or_else(|| value.to_string(), |lines| lines.join("\n")))
        }
        _ => None,
    }
}

struct Table {
    records: Records,
    field: String,
    /// For the grids.
    options: ReadOptions,
    is_by_product: bool,
    /// How many records have been read.
    count: u64,
}

impl Table {
    fn level(&self, place: Place, record: &Record) -> Result<RawLevel, ParseError> {
        let value =
            find(record, &self.field).ok_or_else(|| place.error(no_field(record, &self.field)))?;
        let scalars = record.iter().filter(|(_, other)| !std::ptr::eq(*other, value));
        let scalars = Vec::from_iter(scalars.filter_map(|(name, value)| match value {
            Value::String(text) => Some((name, text.trim().to_owned())),
            Value::Number(_) | Value::Bool(_) => Some((name, value.to_string())),
            _ => None,
        }));
        let mut options = self.options.clone();
        for (name, value) in &scalars {
            options.mechanics = options.mechanics.union(declared_by(name, value));
        }
        let mut raw = self.grid(value, place, options)?;
        for (name, value) in scalars.iter().filter(|(_, value)| !value.is_empty()) {
            let known = Field::named(name);
            if known.is_some_and(|known| RULES.contains(&known)) {
                raw.set_field(name, value, place)?;
            } else if *name == "id" && is_own_id(value) {
                if !restore_rules(&mut raw.draft, value) && self.options.is_plain() {
                    raw.warnings.push(place.error(
                        "this grid is not the level of its `id`; it has been edited, or the level \
                         had costs that a grid cannot show",
                    ));
                }
            } else if is_label(name, value) {
                // What cannot be a field, such as an index that is no number, is not needed.
                raw.set_field(name, value, place).ok();
            }
        }
        Ok(raw)
    }

    /// The one level that `value` draws, with every message at the `place` of its record.
    fn grid(
        &self,
        value: &Value,
        place: Place,
        mut options: ReadOptions,
    ) -> Result<RawLevel, ParseError> {
        let field = quoted(&self.field);
        let moved = |error: ParseError| error.within(&field, place);
        let text = grid_text(value).filter(|text| !text.trim().is_empty());
        let text = text.ok_or_else(|| place.error(format!("{field} holds no grid; fill it in")))?;
        if value.as_str().is_some_and(|joined| joined.contains('/') && !joined.contains('\n')) {
            options.format.get_or_insert(Format::Text);
        } else if text.starts_with("[[") {
            options.format.get_or_insert(Format::Array);
        }
        let mut levels =
            read::open(Cursor::new(text), None, &options.for_readers()).map_err(moved)?;
        let first = levels
            .next_level()
            .ok_or_else(|| place.error(format!("{field} holds no grid; fill it in")))?;
        let mut raw = first.map_err(moved)?;
        if levels.next_level().is_some() {
            return Err(place.error(format!("{field} holds more than one grid; keep one")));
        }
        raw.warnings = raw.warnings.into_iter().chain(levels.last_warnings()).map(moved).collect();
        raw.landmarks.clear();
        Ok(RawLevel { place, part: None, ..raw })
    }
}

/// The figures that `analyze` writes would go out of date.
fn is_label(name: &str, value: &str) -> bool {
    let is_figure = Column::named(name).is_some()
        && !matches!(name, "name" | "index" | "algorithm" | "id" | "split");
    !is_figure && !name.is_empty() && value.len() <= LONGEST_LABEL && !value.contains('\n')
}

fn is_own_id(id: &str) -> bool {
    id.strip_prefix('m')
        .is_some_and(|hash| hash.len() == 16 && u64::from_str_radix(hash, 16).is_ok())
}

/// Gives `draft` the rules that its `id` was made with, since no column holds them.
fn restore_rules(draft: &mut Draft, id: &str) -> bool {
    let some_keys = (0..=Level::MAX_KEYS as u8).map(KeysNeeded::Any);
    for keys_needed in iter::once(KeysNeeded::All).chain(some_keys) {
        for chaser_speed in [ChaserSpeed::Two, ChaserSpeed::One] {
            for closed_door in ClosedDoor::ALL {
                let mut tried = draft.clone();
                (tried.keys_needed, tried.chaser_speed) = (keys_needed, chaser_speed);
                tried.closed_door = closed_door;
                if tried.clone().build().is_ok_and(|level| level.id().to_string() == id) {
                    *draft = tried;
                    return true;
                }
            }
        }
    }
    false
}

impl LevelSource for Table {
    fn next_level(&mut self) -> Option<Result<RawLevel, ParseError>> {
        let record = self.records.next()?;
        self.count += 1;
        let (place, record) = match record {
            Ok(record) => record,
            Err(error) => return Some(Err(error)),
        };
        let level = self.level(place, &record);
        Some(if place == Place::NOWHERE {
            in_part(level, format!("record {}", self.count))
        } else {
            level
        })
    }

    fn is_by_product(&self) -> bool {
        self.is_by_product
    }
}
