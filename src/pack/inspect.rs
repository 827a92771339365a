//! Looking at a stored pack, and at what else could fill a slot, without changing it.

use super::change::Change;
use super::find::find_levels;
use super::options::SearchOptions;
use super::project::Project;
use super::read_back::{lay_out, read_levels};
use super::report::PackReport;
use super::resolve;
use super::slot::{Miss, Slot};
use crate::format::Export;
use crate::job::{Context, Error, OptionError, parallel};
use crate::pack::stored::StoredPack;
use crate::search::Scored;
use crate::store::Folder;

/// A pack as its folder has it now.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Contents {
    /// Its slots, with the levels of `levels.txt`. A spoilt one's value is NaN.
    pub pack: PackReport,
    /// What was done to those by hand, which the next update accepts.
    pub by_hand: Vec<Change>,
    /// How far each slot's level may be from its target.
    pub tolerances: Vec<f64>,
    /// The formats that it is exported in.
    pub exports: Vec<Export>,
}

/// Reads the pack in `folder`.
pub fn contents(folder: &Folder, context: &Context) -> Result<Contents, Error> {
    parallel::scope(context, || {
        let (project, stored, by_hand) = read(folder, None, context)?;
        let mut pack = PackReport::new(&project, stored.closest, None);
        pack.name = project.settings.name.clone().unwrap_or(stored.name);
        let tolerances = project.slots_with_chapters().map(|(chapter, _)| chapter.aim.tolerance);
        let exports = project.settings.export.clone();
        Ok(Contents { pack, by_hand, tolerances: tolerances.collect(), exports })
    })?
}

/// Up to `count` levels that an update could put in `slot`: on its target, and unlike the pack's
/// levels and each other. Another seed in `search` gives others.
pub fn candidates(
    folder: &Folder,
    slot: u64,
    count: u8,
    search: &SearchOptions,
    context: &Context,
) -> Result<Vec<Scored>, Error> {
    parallel::scope(context, || {
        let (mut project, ..) = read(folder, Some(search), context)?;
        let slots = project.length();
        let old = project.slots().find(|own| own.number == slot).cloned();
        let old = old.ok_or(OptionError::NoSuchSlot { option: "replace", slot, slots })?;
        project.avoided.extend(old.level().cloned());
        let empty =
            Slot { found: Err(Miss::default()), unchanged_from: None, is_wanted: true, ..old };
        for chapter in &mut project.chapters {
            // No other empty slot is searched for.
            chapter.slots.retain(|own| own.found.is_ok() || own.number == slot);
            if let Some(place) = chapter.slots.iter().position(|own| own.number == slot) {
                chapter.slots.splice(place..=place, vec![empty.clone(); count.into()]);
            }
        }
        find_levels(&mut project)?;
        let wanted = project.slots().filter(|own| own.is_wanted);
        let mut found = Vec::from_iter(wanted.filter_map(|own| own.found.clone().ok()));
        for Scored { level, .. } in &mut found {
            level.set_objective(project.objective.unwrap_or(level.objective()), context.solver());
        }
        Ok(found)
    })?
}

fn read(
    folder: &Folder,
    search: Option<&SearchOptions>,
    context: &Context,
) -> Result<(Project, StoredPack, Vec<Change>), Error> {
    folder.keep_in_bounds(context)?;
    folder.recover(context);
    let stored = StoredPack::read(folder)?;
    let mut project = resolve::of_stored(folder, search, context)?;
    let (found, old) = (read_levels(folder, &stored, context)?, stored.read_levels()?);
    let by_hand = lay_out(&mut project, (&stored, &old), found, |_| Default::default())?;
    Ok((project, stored, by_hand))
}
