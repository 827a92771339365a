//! Revising a pack.

use std::collections::{HashMap, HashSet};

use engine::level::Level;
use engine::solve::Objective;

use super::edits::apply_edits;
use super::exports::{ExportJob, Exports, is_only_decorated};
use super::files::UserColumns;
use super::fill::find_levels;
use super::load::{is_same, load_slots, read_levels};
use super::manifest::{PackLevel, StoredPack, UserKeys, VersionedExport};
use super::project::{Additions, Project};
use super::report::{Change, PackReport, UpdateReport};
use super::resolve;
use super::rules::make_exceptions;
use super::settings::UpdateOptions;
use super::write::{Existing, check_exports, write};
use crate::config::{Versions, chosen_exports, chosen_tileset};
use crate::format::Export;
use crate::job::{Context, Error, Progress, Unit, parallel};
use crate::store::{
    AVOIDED, CONFIG, Checksums, FileState, Folder, LEVELS, PACK, Permission, STATS, Staged, WORK,
};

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
    let search = options.needs_search().then_some(&options.search);
    let mut project = resolve::of_stored(folder, search, context)?;

    staged.checksums = Checksums::of(folder);
    let is_edited = |name: &&str| !matches_checksum(&staged.checksums, folder, name);
    // The new files carry over what the user has written in these.
    let mut revised = Vec::from_iter([CONFIG, LEVELS, PACK, AVOIDED].into_iter().filter(is_edited));
    let mut keys =
        if revised.contains(&PACK) { UserKeys::read(folder)? } else { UserKeys::default() };
    revised.retain(|&name| name != PACK || !keys.is_empty());
    let old_columns = project.settings.columns.clone().unwrap_or_default();
    let old_exports = Exports::as_stored(&project.settings.export, &stored, folder, context)?;
    let config = Some((folder.read_text(CONFIG)?, project.sections()));
    apply_settings(&mut project, options, &stored);
    project.set_exports(new_exports(&project, options, &stored, folder)?);

    let (found, (old, mut columns)) = parallel::join(
        || read_levels(folder, &stored, context),
        || (stored.read_levels(), UserColumns::read(folder, &stored.levels, &old_columns)),
    );
    let found = found?;
    let old = old?;
    if project.settings.columns.as_ref().is_some_and(|ours| columns.clashes_with(ours)) {
        columns = UserColumns { has_more: true, ..UserColumns::default() };
    }
    let mut existing = Existing {
        config,
        avoided: if folder.holds(AVOIDED) { folder.read_text(AVOIDED)? } else { String::new() },
        closest: stored.closest.clone(),
        files: stored.files.iter().cloned().collect(),
        outdated: HashSet::new(),
        is_upgraded: options
            .export
            .iter()
            .any(|&it| stored.versioned(it) != VersionedExport::latest(it)),
        chapters: stored.levels.iter().filter_map(|place| place.chapter.clone()).collect(),
        headings: columns.headings,
        keys: keys.of_pack,
    };
    let mut additions = |slot| Additions {
        cells: columns.cells.remove(&slot).unwrap_or_default(),
        keys: keys.of_slots.remove(&slot).unwrap_or_default(),
    };
    let mut changes = load_slots(&mut project, &stored, &old, found, &mut additions)?;
    changes.retain(|change| match change {
        // What is wrong with a level that is about to go does not matter.
        Change::Broken { slot, .. } | Change::OffTarget { slot, .. } => !options.displaces(slot),
        _ => true,
    });
    if changes.iter().any(|change| matches!(change, Change::Broken { .. })) {
        return Ok(unwritten(changes, &project));
    }
    changes.extend(apply_edits(&mut project, options)?);
    project.label(&existing.chapters);

    let old_versions = Versions::of_figures(folder);
    let is_restyled = project.name() != stored.name
        || project.exports.tileset != old_exports.tileset
        || project.settings.versions.trickiness() != old_versions.trickiness();
    existing.outdated = outdated(&project, &stored, &old, is_restyled);
    let as_then = old_versions.applied_to(context);
    allow_overwrites(&mut staged, &stored, &old, &old_exports, &mut existing, &as_then)?;
    staged.permission.earlier.insert(STATS.into(), FileState::as_written_if(!columns.has_more));
    staged.reserve([STATS])?;
    if project.slots().any(|slot| slot.is_wanted) || options.extend.is_some() {
        check_exports(&project, &staged)?;
        find_levels(&mut project)?;
        if project.slots().any(|slot| slot.is_wanted && slot.found.is_err()) {
            return Ok(unwritten(changes, &project));
        }
    }

    for chapter in &mut project.chapters {
        let targets = Vec::from_iter(chapter.slots.iter().map(|slot| slot.target));
        chapter.settings.progression.follow(&targets);
    }
    // An edited config may have new rules for the old levels.
    let has_new_rules = revised.contains(&CONFIG);
    let violations =
        make_exceptions(&mut project, &|slot| has_new_rules || slot.unchanged_from.is_none())?;
    let user_work = [
        (LEVELS, !changes.is_empty()),
        (AVOIDED, !project.newly_avoided.is_empty()),
        (STATS, !existing.headings.is_empty()),
    ];
    revised.extend(user_work.into_iter().filter(|(_, holds)| *holds).map(|(name, _)| name));
    staged.revised = revised;
    let pack = write(&mut project, staged, &existing, violations)?;
    Ok(UpdateReport { changes, pack, outdated: Vec::new() })
}

impl UpdateOptions {
    /// Whether levels have to be found, or read to be excluded.
    fn needs_search(&self) -> bool {
        !self.replace.iter().all(|slot| self.puts(slot))
            || self.extend.is_some()
            || !self.search.exclude.sources.is_empty()
    }

    /// Whether the level in `slot` leaves the pack.
    fn displaces(&self, slot: &u64) -> bool {
        self.replace.contains(slot) || self.remove.contains(slot) || self.puts(slot)
    }

    fn puts(&self, slot: &u64) -> bool {
        self.put.iter().any(|(own, _)| own == slot)
    }
}

fn matches_checksum(checksums: &Option<Checksums>, folder: &Folder, name: &str) -> bool {
    checksums
        .as_ref()
        .is_some_and(|sums| matches!(sums.state(folder, name), Ok(FileState::AsWritten)))
}

/// The report of an update that stops short of writing.
fn unwritten(changes: Vec<Change>, project: &Project) -> UpdateReport {
    UpdateReport { changes, pack: PackReport::new(project, Vec::new(), None), outdated: Vec::new() }
}

fn apply_settings(project: &mut Project, options: &UpdateOptions, stored: &StoredPack) {
    let settings = &mut project.settings;
    settings.name.get_or_insert_with(|| stored.name.clone());
    settings.columns = options.columns.clone().or(settings.columns.take());
    // To take the objective out of the config is to ask for the fewest steps again.
    let withdrawn = stored.objective.as_ref().map(|_| Objective::Shortest);
    project.objective = options.objective.or(settings.objective).or(withdrawn);
    if let Some(goal) = options.objective {
        settings.objective = Some(goal).filter(|&goal| goal != Objective::Shortest);
    }
    settings.export = chosen_exports(&[&settings.export[..], &options.export].concat(), &[]);
    project.next_number = stored.next_number();
}

fn new_exports(
    project: &Project,
    options: &UpdateOptions,
    stored: &StoredPack,
    folder: &Folder,
) -> Result<Exports, Error> {
    let Project { settings, context, .. } = project;
    let versioned = |&format: &Export| match options.export.contains(&format) {
        true => VersionedExport::latest(format),
        false => stored.versioned(format),
    };
    let configured = settings.tileset.as_ref().map(|path| folder.path_of(&path.to_string_lossy()));
    let (asked, configured) = (options.tileset.as_deref(), configured.as_deref());
    Ok(Exports {
        formats: settings.export.iter().map(versioned).collect(),
        tileset: chosen_tileset(asked, configured, &settings.export, context)?,
    })
}

/// The numbers of the stored levels that have changed or gone, or of them all if the pack
/// `is_restyled`, so that any of their files may come out differently.
fn outdated(
    project: &Project,
    stored: &StoredPack,
    old: &[Level],
    is_restyled: bool,
) -> HashSet<u64> {
    let now: HashMap<_, _> =
        project.slots().filter_map(|slot| Some((slot.file_id.number, slot.level()?))).collect();
    let has_changed =
        |old: &PackLevel| now.get(&old.file_id.number).is_none_or(|now| !is_same(now, old.level));
    let outdated = stored.members(old).into_iter().filter(|old| is_restyled || has_changed(old));
    outdated.map(|old| old.file_id.number).collect()
}

/// Lets the files that may have to change be overwritten, if they are as keymaze wrote them. An
/// export that was edited into another level has to change too, or the pack would not verify.
fn allow_overwrites(
    staged: &mut Staged,
    stored: &StoredPack,
    old: &[Level],
    exports: &Exports,
    existing: &mut Existing,
    context: &Context,
) -> Result<(), Error> {
    let Staged { folder, originals, permission, checksums, .. } = staged;
    let is_intact = |name: &String| folder.holds(name) && matches_checksum(checksums, folder, name);
    let is_needed = |member: &PackLevel, files: &[String]| {
        existing.is_upgraded
            || existing.outdated.contains(&member.file_id.number)
            || !files.iter().all(is_intact)
    };
    let members = stored.members(old);
    let job = ExportJob { title: &stored.name, members: &members, new: originals, home: folder };
    let exported = exports.write(&job, &is_needed, context)?;
    let skipped = HashSet::<_>::from_iter(exported.skipped);
    for name in stored.files.iter().filter(|&name| !skipped.contains(name)) {
        let state = FileState::of(name, folder, originals);
        if state == FileState::Edited
            && originals.holds(name)
            && !is_only_decorated(name, folder, originals, context)
        {
            existing.files.remove(name);
        }
        permission.earlier.insert(name.clone(), state);
    }
    // What the user has written in these is carried into the new ones.
    for name in [CONFIG, LEVELS, PACK, AVOIDED] {
        permission.earlier.insert(name.into(), FileState::AsWritten);
    }
    Ok(())
}
