//! What to say of slots that could not be filled.

use super::project::Project;
use crate::cli::console;
use crate::pack::{Miss, Slot};
use crate::view::layout::number;
use crate::words::{counted, short_list};

impl Project {
    /// Names the empty slots and what to loosen, and tells whether there are any.
    pub fn warn_of_misses(&self) -> bool {
        let misses: Vec<(&Slot, Miss)> =
            self.slots().filter_map(|slot| Some((slot, *slot.found.as_ref().err()?))).collect();
        let line = |(slot, miss): &(&Slot, Miss)| {
            let why = match miss.nearest {
                _ if miss.look_alikes => "the levels on target look like others".to_owned(),
                Some(nearest) => format!("the nearest value reached was {}", number(nearest)),
                None => "no usable level was left".to_owned(),
            };
            format!("\n  slot {}, target {}: {why}", slot.number, number(slot.target))
        };
        let fixes = [
            (
                misses.iter().any(|miss| !miss.1.look_alikes && miss.1.nearest.is_some()),
                "narrow --range or raise --tolerance",
            ),
            (
                misses.iter().any(|miss| miss.1.look_alikes),
                "lower --min-layout-distance or --min-route-distance",
            ),
            (self.settings.condition.is_some(), "loosen --where"),
            (self.given.is_some(), "give more levels to --from"),
            (
                self.given.is_none(),
                "raise --budget, or allow more in the recipe (--size, --keys, --ensure-solvable)",
            ),
        ];
        if !misses.is_empty() {
            let slots = short_list(misses.iter().map(|miss| miss.0.number), 40);
            let lines: String = misses.iter().take(10).map(line).collect();
            let fixes: Vec<_> = fixes.iter().filter(|fix| fix.0).map(|fix| fix.1).collect();
            let count = counted(misses.len(), "slot");
            console::warn(format!(
                "{count} could not be filled: {slots}{lines}\nTo fill them: {}.",
                fixes.join("; or ")
            ));
        }
        !misses.is_empty()
    }
}
