//! The checked tree of an expression, and its evaluation.

use std::cmp::Ordering;
use std::ops::Range;

use super::{Kind, Row, Value};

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
            Self::Not(node) => Value::Truth(!node.holds(row)),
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
