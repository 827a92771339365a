//! The choices that decide how level text is read.

use super::legend::Legend;
use super::spaces::{Pad, Spaces};

/// How a text is to be read.
#[derive(Debug, Clone, Default)]
pub(crate) struct Syntax {
    pub legend: Legend,
    pub spaces: Option<Spaces>,
    pub pad: Option<Pad>,
    /// Whether the grids are drawn with posts and bars.
    pub thin_walls: bool,
    /// Whether to note the squares drawn as `?`.
    pub template: bool,
}
