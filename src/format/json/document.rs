//! Finding the levels in JSON text.

use std::io::BufRead;
use std::ops::Range;

use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::own::read_own;
use super::value::{Excerpt, Object};
use super::write::VERSION;
use crate::format::options::ReadOptions;
use crate::format::source::{Head, Input, Opened, Request, Sketches, Unread};
use crate::format::text::{Lines, ParseError, Place, Sketch, is_fence};
use crate::words::quoted;

/// The longest line of JSON Lines, in MiB: room for the largest level with every cost listed.
const LONGEST_LINE: usize = 1024;

pub(in crate::format) fn recognises(head: &Head) -> bool {
    let opens_value = |rest: &str| rest.trim_start().starts_with(['"', '{', '}', '[']);
    head.has_extension
        || head.text.strip_prefix(['{', '[']).is_some_and(opens_value) && head.text.contains('"')
}

/// Whether the first line is a level on its own, so that the file can be streamed.
pub(in crate::format) fn recognises_lines(head: &Head) -> bool {
    let line = head.first_line();
    if head.has_extension {
        return !matches!(line, "{" | "[");
    }
    let is_whole = line.ends_with('}') || line.len() > Head::LENGTH / 4;
    let is_level = line.starts_with('{') && line.contains("\"rows\"");
    is_level && is_whole && !line.contains("\"levels\"")
}

pub(in crate::format) fn open(mut input: Input) -> Opened {
    Ok(Box::new(Document::new(input.text()?, input.options.clone())?))
}

pub(in crate::format) fn open_lines(input: Input) -> Opened {
    let options = input.options.clone();
    Ok(Box::new(LineReader {
        lines: Lines::new(input.stream(), LONGEST_LINE),
        options,
        is_bare: false,
    }))
}

/// Where in `text` each level lies, if it is JSON.
pub(super) fn level_spans(text: &str) -> Option<Vec<Range<usize>>> {
    Some(Document::new(text.to_owned(), ReadOptions::default()).ok()?.levels.collect())
}

/// The levels of a text: one or more values, each a document, a level or a list of levels.
struct Document {
    text: String,
    levels: std::vec::IntoIter<Range<usize>>,
    /// An offset into the text and its place, from which later places are counted.
    cursor: (usize, Place),
    /// Whether keymaze made the document, and so knows all its keys.
    is_pack: bool,
    options: ReadOptions,
}

impl Document {
    fn new(text: String, options: ReadOptions) -> Result<Self, ParseError> {
        let whole = Excerpt { text: &text, place: Place::START };
        let (mut levels, mut is_pack) = (Vec::new(), false);
        for value in Deserializer::from_str(&text).into_iter::<&RawValue>() {
            let value = value.map_err(|error| whole.syntax_error(&error))?;
            for level in levels_in(value, whole, &mut is_pack)? {
                let start = level.get().as_ptr().addr() - text.as_ptr().addr();
                levels.push(start..start + level.get().len());
            }
        }
        let (levels, cursor) = (levels.into_iter(), (0, whole.place));
        Ok(Self { text, levels, cursor, is_pack, options })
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
        let fix = r#"write {"levels": [{"rows": ["S.K.D"]}]}"#;
        ParseError::foreign(format!("this JSON has no `levels` or `rows`; {fix}"))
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

impl Sketches for Document {}

impl Iterator for Document {
    type Item = Result<Sketch, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        let span = self.levels.next()?;
        let (offset, place) = self.cursor;
        let text = &self.text[span.clone()];
        self.cursor = (span.start, place.within(&self.text[offset..], text));
        Some(Excerpt { text, place: self.cursor.1 }.level(self.is_pack, &self.options))
    }
}

/// JSON Lines, read a line at a time.
struct LineReader<R> {
    lines: Lines<R>,
    options: ReadOptions,
    /// As in the last [`Request`].
    is_bare: bool,
}

fn level_of_line(
    line: Excerpt,
    is_bare: bool,
    options: &ReadOptions,
) -> Result<Sketch, ParseError> {
    if is_bare && let Some(sketch) = read_own(line.text) {
        return Ok(sketch);
    }
    line.level(false, options)
}

impl<R: BufRead + Send> Sketches for LineReader<R> {
    fn split_off(&mut self, request: Request) -> Option<Unread> {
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
        Unread::take(&mut self.lines, request.most_levels, length, Box::new(read))
    }
}

impl<R: BufRead> Iterator for LineReader<R> {
    type Item = Result<Sketch, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.lines.next()? {
                Ok((_, text)) if text.trim().is_empty() || is_fence(text) => {}
                Ok((line, text)) => {
                    let excerpt = Excerpt { text, place: Place::new(line, 1) };
                    return Some(level_of_line(excerpt, self.is_bare, &self.options));
                }
                Err(fault) => return Some(Err(fault)),
            }
        }
    }
}
