//! What an expression works on: values, and the columns that hold them.

use std::borrow::Cow;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Number,
    Text,
    Truth,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Number => "a number",
            Self::Text => "text",
            Self::Truth => "true or false",
        }
    }
}

/// One cell of a row, or what an expression comes to.
#[derive(Debug, Clone, PartialEq)]
pub enum Value<'a> {
    Empty,
    Number(f64),
    Text(Cow<'a, str>),
    Truth(bool),
}

impl Value<'_> {
    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = *self { Some(number) } else { None }
    }

    pub fn into_owned(self) -> Value<'static> {
        match self {
            Self::Empty => Value::Empty,
            Self::Number(number) => Value::Number(number),
            Self::Text(text) => Value::Text(text.into_owned().into()),
            Self::Truth(truth) => Value::Truth(truth),
        }
    }
}

/// A column that expressions may name. They refer to it by its place in the list given to them.
#[derive(Debug, Clone, Copy)]
pub struct Variable<'a> {
    pub name: &'a str,
    pub kind: Kind,
    /// All the values that a text column can have, if they are known.
    pub choices: &'a [&'a str],
    /// How slow the column is to compute, relative to the others.
    pub effort: u8,
}

/// The cells of one row, computed when asked for.
pub trait Row {
    fn value(&self, variable: usize) -> Value<'_>;
}

impl Row for Vec<Value<'_>> {
    fn value(&self, variable: usize) -> Value<'_> {
        self[variable].clone()
    }
}
