//! A pack's files: made from its levels, and read back.

mod exports;
mod manifest;
mod member;
mod originals;
mod tables;

pub use exports::{Exported, export};
pub use manifest::{Filled, Manifest, Placed, StoredPack};
pub use member::{Filing, Member};
pub use originals::{Choices, make_originals};
pub use tables::{OwnColumns, levels_and_stats};
