//! Unity's `.asset` files: a `ScriptableObject` whose cells are a flat list, with y pointing up.
//!
//! No two games name their fields alike, so `field_roles` says what each field is for, and both reading
//! and writing go by roles. Writing fills in a sample asset: keymaze's own, or the user's.

mod asset;
mod class;
mod columns;
mod direction;
mod fill;
mod project;
mod read;
mod revise;
mod scripts;
mod yaml;

pub use class::UnityClass;
pub(super) use project::{Writer, identifies, is_equivalent, is_shared};
pub(crate) use project::{is_meta, linked_guid};
pub(super) use read::{detect, open};
pub(super) use revise::revise;
