//! The language of filters and rankings: expressions over a caller's columns.
//!
//! An expression is parsed and type-checked once, and can then be evaluated for any row.

mod condition;
mod error;
mod formula;
mod lex;
mod node;
pub mod number;
mod parse;
mod shortfall;
#[cfg(test)]
mod tests;
mod value;

pub use condition::{Condition, Rejections};
pub use error::ExprError;
pub use formula::Formula;
pub use value::{Kind, Row, Value, Variable};
