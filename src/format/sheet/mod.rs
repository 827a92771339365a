//! One level drawn in a spreadsheet, a square to a cell.

mod read;
mod recognise;
mod revise;
mod write;

pub(super) use read::open;
pub(super) use recognise::recognises;
pub(super) use revise::revise;
pub(crate) use write::sheet_text;
pub(super) use write::{Drawing, is_bare_twin};
