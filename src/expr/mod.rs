//! The language of filters and rankings: expressions over a caller's columns.
//!
//! An expression is parsed and type-checked once, and can then be evaluated for any row.

mod condition;
mod error;
mod lex;
mod node;
pub mod number;
mod parse;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

pub use condition::{Condition, Rejections};
pub use error::ExprError;
use node::{Checked, Node};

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

/// An expression that comes to a number.
#[derive(Debug, Clone)]
pub struct Formula {
    source: String,
    node: Node,
    effort: u8,
}

impl Formula {
    pub fn parse(source: &str, variables: &[Variable]) -> Result<Self, ExprError> {
        let Checked { node, effort, .. } = parse::parse(source, variables, Kind::Number)?;
        Ok(Self { source: source.trim().to_owned(), node, effort })
    }

    /// `None` if it needs an empty cell or divides by zero.
    pub fn eval(&self, row: &impl Row) -> Option<f64> {
        self.node.eval(row).number()
    }

    /// That of its slowest variable.
    pub fn effort(&self) -> u8 {
        self.effort
    }

    pub fn source(&self) -> &str {
        &self.source
    }
}
