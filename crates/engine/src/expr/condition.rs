//! Parsed expressions: a [`Formula`] comes to a number, and a [`Condition`] to true or false.

use super::node::{Checked, Node};
use super::{ExprError, Kind, Row, Variable, parse};
use crate::words::grouped;

/// An expression that comes to a number.
#[derive(Debug, Clone)]
pub struct Formula {
    source: String,
    node: Node,
    effort: u8,
}

impl Formula {
    /// Parses and type-checks `source`, which may name the `variables`.
    pub fn parse(source: &str, variables: &[Variable]) -> Result<Self, ExprError> {
        let Checked { node, effort, .. } = parse::parse(source, variables, Kind::Number)?;
        Ok(Self { source: source.trim().to_owned(), node, effort })
    }

    /// `None` if it needs an empty cell or divides by zero.
    pub fn eval(&self, row: &impl Row) -> Option<f64> {
        self.node.eval(row).number()
    }

    /// The [effort](Variable::effort) of its slowest variable.
    pub fn effort(&self) -> u8 {
        self.effort
    }

    /// The places of the variables that it names.
    pub fn variables(&self) -> Vec<usize> {
        let mut found = Vec::new();
        self.node.list_variables(&mut found);
        found
    }

    /// The place of the variable, if it is one and no more.
    pub(crate) fn as_variable(&self) -> Option<usize> {
        if let Node::Variable(variable) = self.node { Some(variable) } else { None }
    }

    /// Its text.
    pub fn source(&self) -> &str {
        &self.source
    }
}

/// An expression that is true or false. The default one always holds.
///
/// It keeps the parts that `and` joins, and tests the cheapest first.
#[derive(Debug, Clone, Default)]
pub struct Condition {
    source: String,
    parts: Vec<Checked>,
}

/// For each part of a condition, what it saw of the rows that the earlier parts let through.
#[derive(Debug, Clone, Default)]
pub struct Rejections(Vec<Seen>);

#[derive(Debug, Clone, Copy)]
struct Seen {
    rows: u64,
    rejected: u64,
    least: f64,
    most: f64,
}

impl Seen {
    const NOTHING: Self =
        Self { rows: 0, rejected: 0, least: f64::INFINITY, most: f64::NEG_INFINITY };

    fn merge(&mut self, other: Self) {
        self.rows += other.rows;
        self.rejected += other.rejected;
        (self.least, self.most) = (self.least.min(other.least), self.most.max(other.most));
    }
}

impl Rejections {
    /// Adds the counts of `other`, which were kept for the same condition.
    pub fn merge(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), Seen::NOTHING);
        for (seen, &other) in self.0.iter_mut().zip(&other.0) {
            seen.merge(other);
        }
    }
}

impl Condition {
    /// Parses and type-checks `source`, which may name the `variables`.
    pub fn parse(source: &str, variables: &[Variable]) -> Result<Self, ExprError> {
        let parts = match parse::parse(source, variables, Kind::Truth)? {
            Checked { node: Node::All(parts), .. } => parts,
            whole => vec![whole],
        };
        Ok(Self { source: source.to_owned(), parts })
    }

    /// Whether it has no parts, and so always holds.
    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    /// The [effort](Variable::effort) of its slowest variable.
    pub fn effort(&self) -> u8 {
        self.parts.last().map_or(0, |part| part.effort)
    }

    /// Whether `row` meets it. A comparison with an empty cell is false.
    pub fn holds(&self, row: &impl Row) -> bool {
        self.parts.iter().all(|part| part.node.holds(row))
    }

    /// How far `row` is from meeting it: 0 if it does, and the less the nearer.
    pub fn shortfall(&self, row: &impl Row) -> f64 {
        self.parts.iter().map(|part| part.node.shortfall(row)).sum()
    }

    /// Whether it fails for any row that is like `row` in the variables that are `known`.
    pub fn is_ruled_out(&self, row: &impl Row, known: impl Fn(usize) -> bool) -> bool {
        self.parts.iter().any(|part| {
            let mut variables = Vec::new();
            part.node.list_variables(&mut variables);
            !variables.is_empty() && variables.into_iter().all(&known) && !part.node.holds(row)
        })
    }

    /// Its text.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// Like [`holds`](Self::holds), keeping account in `rejections`.
    #[inline]
    pub fn admits(&self, row: &impl Row, rejections: &mut Rejections) -> bool {
        rejections.0.resize(self.parts.len(), Seen::NOTHING);
        self.parts.iter().zip(&mut rejections.0).all(|(part, seen)| {
            let holds = part.node.holds(row);
            // `min` and `max` ignore a NaN.
            let number = part.node.subject().and_then(|n| n.eval(row).number()).unwrap_or(f64::NAN);
            seen.merge(Seen { rows: 1, rejected: (!holds).into(), least: number, most: number });
            holds
        })
    }

    /// A line for each part: how many rows it rejected, and the range that it saw.
    pub fn explain(&self, rejections: &Rejections) -> Vec<String> {
        let line = |(part, seen): (&Checked, &Seen)| {
            let text = &self.source[part.span.clone()];
            let tidy = |number: f64| (number * 1e3).round() / 1e3;
            let range = if seen.least <= seen.most {
                format!("; it saw {} to {}", tidy(seen.least), tidy(seen.most))
            } else {
                String::new()
            };
            format!("`{text}` rejected {} of {}{range}", grouped(seen.rejected), grouped(seen.rows))
        };
        self.parts.iter().zip(&rejections.0).map(line).collect()
    }
}
