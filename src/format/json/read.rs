//! Reading levels from JSON and JSON Lines, so that every error has its line and column.

use std::io::BufRead;
use std::ops::Range;
use std::sync::LazyLock;

use engine::grid::Pos;
use engine::level::text::{check_field_name, normalized};
use engine::level::{Level, Mechanics};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::fast::read_canonical;
use super::syntax::{Excerpt, Object, scalar};
use super::write::{Field, VERSION};
use crate::format::declaring::{FieldForm, declared_by};
use crate::format::error::{Cursor, span_in};
use crate::format::legend::STANDARD;
use crate::format::raw_level::is_known_field;
use crate::format::records::name_the_grid;
use crate::format::source::{
    Head, Input, LevelSource, Lines, Opened, SplitRequest, Unparsed, is_fence, listed,
};
use crate::format::spacing::{self, plain};
use crate::format::symbols::{blank_grid, draw_symbols};
use crate::format::{Hint, Message, ParseError, Place, RawLevel, ReadOptions, array, say};
use crate::words::quoted;

/// The longest line of JSON Lines, in MiB: room for the largest level with every cost listed.
pub(crate) const LONGEST_LINE: usize = 1024;

pub(crate) fn detect(head: &Head) -> bool {
    let opens_value = |rest: &str| rest.trim_start().starts_with(['"', '{', '}', '[']);
    head.has_extension
        || head.text.strip_prefix(['{', '[']).is_some_and(opens_value)
            && head.text.contains('"')
            && !head.begins_with_row()
            && !array::has_row_on_each_line(head.text)
}

/// Whether the first line is a level on its own, so that the file can be streamed.
pub(crate) fn detect_lines(head: &Head) -> bool {
    let line = head.first_line();
    if head.has_extension {
        return !matches!(line, "{" | "[");
    }
    let is_whole = line.ends_with('}') || line.len() > Head::LENGTH / 4;
    let is_level = line.starts_with('{') && line.contains("\"rows\"");
    is_level && is_whole && !line.contains("\"levels\"")
}

pub(crate) fn open(mut input: Input) -> Opened {
    let text = input.text()?;
    let Document { levels, is_pack } = Document::of(&text)?;
    let options = input.options.clone();
    let mut cursor = Cursor::START;
    let levels = levels.into_iter().map(move |span| {
        let place = cursor.advance(&text, span.start);
        Excerpt { text: &text[span], place }.level(is_pack, &options)
    });
    Ok(listed(levels, Vec::new()))
}

pub(crate) fn open_lines(input: Input) -> Opened {
    let options = input.options.clone();
    let lines = Lines::new(input.stream(), LONGEST_LINE);
    Ok(Box::new(LineReader { lines, options, is_bare: false }))
}

/// The levels of a text: one or more values, each a document, a level or a list of levels.
pub(super) struct Document {
    /// Where in the text each lies.
    pub levels: Vec<Range<usize>>,
    /// Whether keymaze made the document, and so knows all its keys.
    is_pack: bool,
}

impl Document {
    pub fn of(text: &str) -> Result<Self, ParseError> {
        let whole = Excerpt { text, place: Place::START };
        let (mut levels, mut is_pack) = (Vec::new(), false);
        for value in serde_json::Deserializer::from_str(text).into_iter::<&RawValue>() {
            let value = value.map_err(|error| whole.syntax_error(&error))?;
            let found = levels_in(value, whole, &mut is_pack)?;
            levels.extend(found.iter().map(|level| span_in(text, level.get())));
        }
        Ok(Self { levels, is_pack })
    }
}

fn levels_in<'a>(
    value: &'a RawValue,
    whole: Excerpt<'a>,
    is_pack: &mut bool,
) -> Result<Vec<&'a RawValue>, ParseError> {
    if let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(value.get()) {
        let are_rows = items.first().is_some_and(|first| first.get().starts_with(['"', '[']));
        return Ok(if are_rows { vec![value] } else { items });
    }
    let object = serde_json::from_str::<Object>(value.get()).unwrap_or_default();
    if object.get("rows").is_some() {
        return Ok(vec![value]);
    }
    let levels = object.get("levels").and_then(|list| serde_json::from_str(list.get()).ok());
    let levels = levels.ok_or_else(|| {
        let fix = r#", or write {"levels": [{"rows": ["S.K.D"]}]}"#;
        ParseError::foreign(
            say("this JSON has no `levels` or `rows`; ") + other_field(value.get()) + fix,
        )
    })?;
    let format = object.get("format").map_or("", |format| format.get());
    *is_pack = format == "\"keymaze-pack\"";
    let is_newer = |version: &&RawValue| version.get().parse().is_ok_and(|n: u64| n > VERSION);
    match object.get("version").filter(is_newer) {
        Some(version) if format.starts_with("\"keymaze") => {
            Err(whole.place_of(version).error(format!(
                "version {} is newer than this keymaze, which reads {VERSION}; upgrade it",
                quoted(version)
            )))
        }
        _ => Ok(levels),
    }
}

/// How to read an `object` whose grid is under another key than `rows`.
fn other_field(object: &str) -> Message {
    name_the_grid(&serde_json::from_str(object).unwrap_or_default())
}

/// JSON Lines, read a line at a time.
struct LineReader<R> {
    lines: Lines<R>,
    options: ReadOptions,
    /// As in the last [`SplitRequest`].
    is_bare: bool,
}

fn level_of_line(
    line: Excerpt,
    is_bare: bool,
    options: &ReadOptions,
) -> Result<RawLevel, ParseError> {
    if is_bare && let Some(raw) = read_canonical(line.text) {
        return Ok(raw);
    }
    line.level(false, options)
}

impl<R: BufRead + Send> LevelSource for LineReader<R> {
    fn next_level(&mut self) -> Option<Result<RawLevel, ParseError>> {
        loop {
            match self.lines.next()? {
                Ok((_, text)) if text.trim().is_empty() || is_fence(text) => {}
                Ok((line, text)) => {
                    let excerpt = Excerpt { text, place: Place::new(line, 1) };
                    return Some(level_of_line(excerpt, self.is_bare, &self.options));
                }
                Err(error) => return Some(Err(error)),
            }
        }
    }

    fn split_off(&mut self, request: SplitRequest) -> Option<Unparsed> {
        self.is_bare = request.is_bare;
        let options = self.options.clone();
        let read = move |line: &[u8], lines_before: u64| {
            let place = Place::new(lines_before + 1, 1);
            let text =
                str::from_utf8(&line[..line.len() - 1]).map_err(|error| place.error(error))?;
            level_of_line(Excerpt { text, place }, request.is_bare, &options)
        };
        let length = |text: &[u8]| {
            let line = &text[..=memchr::memchr(b'\n', text)?];
            if line.starts_with(b"{") && line.ends_with(b"}\n") { Some(line.len()) } else { None }
        };
        Unparsed::take(&mut self.lines, request.most_levels, length, Box::new(read))
    }
}

/// The level of one object in a document that keymaze wrote.
pub(crate) fn read_record(text: &str) -> Result<Level, ParseError> {
    static PLAIN: LazyLock<ReadOptions> = LazyLock::new(ReadOptions::default);
    let raw = Excerpt { text, place: Place::START }.level(true, &PLAIN)?;
    Ok(raw.build(|pos| pos)?.0)
}

/// Whether keymaze gave this `id`, which is still in its quotes.
pub(super) fn is_own_id(id: &str) -> bool {
    id.starts_with("\"m")
}

/// The value of the key `mechanics`, which is a string or a list of them, as level text has it.
fn mechanic_names(value: &RawValue) -> Option<String> {
    let list = serde_json::from_str::<Vec<String>>(value.get()).ok();
    list.map(|names| names.join(", ")).or_else(|| Some(scalar(value)?.into_owned()))
}

/// The mechanics that a level declares, with a key or among its `fields`.
fn declared_in(level: &Object) -> Mechanics {
    let by_key = level.get("mechanics").and_then(mechanic_names);
    let by_key = by_key.and_then(|names| names.parse().ok()).unwrap_or_default();
    let fields = level.get("fields").and_then(|list| serde_json::from_str(list.get()).ok());
    let fields: Vec<Field> = fields.unwrap_or_default();
    fields.iter().map(|field| declared_by(&field.name, &field.value)).fold(by_key, Mechanics::union)
}

impl<'a> Excerpt<'a> {
    /// The level that the whole excerpt is. `in_pack` says that its other keys are of its slot.
    pub fn level(self, in_pack: bool, options: &ReadOptions) -> Result<RawLevel, ParseError> {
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
        let no_rows = || {
            let fix = r#", or add "rows": ["S.K.D"]"#;
            self.place.error(say("this level has no `rows`; ") + other_field(self.text) + fix)
        };
        // keymaze gives each level an id, and never writes JSON in another alphabet.
        let has_id = object.get("id").is_some_and(|id| is_own_id(id.get()));
        let legend = if has_id { &STANDARD } else { &options.legend };
        let legend = &*legend.declaring(options.mechanics.union(declared_in(&object)));
        let list = object.get("rows").ok_or_else(no_rows)?;
        let rows = self.rows(list)?;
        let texts = Vec::from_iter(rows.iter().map(|(_, text)| text.as_str()));
        // A list of cells has no spacing, and neither has what keymaze wrote.
        let is_typed = !has_id && rows.iter().all(|(row, _)| row.get().starts_with('"'));
        let step = if is_typed { options.spacing().step(&texts, legend) } else { Ok(1) };
        let step = step.map_err(|message| self.place_of(list).error(message))?;
        let lengths: Vec<_> =
            texts.iter().map(|text| text.chars().count().div_ceil(step)).collect();
        let row_place = |y: usize| self.place_of(rows[y].0);
        let mut raw = blank_grid(&lengths, options.pad, self.place_of(list), &row_place)?;
        let symbols = |visit: &mut dyn FnMut(usize, usize, &str)| {
            for (y, text) in texts.iter().enumerate() {
                for (x, symbol) in spacing::symbols(text, step, legend).into_iter().enumerate() {
                    visit(x, y, symbol);
                }
            }
        };
        let place = |x: usize, y: usize| self.place_in(&rows[y], x * step);
        draw_symbols(&mut raw, legend, FieldForm::Json, &symbols, &place)
            .map_err(|error| self.mistyped_declaration(&object, &error).unwrap_or(error))?;
        for (number, (key, value)) in object.0.iter().enumerate() {
            if object.0[..number].iter().take(64).any(|(earlier, _)| earlier == key) {
                let message = format!("{} is given twice for one level; keep one", quoted(key));
                return Err(self.place_of(value).error(message));
            }
            let is_figure = has_id && raw.claim_figure(key, value.get());
            if !is_figure && value.get() != "null" {
                self.member(key, value, in_pack, &mut raw)?;
            }
        }
        if !has_id {
            raw.check_symbols(legend, &symbols)?;
        }
        if is_typed && step == 1 {
            options.spacing().refuse_repeats(&raw)?;
        }
        Ok(raw)
    }

    /// The error of a key `mechanics` that names something unknown, if that has caused `error`.
    fn mistyped_declaration(self, object: &Object, error: &ParseError) -> Option<ParseError> {
        error.hints().find(|hint| matches!(hint, Hint::Mechanics(_)))?;
        let value = object.get("mechanics")?;
        let names = mechanic_names(value).filter(|names| !names.is_empty())?;
        Some(self.place_of(value).error(names.parse::<Mechanics>().err()?))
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
            read.push((row, if text.is_ascii() { text } else { plain(&text).into_owned() }));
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
        scalar(cell).and_then(|text| plain(&text).parse().ok()).ok_or_else(|| {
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
        raw: &mut RawLevel,
    ) -> Result<(), ParseError> {
        let place = || self.place_of(value);
        let size = raw.draft.size();
        match (normalized(key).as_str(), scalar(value)) {
            ("rows" | "id", _) => Ok(()),
            ("costs", None) => self.costs(value, raw),
            ("fields", None) => self.fields(value, raw),
            ("comments", None) if !in_pack => {
                let lines: Vec<String> = self.parse(value, "a list of strings")?;
                lines.iter().for_each(|line| raw.draft.labels.add_comment(line));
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
            ("mechanics", None) => {
                match mechanic_names(value) {
                    Some(names) => raw.set_field(key, &names, place())?,
                    None => raw.warnings.push(ignored(key, place())),
                }
                Ok(())
            }
            (_, Some(text)) if is_known_field(key) => raw.set_field(key, &text, place()),
            _ if is_known_field(key) => {
                Err(place().error(format!("{} must be a string or a number", quoted(key))))
            }
            ("cost" | "weights", None) => {
                Err(place().error(format!("{} is not read; call it `costs`", quoted(key))))
            }
            ("start" | "door" | "exit" | "goal" | "keys" | "traps" | "enemies" | "gates", None) => {
                Err(place().error(format!("{} is not read; draw it in the `rows`", quoted(key))))
            }
            (_, Some(text)) if !in_pack => raw.set_field(key, &text, place()),
            (_, text) => match check_field_name(key, &text.unwrap_or_default()).err() {
                Some(message) => Err(place().error(message)),
                None if in_pack => Ok(()),
                None => {
                    raw.warnings.push(ignored(key, place()));
                    Ok(())
                }
            },
        }
    }

    fn costs(self, list: &'a RawValue, raw: &mut RawLevel) -> Result<(), ParseError> {
        const SHAPE: &str = r#"a list of costs, such as [{"x": 7, "y": 1, "cost": 25}]"#;
        for item in self.parse::<Vec<&RawValue>>(list, SHAPE)? {
            let entry: Object = self.parse(item, SHAPE)?;
            let [x, y, cost] =
                ["x", "y", "cost"].map(|key| entry.get(key).and_then(scalar).unwrap_or_default());
            let (Ok(x), Ok(y)) = (x.parse(), y.parse()) else {
                return Err(self.wrong_type(item, SHAPE));
            };
            let listed = cost.parse().and_then(|cost| raw.draft.list_cost(Pos::new(x, y), cost));
            listed.map_err(|message| self.place_of(item).error(message))?;
        }
        Ok(())
    }

    fn fields(self, list: &'a RawValue, raw: &mut RawLevel) -> Result<(), ParseError> {
        const SHAPE: &str = r#"a list of fields, such as [{"name": "theme", "value": "ice"}]"#;
        let (fields, place): (Vec<Field>, _) = (self.parse(list, SHAPE)?, self.place_of(list));
        fields.iter().try_for_each(|field| raw.set_field(&field.name, &field.value, place))
    }

    fn parse<T: Deserialize<'a>>(self, value: &'a RawValue, shape: &str) -> Result<T, ParseError> {
        serde_json::from_str(value.get()).map_err(|_| self.wrong_type(value, shape))
    }

    fn wrong_type(self, value: &RawValue, shape: &str) -> ParseError {
        self.place_of(value).error(format!("this value does not fit here; write {shape}"))
    }
}

fn ignored(key: &str, place: Place) -> ParseError {
    let fix = "put what should travel with the level in `fields`";
    place.error(format!("{} is ignored; {fix}", quoted(key)))
}
