//! The language of filters and rankings: expressions over a caller's columns.
//!
//! An expression is parsed and type-checked once, and can then be evaluated for any row.

mod condition;
mod node;
pub mod number;
mod parse;
#[cfg(test)]
mod tests;

pub use condition::{Condition, Formula, Rejections};
pub use node::{Kind, Row, Value, Variable};
pub use parse::ExprError;
