//! The files that one export consists of.

use std::path::Path;

pub(in crate::format) const MAGIC: &[u8] = b"\x93NUMPY";
pub(super) const GRIDS: &str = "grids.npy";
const COSTS: &str = "costs.npy";
const INDICES: &str = "indices.npy";
pub(super) const IDS: &str = "ids.npy";
pub(super) const SPLITS: &str = "splits.npy";
pub(super) const SEARCHED: &str = "searched.npy";
pub(in crate::format) const COMPANIONS: &[&str] = &[COSTS, INDICES, IDS, SPLITS, SEARCHED];

/// Whether `name` is a companion of `grids` that only some exports have.
pub(in crate::format) fn is_optional(name: &str, grids: Option<&Path>) -> bool {
    optional_files(grids).iter().any(|optional| optional == name)
}

pub(in crate::format) fn optional_files(grids: Option<&Path>) -> [String; 3] {
    [COSTS, SPLITS, SEARCHED].map(|optional| companion(grids, optional))
}

/// Whether `name` is a file that version 1 did not write, and so an export of that time lacks.
pub(in crate::format) fn is_addition(name: &str) -> bool {
    [IDS, SPLITS].iter().any(|added| Path::new(name).ends_with(added))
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
