//! The formats that a run or a pack is also written in.

use crate::format::Export;

/// The formats that were `asked` for, or else the `stored` ones, each once.
pub fn chosen_exports(asked: &[Export], stored: &[Export]) -> Vec<Export> {
    let chosen = if asked.is_empty() { stored } else { asked };
    Export::ALL.iter().copied().filter(|format| chosen.contains(format)).collect()
}
