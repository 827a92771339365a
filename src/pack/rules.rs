//! Holding a stored pack's levels to its config.

use engine::level::Level;

use super::breach::{Breach, unexcused};
use super::resolve;
use super::slot::Slot;
use crate::job::{Context, Error, InputError};
use crate::pack::stored::StoredPack;
use crate::search::Scored;
use crate::store::Folder;

/// How the levels that `level_at` gives for the slots of the pack in `folder` break its rules.
pub fn broken_rules(
    folder: &Folder,
    stored: &StoredPack,
    level_at: &dyn Fn(u64) -> Option<Level>,
    context: &Context,
) -> Result<Vec<Breach>, Error> {
    let mut project = resolve::of_stored(folder, None, context)?;
    let mut places = stored.slots().into_iter();
    for chapter in &mut project.chapters {
        for _ in 0..chapter.settings.course.slots() {
            let place = places.next().ok_or(InputError::SlotsDiffer)?;
            let mut slot = Slot::new(place.slot, place.filing(), place.target, 0.0);
            if let Some(level) = level_at(place.slot) {
                slot.found = Ok(Scored { level, value: place.target });
            }
            chapter.slots.push(slot);
        }
    }
    if places.next().is_some() {
        return Err(InputError::SlotsDiffer.into());
    }
    unexcused(&project)
}
