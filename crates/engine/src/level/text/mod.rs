//! Strict level text: optional `field: value` lines, then a row of tiles on each line.

mod fields;
mod read;
mod write;

pub use fields::{Field, check_field_name, normalized, split_field};
pub use read::{ParseLevelError, Rows, Template, parse_all};
pub use write::{Rating, write, write_fields, write_header};
