//! Level text, read and written.

mod write;

pub(crate) use write::{Rating, write};
