//! Unity's `.asset` files: a `ScriptableObject` whose cells are a flat list, with y pointing up.
//!
//! No two games name their fields alike, so `field_roles` says what each field is for, and both reading
//! and writing go by roles. Writing fills in a sample asset: keymaze's own, or the user's.

mod asset;
mod cells;
mod class;
mod fill;
mod merge;
mod project;
mod read;
mod revise;
mod scripts;
mod values;
mod yaml;

pub use class::UnityClass;
pub(super) use project::{Writer, identifies, is_shared, stands_for};
pub(crate) use project::{is_meta, linked_guid};
pub(super) use read::{open, recognises};
pub(super) use revise::revise;
