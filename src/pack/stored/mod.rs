//! A pack's files: made from its levels, and read back.

mod choices;
mod exports;
mod manifest;
mod member;
mod own_keys;
mod tables;

pub use choices::Choices;
pub use exports::{Exported, export, is_only_decorated};
pub use manifest::{Listed, Manifest, Placed, StoredPack};
pub use member::{Filing, Member};
pub use own_keys::{Keys, OwnKeys};
pub use tables::{OwnColumns, levels_and_stats};
