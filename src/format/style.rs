//! What a user can tell the writers.

use std::path::PathBuf;

use super::unity::UnityClass;
use crate::format::text::Legend;

/// How levels are to be written. Each format passes over what does not concern it.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Style {
    /// The alphabet of the formats that draw a level in symbols.
    pub legend: Legend,
    /// The user's own Unity class.
    pub class: Option<UnityClass>,
    /// The name of the file that holds the levels, if not `grids.npy` or `levels.ldtk`.
    pub main_file: Option<PathBuf>,
}
