//! The files that one export consists of.

use std::path::Path;

pub(in crate::format) const MAGIC: &[u8] = b"\x93NUMPY";
pub(super) const GRIDS: &str = "grids.npy";
pub(super) const COSTS: &str = "costs.npy";
pub(super) const INDICES: &str = "indices.npy";
pub(super) const IDS: &str = "ids.npy";
pub(super) const SPLITS: &str = "splits.npy";
pub(super) const SEARCHED: &str = "searched.npy";
pub(super) const PASSABLE: &str = "passable.npy";
pub(super) const OBJECTIVES: &str = "objectives.npy";
pub(in crate::format) const COMPANIONS: &[&str] =
    &[COSTS, INDICES, IDS, SPLITS, SEARCHED, PASSABLE, OBJECTIVES];

/// The companions of `grids` that only some exports have.
pub(in crate::format) fn optional_files(grids: Option<&Path>) -> [String; 5] {
    [COSTS, SPLITS, SEARCHED, PASSABLE, OBJECTIVES].map(|optional| companion(grids, optional))
}

/// Whether `name` is a file that version 1 did not write, and so an export of that time lacks.
pub(in crate::format) fn is_addition(name: &str) -> bool {
    [IDS, SPLITS, PASSABLE, OBJECTIVES].iter().any(|added| Path::new(name).ends_with(added))
}

/// `costs.npy`, or `X.costs.npy` beside the `grids` of `X.npy`.
pub(super) fn costs_file(grids: Option<&Path>) -> String {
    companion(grids, COSTS)
}

pub(super) fn indices_file(grids: Option<&Path>) -> String {
    companion(grids, INDICES)
}

pub(super) fn companion(grids: Option<&Path>, name: &str) -> String {
    match grids {
        Some(file) => file.with_extension(name).to_string_lossy().into_owned(),
        None => name.to_owned(),
    }
}
