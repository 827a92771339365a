//! JSON and JSON Lines, in a shape that Unity's `JsonUtility` can load: no nested arrays, no maps
//! and no nulls. `docs/levels.schema.json` describes it.

mod fast;
mod read;
mod records;
mod revise;
mod syntax;
pub(super) mod tasks;
mod write;

pub(crate) use read::read_record;
pub(super) use read::{LONGEST_LINE, detect, detect_lines, open, open_lines};
pub(crate) use records::{Record, records};
pub(super) use revise::{revise, revise_line};
#[cfg(feature = "tiled")]
pub(super) use syntax::scalar;
pub(super) use syntax::{Items, Members, Node, syntax_error};
pub(crate) use write::LevelRecord;
pub(super) use write::Writer;
