//! Values, the checked tree of an expression, and its evaluation.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::ops::Range;

/// The type of a column or an expression.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A number.
    Number,
    /// Text, which can be compared only for equality.
    Text,
    /// True or false.
    Truth,
}

impl Kind {
    /// The type in words, such as `a number`.
    pub(crate) fn name(self) -> &'static str {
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
    /// No value, such as the steps of an unsolvable level.
    Empty,
    /// A number.
    Number(f64),
    /// Text.
    Text(Cow<'a, str>),
    /// True or false.
    Truth(bool),
}

impl Value<'_> {
    /// The number, if it is one.
    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = *self { Some(number) } else { None }
    }

    /// The same value, borrowing nothing.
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
    /// What expressions call it, in any case.
    pub name: &'a str,
    /// The type of its values.
    pub kind: Kind,
    /// All the values that a text column can have, if they are known.
    pub choices: &'a [&'a str],
    /// How slow the column is to compute, relative to the others.
    pub effort: u8,
}

/// The cells of one row, computed when asked for.
pub trait Row {
    /// The cell of the variable at this place in the list that the expression was parsed with.
    ///
    /// # Panics
    ///
    /// May panic if the row has no such variable.
    fn value(&self, variable: usize) -> Value<'_>;
}

impl Row for Vec<Value<'_>> {
    fn value(&self, variable: usize) -> Value<'_> {
        self[variable].clone()
    }
}

pub type Arithmetic = fn(f64, f64) -> f64;

/// Runs of one operator are flat lists, so only brackets and prefixes make a tree deep.
#[derive(Debug, Clone)]
pub enum Node {
    Constant(Value<'static>),
    Variable(usize),
    /// A first number, and what is done to it in turn.
    Chain(Box<Node>, Vec<(Arithmetic, Node)>),
    Compare(Box<[Node; 2]>, fn(Ordering) -> bool),
    /// A number and its inclusive bounds.
    Within(Box<[Node; 3]>),
    Not(Box<Node>),
    All(Vec<Checked>),
    Any(Vec<Checked>),
}

/// A node with what the parser knows of it.
#[derive(Debug, Clone)]
pub struct Checked {
    pub node: Node,
    pub kind: Kind,
    pub span: Range<usize>,
    /// That of the slowest variable in it.
    pub effort: u8,
}

impl Node {
    pub fn list_variables(&self, found: &mut Vec<usize>) {
        let parts: Vec<&Self> = match self {
            Self::Constant(_) => return,
            Self::Variable(variable) => return found.push(*variable),
            Self::Chain(first, rest) => {
                rest.iter().map(|(_, node)| node).chain([&**first]).collect()
            }
            Self::Compare(sides, _) => sides.iter().collect(),
            Self::Within(parts) => parts.iter().collect(),
            Self::Not(node) => vec![node],
            Self::All(parts) | Self::Any(parts) => parts.iter().map(|part| &part.node).collect(),
        };
        for part in parts {
            part.list_variables(found);
        }
    }

    pub fn eval<'a>(&'a self, row: &'a impl Row) -> Value<'a> {
        match self {
            Self::Constant(Value::Text(text)) => Value::Text(text.as_ref().into()),
            Self::Constant(value) => value.clone(),
            Self::Variable(variable) => row.value(*variable),
            Self::Chain(first, rest) => {
                let apply = |sum, (operator, node): &(Arithmetic, Node)| {
                    Some(operator(sum, node.eval(row).number()?))
                        .filter(|sum: &f64| sum.is_finite())
                };
                let result = first.eval(row).number().and_then(|n| rest.iter().try_fold(n, apply));
                result.map_or(Value::Empty, Value::Number)
            }
            Self::Compare(sides, accepts) => {
                Value::Truth(order(&sides[0].eval(row), &sides[1].eval(row)).is_some_and(accepts))
            }
            Self::Within(parts) => {
                Value::Truth(match parts.each_ref().map(|n| n.eval(row).number()) {
                    [Some(number), Some(low), Some(high)] => (low..=high).contains(&number),
                    _ => false,
                })
            }
            Self::Not(node) => match node.eval(row) {
                Value::Truth(truth) => Value::Truth(!truth),
                _ => Value::Empty,
            },
            Self::All(parts) => Value::Truth(parts.iter().all(|part| part.node.holds(row))),
            Self::Any(parts) => Value::Truth(parts.iter().any(|part| part.node.holds(row))),
        }
    }

    pub fn holds(&self, row: &impl Row) -> bool {
        self.eval(row) == Value::Truth(true)
    }

    /// What a comparison looks at: its side that is not a constant.
    pub fn subject(&self) -> Option<&Self> {
        match self {
            Self::Compare(sides, _) => sides.iter().find(|side| !matches!(side, Self::Constant(_))),
            Self::Within(parts) => Some(&parts[0]),
            Self::Not(node) => node.subject(),
            _ => None,
        }
    }
}

/// An empty cell is neither less than, equal to nor greater than anything.
fn order(left: &Value, right: &Value) -> Option<Ordering> {
    match (left, right) {
        (Value::Number(left), Value::Number(right)) => left.partial_cmp(right),
        (Value::Text(left), Value::Text(right)) => Some(left.cmp(right)),
        (Value::Truth(left), Value::Truth(right)) => Some(left.cmp(right)),
        _ => None,
    }
}

/// Of a part that fails and gives no direction, such as one on words or on an empty cell.
const NO_GRADIENT: f64 = 1.0;
/// Added to a gap, so that `x > 5` falls short at 5.
const LEAST: f64 = 1e-6;

impl Node {
    /// How far `row` is from meeting it, for a search to steer by.
    ///
    /// 0 if it holds. Otherwise the gap between a comparison's sides, as a share of its bound, so
    /// that parts in different units can be added.
    pub fn shortfall(&self, row: &impl Row) -> f64 {
        if self.holds(row) {
            return 0.0;
        }
        let number = |node: &Self| node.eval(row).number();
        let gap = |value: f64, bound: f64| (value - bound).abs() / bound.abs().max(1.0) + LEAST;
        let between = |sides: &[Self; 2]| match (&sides[0], sides.each_ref().map(number)) {
            (Self::Constant(_), [Some(bound), Some(value)]) | (_, [Some(value), Some(bound)]) => {
                gap(value, bound)
            }
            _ => NO_GRADIENT,
        };
        match self {
            Self::All(parts) => parts.iter().map(|part| part.node.shortfall(row)).sum(),
            Self::Any(parts) => {
                parts.iter().map(|part| part.node.shortfall(row)).fold(f64::MAX, f64::min)
            }
            Self::Compare(sides, _) => between(sides),
            Self::Not(inner) => match &**inner {
                Self::Compare(sides, _) => between(sides),
                _ => NO_GRADIENT,
            },
            Self::Within(parts) => match parts.each_ref().map(number) {
                [Some(value), Some(low), Some(high)] => {
                    gap(value, if value < low { low } else { high })
                }
                _ => NO_GRADIENT,
            },
            _ => NO_GRADIENT,
        }
    }
}
