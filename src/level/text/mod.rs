//! Level text, read and written.
//!
//! Reading goes from bytes to UTF-8 (`decode`), to the lines of one level (`read`, `line`), to its
//! fields and squares (`fields`, `grid`, `spaces`), and ends in a [`Sketch`], as every format does.

mod decode;
mod error;
mod fields;
mod grid;
mod legend;
mod line;
mod read;
mod sketch;
mod spaces;
mod template;
mod title;
mod write;

pub(crate) use decode::{decode, decoding};
pub use error::ParseError;
pub(crate) use error::{Place, quoted};
pub(crate) use fields::{is_known_field, misspelling, parse_cost, squashed};
pub(crate) use grid::ragged;
pub(crate) use legend::{Legend, Square};
pub(crate) use line::{Lines, is_fence, unfenced};
pub(crate) use read::{Reader, Syntax};
pub use sketch::Claims;
pub(crate) use sketch::Sketch;
pub(crate) use spaces::Spaces;
pub(crate) use template::{Template, read_template};
pub(crate) use title::refuse_mistyped_field;
pub(crate) use write::{Rating, write, write_fields, write_header};
