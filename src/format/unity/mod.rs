//! Unity's `.asset` files: a `ScriptableObject` whose cells are a flat list, with y pointing up.
//!
//! No two games name their fields alike, so `roles` says what each field is for, and both reading
//! and writing go by roles. Writing fills in a sample asset: keymaze's own, or the user's.

mod asset;
mod cells;
mod class;
mod fill;
mod project;
mod read;
mod roles;
mod values;
mod yaml;

pub(crate) use class::Class;
pub(super) use project::Writer;
pub(super) use read::read;
pub(crate) use roles::FieldNames;

/// The GUIDs of keymaze's scripts. Assets refer to them, so they never change.
const LEVEL_SCRIPT: &str = "6b6d617a65a04c1e9d2f7c3b58e1a001";
const PACK_SCRIPT: &str = "6b6d617a65a04c1e9d2f7c3b58e1a002";
