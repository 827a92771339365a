//! Level text, read and written.
//!
//! Reading goes from bytes to UTF-8 (`decode`), to the lines of one level (`read`, `line`), to its
//! fields and squares (`fields`, `grid`, `cut`), and ends in a [`Sketch`], as every format does.

mod amend;
mod blocks;
mod census;
mod cut;
mod decode;
mod doubts;
mod encode;
mod entry;
mod error;
mod fields;
mod gaps;
mod goal;
mod grid;
mod held;
mod hint;
mod legend;
mod line;
mod line_ends;
mod own;
mod reach;
mod read;
mod sketch;
mod spaces;
mod square;
mod syntax;
mod template;
pub(crate) mod thin;
mod title;

pub(crate) use amend::{Amendment, Passage};
pub(crate) use blocks::whole_block;
pub(crate) use census::{Census, Symbols};
pub(crate) use decode::{decode, decoding};
pub(crate) use encode::Encoder;
pub(super) use entry::*;
pub use error::ParseError;
pub(crate) use error::Place;
pub(crate) use fields::{is_known_field, is_route};
pub(crate) use gaps::{border_gaps, ends_at_gaps};
pub(crate) use goal::keep_nearest_goal;
pub(crate) use grid::ragged;
pub use hint::Hint;
pub(crate) use hint::{Message, say};
pub use legend::Legend;
pub(crate) use line::{Lines, is_fence, unfenced};
pub(crate) use own::read_own;
pub(crate) use read::Reader;
pub use read::parse_level;
pub use sketch::Claims;
pub(crate) use sketch::Sketch;
pub use spaces::{Pad, Spaces};
pub(crate) use square::Square;
pub(crate) use syntax::Syntax;
pub(crate) use template::read_template;
pub(crate) use title::refuse_mistyped_field;
