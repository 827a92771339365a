//! Revising a pack.

use std::collections::{HashMap, HashSet};

use engine::level::Level;
use engine::solve::Objective;
use serde::Serialize;

use super::breach::make_exceptions;
use super::change::Change;
use super::find::find_levels;
use super::options::UpdateOptions;
use super::project::Project;
use super::read_back::{is_same, lay_out, read_levels};
use super::rearrange::rearrange;
use super::rehearse::rehearse;
use super::report::PackReport;
use super::resolve;
use super::slot::Additions;
use super::write::{Earlier, write};
use crate::config::chosen_exports;
use crate::format::Export;
use crate::job::{Context, Error, InputError, Progress, Unit, parallel};
use crate::pack::stored::{Member, OwnColumns, OwnKeys, StoredPack, export, is_only_decorated};
use crate::store::{
    AVOIDED, CONFIG, Checksums, FileState, Folder, LEVELS, PACK, Permission, STATS, Staged, WORK,
};
use crate::words::list;

/// What came of an update.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct UpdateReport {
    /// What was done to the levels, by hand and by the options.
    pub changes: Vec<Change>,
    /// The pack. It was not written if a level is spoilt, or if a level could not be found.
    pub pack: PackReport,
    /// Files that were made from the pack, and still show it as it was.
    pub outdated: Vec<String>,
}

impl UpdateReport {
    fn new(changes: Vec<Change>, pack: PackReport) -> Self {
        Self { changes, pack, outdated: Vec::new() }
    }

    /// A sentence for each file that is outdated.
    pub fn outdated_files(&self) -> impl Iterator<Item = String> {
        let why = "it was edited, or is another release's; write it again";
        self.outdated
            .iter()
            .map(move |file| format!("{file} still has the old levels, since {why}"))
    }

    /// Fails if the pack was not written because of a level that was spoilt by hand.
    pub fn check_unspoilt(&self) -> Result<(), InputError> {
        let spoilt = self.changes.iter().filter(|change| matches!(change, Change::Spoilt { .. }));
        match list(spoilt) {
            spoilt if spoilt.is_empty() => Ok(()),
            spoilt => Err(InputError::SpoiltPack(spoilt)),
        }
    }

    /// A sentence for each level that is off its target or breaks a rule, each loss in an export,
    /// and each edited file that is no longer wanted.
    pub fn warnings(&self) -> Vec<String> {
        let off_target =
            self.changes.iter().filter(|change| matches!(change, Change::OffTarget { .. }));
        let mut warnings = Vec::from_iter(off_target.map(Change::to_string));
        let excepted = |breach| format!("{breach}, and is now among the pack's exceptions");
        warnings.extend(self.pack.breaches.iter().map(excepted));
        if let Some(written) = &self.pack.written {
            warnings.extend_from_slice(&written.losses);
            warnings.extend(
                written.spared.iter().map(|file| format!("{file} stays, since it was edited")),
            );
        }
        warnings.extend(self.outdated_files());
        warnings
    }
}

/// Accepts the edits made to a pack's `levels.txt`, and makes those of the `options`. Only the files
/// that have to change are written, and an update that fails leaves the pack as it was.
pub fn update(
    folder: &Folder,
    options: &UpdateOptions,
    context: &Context,
) -> Result<UpdateReport, Error> {
    parallel::scope(context, || revise(folder, options, context))?
}

pub(super) fn revise(
    folder: &Folder,
    options: &UpdateOptions,
    context: &Context,
) -> Result<UpdateReport, Error> {
    context.progress(Progress::new(Unit::Slots, 0, None));
    folder.keep_in_bounds(context)?;
    // A folder that is no pack is left untouched. One that is half written may lack its manifest.
    if !folder.holds(PACK) && !folder.is_taken(WORK) {
        folder.read(PACK)?;
    }
    let permission = Permission { discards_edits: options.discard_edits, ..Permission::default() };
    let mut staged = Staged::open_unless(options.dry_run, folder, permission, context)?;
    let stored = StoredPack::read(folder)?;
    let is_put = |slot: &u64| options.put.iter().any(|(own, _)| own == slot);
    let searches = !options.replace.iter().all(is_put)
        || options.extend.is_some()
        || !options.search.exclude.sources.is_empty();
    let mut project = resolve::of_stored(folder, searches.then_some(&options.search), context)?;
    staged.checksums = Checksums::of(folder);
    let is_edited = |name| match &staged.checksums {
        Some(sums) => !matches!(sums.state(folder, name), Ok(FileState::AsWritten)),
        None => true,
    };
    // The new files carry over what the user has written in these.
    let mut revised =
        Vec::from_iter([CONFIG, LEVELS, PACK, AVOIDED].into_iter().filter(|name| is_edited(name)));
    let mut keys =
        if revised.contains(&PACK) { OwnKeys::read(folder)? } else { OwnKeys::default() };
    revised.retain(|&name| name != PACK || !keys.is_empty());
    let earlier_columns = project.settings.columns.clone().unwrap_or_default();
    let earlier_exports = project.settings.export.clone();
    let config = Some((folder.read_text(CONFIG)?, project.sections()));
    apply_settings(&mut project, options, &stored);

    let (found, (old, mut own)) = parallel::join(
        || read_levels(folder, &stored, context),
        || (stored.read_levels(), OwnColumns::read(folder, &stored, &earlier_columns)),
    );
    let (found, old) = (found?, old?);
    if project.settings.columns.as_ref().is_some_and(|columns| own.clashes_with(columns)) {
        own = OwnColumns { has_more: true, ..OwnColumns::default() };
    }
    let mut earlier = Earlier {
        config,
        avoided: if folder.holds(AVOIDED) { folder.read_text(AVOIDED)? } else { String::new() },
        closest: stored.closest.clone(),
        files: stored.files.iter().cloned().collect(),
        outdated: HashSet::new(),
        chapters: stored.levels.iter().filter_map(|place| place.chapter.clone()).collect(),
        headings: own.headings,
        keys: keys.of_pack,
    };
    let additions = |slot| Additions {
        cells: own.cells.remove(&slot).unwrap_or_default(),
        keys: keys.of_slots.remove(&slot).unwrap_or_default(),
    };
    let mut changes = lay_out(&mut project, (&stored, &old), found, additions)?;
    changes.retain(|change| match change {
        Change::Spoilt { slot, .. } | Change::OffTarget { slot, .. } => {
            !options.replace.contains(slot) && !options.remove.contains(slot) && !is_put(slot)
        }
        _ => true,
    });
    if changes.iter().any(|change| matches!(change, Change::Spoilt { .. })) {
        return Ok(UpdateReport::new(changes, PackReport::new(&project, Vec::new(), None)));
    }
    changes.extend(rearrange(&mut project, options)?);
    project.label(&earlier.chapters);

    earlier.outdated = outdated(&project, &stored, &old);
    permit(&mut staged, (&stored, &old, &earlier_exports), &mut earlier, context)?;
    staged.permission.earlier.insert(STATS.into(), FileState::as_written_if(!own.has_more));
    staged.reserve([STATS])?;
    if project.slots().any(|slot| slot.is_wanted) || options.extend.is_some() {
        rehearse(&project, &staged)?;
        find_levels(&mut project)?;
        if project.slots().any(|slot| slot.is_wanted && slot.found.is_err()) {
            return Ok(UpdateReport::new(changes, PackReport::new(&project, Vec::new(), None)));
        }
    }
    for chapter in &mut project.chapters {
        chapter
            .settings
            .course
            .follow(&Vec::from_iter(chapter.slots.iter().map(|slot| slot.target)));
    }
    // An edited config may have new rules for the old levels.
    let has_new_rules = revised.contains(&CONFIG);
    let breaches =
        make_exceptions(&mut project, |slot| has_new_rules || slot.unchanged_from.is_none())?;
    let own_work = [
        (LEVELS, !changes.is_empty()),
        (AVOIDED, !project.newly_avoided.is_empty()),
        (STATS, !earlier.headings.is_empty()),
    ];
    revised.extend(own_work.into_iter().filter(|(_, holds)| *holds).map(|(name, _)| name));
    staged.revised = revised;
    Ok(UpdateReport::new(
        changes,
        PackReport { breaches, ..write(&mut project, staged, &earlier)? },
    ))
}

fn apply_settings(project: &mut Project, options: &UpdateOptions, stored: &StoredPack) {
    let settings = &mut project.settings;
    settings.name.get_or_insert_with(|| stored.name.clone());
    settings.columns = options.columns.clone().or(settings.columns.take());
    // To take the objective out of the config is to ask for the fewest steps again.
    let withdrawn = stored.has_objective.then_some(Objective::Shortest);
    project.objective = options.objective.or(settings.objective).or(withdrawn);
    if let Some(goal) = options.objective {
        settings.objective = Some(goal).filter(|&goal| goal != Objective::Shortest);
    }
    settings.export = chosen_exports(&[&settings.export[..], &options.export].concat(), &[]);
    project.next_number = stored.next_number;
}

/// The numbers of the stored levels that have changed or gone.
fn outdated(project: &Project, stored: &StoredPack, old: &[Level]) -> HashSet<u64> {
    let now: HashMap<_, _> =
        project.slots().filter_map(|slot| Some((slot.filing.number, slot.level()?))).collect();
    let is_renamed = project.name() != stored.name;
    let mut outdated = HashSet::new();
    for Member { level, filing, .. } in stored.members(old) {
        if is_renamed || now.get(&filing.number).is_none_or(|now| !is_same(now, level)) {
            outdated.insert(filing.number);
        }
    }
    outdated
}

/// Lets the files that may have to change give way, as far as they are as keymaze wrote them. An
/// export that was edited into another level has to change too, or the pack would not verify.
fn permit(
    staged: &mut Staged,
    (stored, old, formats): (&StoredPack, &[Level], &[Export]),
    earlier: &mut Earlier,
    context: &Context,
) -> Result<(), Error> {
    let Staged { folder, originals, permission, checksums, .. } = staged;
    let is_intact = |name: &String| {
        let state = checksums.as_ref().map(|sums| sums.state(folder, name));
        folder.holds(name) && matches!(state, Some(Ok(FileState::AsWritten)))
    };
    let is_needed = |member: &Member, files: &[String]| {
        earlier.outdated.contains(&member.filing.number) || !files.iter().all(is_intact)
    };
    let passed = export(
        (formats, &stored.name),
        &stored.members(old),
        &is_needed,
        (originals, folder),
        context,
    )?
    .passed;
    let passed: HashSet<_> = passed.into_iter().collect();
    for name in stored.files.iter().filter(|&name| !passed.contains(name)) {
        let state = FileState::of(name, folder, originals);
        if state == FileState::Edited
            && originals.holds(name)
            && !is_only_decorated(name, folder, originals, context)
        {
            earlier.files.remove(name);
        }
        permission.earlier.insert(name.clone(), state);
    }
    // What the user has written in these is carried into the new ones.
    for name in [CONFIG, LEVELS, PACK, AVOIDED] {
        permission.earlier.insert(name.into(), FileState::AsWritten);
    }
    Ok(())
}
