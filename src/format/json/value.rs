//! JSON that is read only as far as it is needed, so that every value keeps its place in the file.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::format::text::{ParseError, Place};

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
            _ => "mend the JSON here",
        };
        self.place.within(self.text, &line[at..]).error(format!("{what}; {fix}"))
    }
}

/// The text of a string, a boolean or a number, of which `4.0` is `4`.
pub(in crate::format) fn scalar(value: &RawValue) -> Option<Cow<'_, str>> {
    match value.get().as_bytes().first()? {
        b'[' | b'{' => None,
        b'"' => serde_json::from_str(value.get()).ok().map(Cow::Owned),
        _ => Some(value.get().trim_end_matches(".0").into()),
    }
}
