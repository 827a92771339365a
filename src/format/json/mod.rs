//! JSON and JSON Lines, in a shape that Unity's `JsonUtility` can load: no nested arrays, no maps
//! and no nulls. `docs/levels.schema.json` describes it.

mod document;
mod level;
mod write;

pub(super) use document::{Document, LineReader};
pub(crate) use write::LevelRecord;
pub(super) use write::Writer;

const FORMAT: &str = "keymaze-levels";
const VERSION: u64 = 1;
