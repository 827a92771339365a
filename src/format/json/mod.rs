//! JSON and JSON Lines, in a shape that Unity's `JsonUtility` can load: no nested arrays, no maps
//! and no nulls. `docs/levels.schema.json` describes it.

mod document;
mod items;
mod level;
mod members;
mod node;
mod own;
mod revise;
mod value;
mod write;

pub(super) use document::{open, open_lines, recognises, recognises_lines};
pub(super) use items::Items;
pub(crate) use level::read_record;
pub(super) use members::Members;
pub(super) use node::Node;
pub(super) use revise::{revise, revise_line};
#[cfg(feature = "tiled")]
pub(super) use value::scalar;
pub(crate) use write::LevelRecord;
pub(super) use write::Writer;
