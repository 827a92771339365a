//! The files that one export consists of.

use std::path::Path;

pub(in crate::format) const MAGIC: &[u8] = b"\x93NUMPY";
pub(super) const GRIDS: &str = "grids.npy";
const COSTS: &str = "costs.npy";
const INDICES: &str = "indices.npy";
pub(in crate::format) const COMPANIONS: &[&str] = &[COSTS, INDICES];

/// `costs.npy`, or `X.costs.npy` beside the `grids` of `X.npy`.
pub(in crate::format) fn costs_file(grids: Option<&Path>) -> String {
    companion(grids, COSTS)
}

pub(super) fn indices_file(grids: Option<&Path>) -> String {
    companion(grids, INDICES)
}

fn companion(grids: Option<&Path>, name: &str) -> String {
    match grids {
        Some(file) => file.with_extension(name).to_string_lossy().into_owned(),
        None => name.to_owned(),
    }
}
