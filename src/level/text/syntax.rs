//! The choices that decide how level text is read.

use super::legend::Legend;
use super::spaces::Spaces;

/// How a text is to be read.
#[derive(Debug, Clone, Default)]
pub(crate) struct Syntax {
    pub legend: Legend,
    pub spaces: Option<Spaces>,
    /// Whether to note the squares drawn as `?`.
    pub template: bool,
}
