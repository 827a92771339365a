//! Level text, read and written.
//!
//! Reading goes from bytes to UTF-8 (`decode`), to the lines of one level (`read`, `line`), to its
//! fields and squares (`fields`, `grid`, `cut`), and ends in a [`Sketch`], as every format does.

mod amend;
mod blocks;
mod census;
mod choice;
mod cut;
mod decode;
mod doubts;
mod encode;
mod error;
mod field_names;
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
mod quote;
mod reach;
mod read;
mod sketch;
mod spaces;
mod square;
mod syntax;
mod template;
pub(crate) mod thin;
mod title;
mod write;

pub(crate) use amend::{Amendment, Passage};
pub(crate) use blocks::whole_block;
pub(crate) use census::{Census, Symbols};
pub use choice::UnknownName;
pub(crate) use choice::named_choice;
pub(crate) use decode::{decode, decoding};
pub(crate) use encode::Encoder;
pub use error::ParseError;
pub(crate) use error::Place;
pub(crate) use field_names::{is_known_field, is_route, misspelling, squashed};
pub(crate) use gaps::{border_gaps, ends_at_gaps};
pub(crate) use goal::keep_nearest_goal;
pub(crate) use grid::ragged;
pub use hint::Hint;
pub(crate) use hint::{Message, say};
pub use legend::Legend;
pub(crate) use line::{Lines, is_fence, unfenced};
pub(crate) use own::{OwnRows, read_own};
pub(crate) use quote::quoted;
pub(crate) use read::Reader;
pub use sketch::Claims;
pub(crate) use sketch::Sketch;
pub use spaces::{Pad, Spaces};
pub(crate) use square::{Square, parse_cost};
pub(crate) use syntax::Syntax;
pub(crate) use template::{Template, read_template};
pub(crate) use title::refuse_mistyped_field;
pub use write::Rating;
#[cfg(feature = "pages")]
pub(crate) use write::write_fields;
pub(crate) use write::{write, write_header};
