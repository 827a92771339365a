//! Level text as people type it, in any alphabet, and mazes of thin walls.
//!
//! `read` gathers the lines of one level, `header` takes its title and fields, and `grid` or
//! `lattice` its squares. The engine has the strict reader, and the writer for keymaze's own alphabet.

mod boxes;
mod fast;
mod grid;
mod header;
mod lattice;
mod line;
mod numbers;
mod pieces;
mod read;
mod thin;
mod underscores;
mod write;

pub(super) use boxes::BOXES;
pub use read::parse_level;
pub(crate) use read::read_template;
pub(super) use read::{open, open_in, open_thin};
pub(super) use thin::{POSTS, ThinDrawing, detect_thin};
pub(super) use underscores::UNDERSCORES;
pub(super) use write::{Drawing, revise, revise_thin};
