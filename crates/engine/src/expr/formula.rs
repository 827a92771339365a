//! An expression that comes to a number.

use super::node::{Checked, Node};
use super::{ExprError, Kind, Row, Variable, parse};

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

    /// The places of the variables that it names.
    pub fn variables(&self) -> Vec<usize> {
        let mut found = Vec::new();
        self.node.list_variables(&mut found);
        found
    }

    /// The place of the variable, if it is one and no more.
    pub fn as_variable(&self) -> Option<usize> {
        if let Node::Variable(variable) = self.node { Some(variable) } else { None }
    }

    pub fn source(&self) -> &str {
        &self.source
    }
}
