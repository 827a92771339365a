//! JSON that keeps its place in the file and its layout, for errors and for changes in place.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use engine::level::text::normalized;
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::format::error::span_in;
use crate::format::{Message, ParseError, Place};
use crate::words::quoted;

/// An object's members in order, their values not yet read.
#[derive(Default)]
pub(super) struct Object<'a>(pub Vec<(String, &'a RawValue)>);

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
        f.write_str("an object")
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
            _ => "fix the JSON here",
        };
        self.place.within(self.text, &line[at..]).error(format!("{what}; {fix}"))
    }
}

/// The `error` in a `text` that begins at `place`.
pub(crate) fn syntax_error(text: &str, place: Place, error: &serde_json::Error) -> ParseError {
    Excerpt { text, place }.syntax_error(error)
}

/// The text of a string, a boolean or a number, of which `4.0` is `4`.
pub(crate) fn scalar(value: &RawValue) -> Option<Cow<'_, str>> {
    match value.get().as_bytes().first()? {
        b'[' | b'{' => None,
        b'"' => serde_json::from_str(value.get()).ok().map(Cow::Owned),
        _ => Some(value.get().trim_end_matches(".0").into()),
    }
}

/// An object whose members are read when they are asked for. A `null` counts as absent.
pub(crate) struct Node<'a> {
    file: &'a str,
    text: &'a str,
    members: Object<'a>,
}

impl<'a> Node<'a> {
    /// The object that the whole `file` is.
    pub fn root(file: &'a str) -> Result<Self, ParseError> {
        let whole = Excerpt { text: file, place: Place::START };
        let members = serde_json::from_str(file).map_err(|error| whole.syntax_error(&error))?;
        Ok(Self { file, text: file.trim_start(), members })
    }

    /// The object at one of the [`spans`](Self::spans) of `file`.
    pub fn at(file: &'a str, span: Range<usize>) -> Result<Self, ParseError> {
        let mut node = Self { file, text: &file[span], members: Object::default() };
        let members = serde_json::from_str(node.text);
        node.members =
            members.map_err(|_| node.error("this must be an object; save the file again"))?;
        Ok(node)
    }

    /// Where in the file each item of a list lies, for reading them later.
    pub fn spans(&self, key: &str) -> Result<Vec<Range<usize>>, ParseError> {
        let items = self.list::<&RawValue>(key, "a list")?;
        Ok(items.iter().map(|item| span_in(self.file, item.get())).collect())
    }

    /// Counts lines from the top of the file, so it is for errors alone.
    pub fn error(&self, message: impl Into<Message>) -> ParseError {
        Place::START.within(self.file, self.text).error(message)
    }

    pub fn get(&self, key: &str) -> Option<&'a RawValue> {
        self.members.get(key).filter(|value| value.get() != "null")
    }

    #[cfg(feature = "tiled")]
    pub fn members(&self) -> impl Iterator<Item = (&str, &'a RawValue)> {
        self.members.0.iter().map(|(key, value)| (key.as_str(), *value))
    }

    /// A string, a number or a boolean, as text.
    pub fn text(&self, key: &str) -> Option<Cow<'a, str>> {
        self.get(key).and_then(scalar)
    }

    /// The same, or an empty string.
    pub fn string(&self, key: &str) -> String {
        self.text(key).unwrap_or_default().into_owned()
    }

    /// Any value, or `null`.
    pub fn value(&self, key: &str) -> Value {
        self.get(key).and_then(|value| serde_json::from_str(value.get()).ok()).unwrap_or_default()
    }

    pub fn number<T: FromStr>(&self, key: &str) -> Result<Option<T>, ParseError> {
        let Some(value) = self.get(key) else { return Ok(None) };
        match scalar(value).and_then(|text| text.parse().ok()) {
            Some(number) => Ok(Some(number)),
            None => Err(self.wrong_type(key, value, "a number in range")),
        }
    }

    pub fn required<T: FromStr>(&self, key: &str) -> Result<T, ParseError> {
        let missing =
            || self.error(format!("`{key}` is missing; save the file again from its editor"));
        self.number(key)?.ok_or_else(missing)
    }

    /// The items of a list, or none if it is absent.
    pub fn list<T: Deserialize<'a>>(&self, key: &str, shape: &str) -> Result<Vec<T>, ParseError> {
        let Some(value) = self.get(key) else { return Ok(Vec::new()) };
        serde_json::from_str(value.get()).map_err(|_| self.wrong_type(key, value, shape))
    }

    pub fn child(&self, key: &str) -> Result<Option<Self>, ParseError> {
        self.get(key).map(|value| self.object(key, value)).transpose()
    }

    /// The objects of a list, or none if it is absent.
    pub fn children(&self, key: &str) -> Result<Vec<Self>, ParseError> {
        self.list(key, "a list")?.into_iter().map(|item| self.object(key, item)).collect()
    }

    /// `value`, which lies under `key`, as an object.
    fn object(&self, key: &str, value: &'a RawValue) -> Result<Self, ParseError> {
        match serde_json::from_str(value.get()) {
            Ok(members) => Ok(Self { file: self.file, text: value.get(), members }),
            Err(_) => Err(self.wrong_type(key, value, "an object")),
        }
    }

    fn wrong_type(&self, key: &str, value: &RawValue, shape: &str) -> ParseError {
        let key = quoted(key);
        let place = Place::START.within(self.file, value.get());
        place.error(format!("{key} must hold {shape} here; save the file again from its editor"))
    }
}

/// An object as it is written.
pub(crate) struct Members {
    members: Vec<Member>,
    /// The white space before the closing brace.
    end: String,
}

struct Member {
    key: String,
    /// The key as it is written, with the white space round it and its colon.
    lead: String,
    value: String,
}

impl Members {
    /// `None` unless `text` is an object.
    pub fn of(text: &str) -> Option<Self> {
        let (text, mut members) = (text.trim(), Vec::new());
        let mut done = 1;
        for (key, value) in serde_json::from_str::<Object>(text).ok()?.0 {
            let span = span_in(text, value.get());
            let between = &text[done..span.start];
            let lead = between.trim_start().strip_prefix(',').unwrap_or(between).to_owned();
            members.push(Member { key: normalized(&key), lead, value: value.get().to_owned() });
            done = span.end;
        }
        Some(Self { members, end: text[done..text.len() - 1].to_owned() })
    }

    /// The text of a member's value.
    pub fn get(&self, key: &str) -> Option<&str> {
        let key = normalized(key);
        self.members.iter().find(|member| member.key == key).map(|member| member.value.as_str())
    }

    /// Gives a member the JSON `value`. A new one goes last.
    pub fn set(&mut self, key: &str, value: impl fmt::Display) {
        let (name, value) = (normalized(key), value.to_string());
        if let Some(member) = self.members.iter_mut().find(|member| member.key == name) {
            member.value = value;
        } else {
            let lead = format!("{}\"{key}\": ", self.indent());
            self.members.push(Member { key: name, lead, value });
        }
    }

    pub fn remove(&mut self, key: &str) {
        if let Some(place) = self.members.iter().position(|member| member.key == normalized(key)) {
            self.members.remove(place);
        }
    }

    /// The list under `key`, or an empty one.
    pub fn items(&self, key: &str) -> Items {
        self.get(key).and_then(Items::of).unwrap_or_default()
    }

    /// The white space before a member, with its line break if it has one.
    pub fn indent(&self) -> &str {
        let lead = self.members.last().map_or("", |member| &member.lead);
        &lead[..lead.len() - lead.trim_start().len()]
    }

    /// The object's text.
    pub fn text(&self) -> String {
        let members = self.members.iter().map(|member| [&*member.lead, &member.value].concat());
        format!("{{{}{}}}", Vec::from_iter(members).join(","), self.end)
    }
}

/// A list as it is written.
#[derive(Default)]
pub(crate) struct Items {
    /// The text of each item.
    pub values: Vec<String>,
    /// What stands before the first item, between each two, and after the last.
    gaps: Vec<String>,
}

impl Items {
    /// `None` unless `text` is a list.
    pub fn of(text: &str) -> Option<Self> {
        let (text, mut list, mut done) = (text.trim(), Self::default(), 1);
        for item in serde_json::from_str::<Vec<&RawValue>>(text).ok()? {
            let span = span_in(text, item.get());
            list.gaps.push(text[done..span.start].to_owned());
            list.values.push(item.get().to_owned());
            done = span.end;
        }
        list.gaps.push(text[done..text.len() - 1].to_owned());
        Some(list)
    }
}

impl fmt::Display for Items {
    /// Items that were added are set apart as the last two were.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (end, gaps) = self.gaps.split_last().map_or(("", &[][..]), |(end, gaps)| (end, gaps));
        let further = match gaps {
            [] => ",".to_owned(),
            [first] => format!(",{first}"),
            [.., last] => last.clone(),
        };
        f.write_str("[")?;
        for (place, value) in self.values.iter().enumerate() {
            let usual = if place == 0 { "" } else { &further };
            write!(f, "{}{value}", gaps.get(place).map_or(usual, String::as_str))?;
        }
        write!(f, "{end}]")
    }
}
