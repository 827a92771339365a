//! Level text as people type it, in any alphabet, and mazes of thin walls.
//!
//! `read` gathers the lines of one level, `header` takes its title and fields, and `grid` or `thin`
//! its squares. The engine has the strict reader, and the writer for keymaze's own alphabet.

mod fast;
mod grid;
mod header;
mod line;
mod pieces;
mod read;
mod thin;
mod write;

pub use read::parse_level;
pub(crate) use read::read_template;
pub(super) use read::{open, open_in, open_thin};
pub(super) use thin::{ThinDrawing, detect_thin};
pub(super) use write::{Drawing, revise, revise_thin};
