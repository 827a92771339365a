//! Writing a pack's folder, and checking before a search that its exports could be written.

use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;

use engine::level::Label;
use engine::measure::Rated;
use engine::solve::Objective;

use super::exports::{ExportJob, Exported};
use super::files::levels_and_stats;
use super::manifest::{FileId, Keys, Manifest, PackLevel, SlotEntry, SlotRecord};
use super::project::{Project, footprints};
use super::report::PackReport;
use super::rules::RuleViolation;
use crate::config;
use crate::format::json::LevelRecord;
use crate::format::{ExportVersion, MemoryFiles, Tileset};
use crate::job::{Error, Notice, parallel};
use crate::search::{Pair, closest_pairs, closest_pairs_since};
use crate::stats::round_figure;
use crate::store::{
    AVOIDED, CONFIG, FileState, Folder, GIVEN, LEVELS, PACK, STATS, Staged, Written, is_equivalent,
};

/// What the folder holds already, if the pack is being revised.
#[derive(Default)]
pub struct Existing {
    /// The text of its config, and the sections that this stands for.
    pub config: Option<(String, toml::Table)>,
    pub avoided: String,
    pub closest: Vec<Pair>,
    /// The files that its manifest lists.
    pub files: HashSet<String>,
    /// The numbers of the levels whose own files may be out of date.
    pub outdated: HashSet<u64>,
    /// Whether an export gets a later version. Files that were decorated keep the earlier one.
    pub is_upgraded: bool,
    /// What its chapters were called.
    pub chapters: HashSet<String>,
    /// The headings of the user's own columns in `stats.csv`.
    pub headings: Vec<String>,
    /// The user's own keys in `pack.json`.
    pub keys: Keys,
}

/// Writes the files that have to change, and commits them.
pub fn write(
    project: &mut Project,
    mut staged: Staged,
    existing: &Existing,
    violations: Vec<RuleViolation>,
) -> Result<PackReport, Error> {
    project.label(&existing.chapters);
    if let Some(text) = &project.given {
        staged.write(GIVEN, text)?;
    }
    if !existing.avoided.is_empty() || !project.newly_avoided.is_empty() {
        write_avoided(project, &staged, &existing.avoided)?;
    }
    let columns = project.settings.columns.clone().unwrap_or_default();
    let column_names = columns.to_string();
    let mut uses = vec![column_names.as_str()];
    uses.extend(
        project.chapters.iter().flat_map(|it| [it.criteria.by(), it.criteria.rule.source()]),
    );
    project.settings.versions =
        project.settings.versions.for_uses(&uses).for_exports(project.exports.hold_trickiness());
    staged.write(CONFIG, config_text(project, &staged, existing)?)?;

    let context = &project.context;
    let members: Vec<_> = (project.slots())
        .filter_map(|slot| {
            Some(PackLevel {
                cells: &slot.additions.cells,
                ..PackLevel::new(slot.level()?, slot.file_id)
            })
        })
        .collect();
    let with_mechanics = members.iter().filter(|member| !member.level.is_plain()).count() as u64;
    if project.settings.versions.trickiness_version == Some(1) && with_mechanics > 0 {
        context.notice(Notice::NoOldTrickiness(with_mechanics));
    }
    let [levels, stats] = levels_and_stats(&members, &columns, &existing.headings, context)?;
    staged.write(LEVELS, levels)?;
    staged.write(STATS, stats)?;

    let is_there = |name: &String| existing.files.contains(name) && staged.folder.holds(name);
    let is_unedited =
        |name: &String| staged.permission.earlier.get(name) == Some(&FileState::AsWritten);
    let is_needed = |member: &PackLevel, files: &[String]| {
        existing.outdated.contains(&member.file_id.number)
            || !files.iter().all(is_there)
            || existing.is_upgraded && files.iter().all(is_unedited)
    };
    let job = ExportJob {
        title: project.name(),
        members: &members,
        new: &staged.new,
        home: &staged.folder,
    };
    let Exported { skipped: mut kept, losses } =
        project.exports.write(&job, &is_needed, context)?;
    // A file that would come out as it did before needs no writing, whatever the user has made of it.
    let (same, mut files): (Vec<_>, Vec<_>) = staged
        .files()?
        .into_iter()
        .partition(|name| is_there(name) && is_equivalent(name, &staged.originals, &staged.new));
    kept.extend(same);
    kept.extend(Some(GIVEN.to_owned()).filter(is_there));
    for name in &kept {
        staged.permission.earlier.remove(name);
    }

    let closest = closest(project, existing);
    context.stop_if_cancelled()?;
    let mut listed = [&files[..], &kept].concat();
    listed.sort();
    staged.write(PACK, manifest_text(project, &members, &closest, &listed, &existing.keys))?;
    files.push(PACK.into());
    context.stop_if_cancelled()?;
    let written = Written { losses, ..staged.commit(files)? };
    let mut report = PackReport::new(project, closest, Some(written));
    report.violations = violations;
    Ok(report)
}

fn write_avoided(project: &mut Project, staged: &Staged, existing: &str) -> Result<(), Error> {
    let needs_gap =
        !existing.is_empty() && !existing.ends_with("\n\n") && !project.newly_avoided.is_empty();
    let gap = if needs_gap { "\n\n" } else { "" };
    staged.write(AVOIDED, [existing, gap, &project.newly_avoided].concat())?;
    if !project.settings.exclude.iter().any(|path| path.as_os_str() == AVOIDED) {
        project.settings.exclude.push(AVOIDED.into());
    }
    Ok(())
}

fn config_text(project: &Project, staged: &Staged, existing: &Existing) -> Result<String, Error> {
    let Some((text, before)) = &existing.config else {
        let comment = "How this pack was built. `keymaze pack --update` reads it.";
        let text = config::text(comment, &project.base, &project.sections());
        // The chapters of a campaign each state their own sizes.
        let whole = project.chapters.iter().find(|chapter| chapter.settings.name.is_none());
        return Ok(match whole {
            Some(chapter) => chapter.settings.sizing.restate(text),
            None => text,
        });
    };
    config::amend(text, before, &project.sections()).map_err(|error| {
        Error::Config(staged.folder.path_of(CONFIG), config::invalid("[pack]", error.message()))
    })
}

/// The closest pairs, from those that are stored where that saves time.
fn closest(project: &Project, existing: &Existing) -> Vec<Pair> {
    let context = &project.context;
    let levels = Vec::from_iter(project.levels());
    let now_at: HashMap<_, _> =
        project.slots().filter_map(|slot| Some((slot.unchanged_from?, slot.number))).collect();
    let moved = |pair: &Pair| {
        let (a, b) = (*now_at.get(&pair.first)?, *now_at.get(&pair.second)?);
        Some(Pair { first: a.min(b), second: a.max(b), ..*pair })
    };
    let before: Option<Vec<_>> = existing.closest.iter().map(moved).collect();
    let filled = project.slots().filter(|slot| slot.found.is_ok()).enumerate();
    let newcomers: Vec<_> =
        filled.filter(|(_, slot)| slot.unchanged_from.is_none()).map(|(place, _)| place).collect();
    let footprints = || footprints(project.slots(), context);
    let quickly = before
        .filter(|pairs| !pairs.is_empty())
        .and_then(|before| closest_pairs_since(&levels, footprints, &newcomers, before, context));
    quickly.unwrap_or_else(|| closest_pairs(&levels, project.settings.spacing(), context))
}

fn manifest_text(
    project: &Project,
    members: &[PackLevel],
    closest: &[Pair],
    files: &[String],
    own: &Keys,
) -> String {
    let settings = &project.settings;
    let by = settings.by.as_deref().unwrap_or_default();
    let (mut filled, mut missing) = (Vec::new(), Vec::new());
    for (chapter, slot) in project.slots_with_chapters() {
        let usual_number = match slot.found {
            Ok(_) => filled.len() + 1,
            Err(_) => members.len() + missing.len() + 1,
        };
        let place = SlotRecord {
            slot: slot.number,
            chapter: chapter.settings.name.clone(),
            by: chapter.settings.overrides.by.clone().filter(|own| own != by),
            target: slot.target,
            file_number: Some(slot.file_id.number).filter(|&number| number != usual_number as u64),
            file_index: Some(slot.file_id.index).filter(|&index| index != slot.number),
            value: slot.value().map(round_figure),
            id: String::new(),
        };
        let listed = SlotEntry { place, level: None, own: &slot.additions.keys };
        if slot.found.is_ok() { filled.push(listed) } else { missing.push(listed) }
    }
    let record = |(listed, member): (_, &PackLevel)| {
        let rating = member.rated(project.context.solver()).map(Rated::rating);
        SlotEntry {
            level: Some(LevelRecord::new(&member.level.without_comments(), rating)),
            ..listed
        }
    };
    let exports = &project.exports.formats[..];
    let has_versions = exports.iter().any(|export| export.version > ExportVersion::One);
    let manifest = Manifest {
        format: Manifest::FORMAT,
        version: Manifest::VERSION,
        name: project.name(),
        complete: missing.is_empty(),
        by,
        tolerance: settings.tolerance.unwrap_or_default(),
        objective: settings
            .objective
            .filter(|&goal| goal != Objective::Shortest)
            .map(Objective::name),
        generator_version: settings.versions.generator_version,
        difficulty_version: settings.versions.difficulty_version,
        trickiness_version: settings.versions.trickiness_version,
        export_versions: if has_versions { exports } else { &[] },
        tileset: project.exports.tileset.as_ref().map(Tileset::kept_name),
        next_number: Some(project.next_number).filter(|&next| next != project.length() + 1),
        closest,
        missing,
        levels: parallel::map(filled.into_iter().zip(members).collect(), record),
        files,
        own,
    };
    serde_json::to_string_pretty(&manifest).expect("it is plain data") + "\n"
}

/// Exports a stand-in for each level that is yet to be found, and fails as the real ones would: on a
/// format that cannot hold them, or a file that is in their way.
pub fn check_exports(project: &Project, staged: &Staged) -> Result<(), Error> {
    if project.settings.export.is_empty() {
        return Ok(());
    }
    // One real level goes first, since some formats need all levels to be of one size.
    let real = project.slots().find_map(|slot| Some((slot.level()?, slot.file_id)));
    let (name, mut next_number) = (Label::new(project.name()), project.next_number);
    let mut stand_ins = Vec::new();
    for chapter in &project.chapters {
        let empty = chapter.slots.iter().filter(|slot| slot.found.is_err() && slot.is_wanted);
        let pending = next_number..next_number + chapter.length() - chapter.slots.len() as u64;
        next_number = pending.end;
        let mut file_ids =
            empty.map(|slot| slot.file_id).chain(pending.map(FileId::new)).peekable();
        let sample = match &chapter.criteria.given {
            _ if file_ids.peek().is_none() => continue,
            Some(levels) => levels
                .first()
                .filter(|first| levels.iter().all(|level| level.size() == first.size()))
                .cloned(),
            None => Some(chapter.settings.recipe.level(project.seed, 0)?),
        };
        // The size of a level that is chosen among several sizes cannot be foreseen.
        let Some(sample) = sample else { continue };
        let mut smallest = match chapter.settings.sizing.range() {
            Some(range) if chapter.criteria.given.is_none() && chapter.slots.is_empty() => {
                Some(chapter.settings.recipe_at(range.first)?.level(project.seed, 0)?)
            }
            _ => None,
        };
        for file_id in file_ids {
            let mut level = smallest.take().unwrap_or_else(|| sample.clone());
            level.labels_mut().name = Some(file_id.default_name(&name));
            level.labels_mut().index = Some(file_id.index);
            stand_ins.push((level, file_id));
        }
    }
    if stand_ins.is_empty() {
        return Ok(());
    }

    let levels = real.into_iter().chain(stand_ins.iter().map(|(level, file_id)| (level, *file_id)));
    let unrated = |(level, file_id)| PackLevel {
        rated: OnceLock::from(None),
        ..PackLevel::new(level, file_id)
    };
    let members = Vec::from_iter(levels.map(unrated));
    let is_real = |member: &PackLevel, _: &[String]| {
        real.is_some_and(|(_, file_id)| member.file_id == file_id)
    };
    let scratch = Folder::Memory(MemoryFiles::new());
    let job =
        ExportJob { title: project.name(), members: &members, new: &scratch, home: &staged.folder };
    let exported = project.exports.write(&job, &is_real, &project.context)?;
    Ok(staged.reserve(exported.skipped.iter().chain(&scratch.names_in("")))?)
}
