//! Columns, and a choice of them. One table drives the CSV, expressions and the docs.

mod choice;
mod column;
mod datum;
mod table;

pub use choice::{Columns, ColumnsError};
pub use column::{Column, Effort, Provenance};
pub use datum::{Datum, Shape};
pub use table::{COLUMNS, SPLIT_OPTION, default_tolerance, greatest_value, variables};
