//! An object in another program's JSON.

use std::borrow::Cow;
use std::ops::Range;
use std::str::FromStr;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::value::{Excerpt, Object, scalar};
use crate::format::text::{Message, ParseError, Place};
use crate::words::quoted;

/// An object whose members are read when they are asked for. A `null` counts as absent.
pub(in crate::format) struct Node<'a> {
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
        let mut spans = Vec::new();
        for item in self.list::<&RawValue>(key, "a list")? {
            let start = item.get().as_ptr().addr() - self.file.as_ptr().addr();
            spans.push(start..start + item.get().len());
        }
        Ok(spans)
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

    pub fn number<T: FromStr>(&self, key: &str) -> Result<Option<T>, ParseError> {
        let Some(value) = self.get(key) else { return Ok(None) };
        match scalar(value).and_then(|text| text.parse().ok()) {
            Some(number) => Ok(Some(number)),
            None => Err(self.misfit(key, value, "a number in range")),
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
        serde_json::from_str(value.get()).map_err(|_| self.misfit(key, value, shape))
    }

    pub fn child(&self, key: &str) -> Result<Option<Self>, ParseError> {
        self.get(key).map(|value| self.object(key, value)).transpose()
    }

    /// The objects of a list, or none if it is absent.
    pub fn children(&self, key: &str) -> Result<Vec<Self>, ParseError> {
        let mut children = Vec::new();
        for item in self.list(key, "a list")? {
            children.push(self.object(key, item)?);
        }
        Ok(children)
    }

    /// `value`, which lies under `key`, as an object.
    pub fn object(&self, key: &str, value: &'a RawValue) -> Result<Self, ParseError> {
        match serde_json::from_str(value.get()) {
            Ok(members) => Ok(Self { file: self.file, text: value.get(), members }),
            Err(_) => Err(self.misfit(key, value, "an object")),
        }
    }

    fn misfit(&self, key: &str, value: &RawValue, shape: &str) -> ParseError {
        let (key, place) = (quoted(key), Place::START.within(self.file, value.get()));
        place.error(format!("{key} must hold {shape} here; save the file again from its editor"))
    }
}
