//! Writing a pack's folder.

use std::collections::{HashMap, HashSet};

use engine::measure::Rated;
use engine::solve::Objective;

use super::project::Project;
use super::report::PackReport;
use super::slot::footprints;
use crate::config;
use crate::format::json::LevelRecord;
use crate::job::{ConfigError, Error, parallel};
use crate::pack::stored::{
    Exported, Keys, Listed, Manifest, Member, Placed, export, levels_and_stats,
};
use crate::search::{Pair, closest_pairs, closest_pairs_since};
use crate::stats::tidy;
use crate::store::{AVOIDED, CONFIG, GIVEN, LEVELS, PACK, STATS, Staged, Written, stands_for};

/// What the folder holds already, if the pack is being revised.
#[derive(Default)]
pub struct Earlier {
    /// The text of its config, and the sections that this stands for.
    pub config: Option<(String, toml::Table)>,
    pub avoided: String,
    pub closest: Vec<Pair>,
    /// The files that its manifest lists.
    pub files: HashSet<String>,
    /// The numbers of the levels whose own files may be out of date.
    pub outdated: HashSet<u64>,
    /// What its chapters were called.
    pub chapters: HashSet<String>,
    /// The headings of the user's own columns in `stats.csv`.
    pub headings: Vec<String>,
    /// The user's own keys in `pack.json`.
    pub keys: Keys,
}

pub fn write(
    project: &mut Project,
    mut staged: Staged,
    earlier: &Earlier,
) -> Result<PackReport, Error> {
    project.label(&earlier.chapters);
    if let Some(text) = &project.given {
        staged.write(GIVEN, text)?;
    }
    if !earlier.avoided.is_empty() || !project.newly_avoided.is_empty() {
        write_avoided(project, &staged, &earlier.avoided)?;
    }
    let mut uses = vec![project.settings.columns.clone().unwrap_or_default().to_string()];
    uses.extend(
        project
            .chapters
            .iter()
            .map(|chapter| format!("{} {}", chapter.aim.by(), chapter.aim.rule.source())),
    );
    project.settings.versions = project.settings.versions.for_uses(&[&uses.join(" ")]);
    staged.write(CONFIG, config_text(project, &staged, earlier)?)?;

    let (project, context) = (&*project, &project.context);
    let members: Vec<_> = (project.slots())
        .filter_map(|slot| {
            Some(Member { cells: &slot.additions.cells, ..Member::new(slot.level()?, slot.filing) })
        })
        .collect();
    let columns = project.settings.columns.clone().unwrap_or_default();
    let [levels, stats] = levels_and_stats(&members, &columns, &earlier.headings, context)?;
    staged.write(LEVELS, levels)?;
    staged.write(STATS, stats)?;

    let is_there = |name: &String| earlier.files.contains(name) && staged.folder.holds(name);
    let is_needed = |member: &Member, files: &[String]| {
        earlier.outdated.contains(&member.filing.number) || !files.iter().all(is_there)
    };
    let exports = (&project.settings.export[..], project.name());
    let Exported { passed: mut kept, losses } =
        export(exports, &members, &is_needed, (&staged.new, &staged.folder), context)?;
    // A file that would come out as it did before needs no writing, whatever the user has made of it.
    let (same, mut files): (Vec<_>, Vec<_>) = staged
        .files()?
        .into_iter()
        .partition(|name| is_there(name) && stands_for(name, &staged.originals, &staged.new));
    kept.extend(same);
    kept.extend(Some(GIVEN.to_owned()).filter(is_there));
    for name in &kept {
        staged.permission.earlier.remove(name);
    }

    let closest = closest(project, earlier);
    context.stop_if_cancelled()?;
    let mut listed = [&files[..], &kept].concat();
    listed.sort();
    staged.write(PACK, manifest_text(project, &members, &closest, &listed, &earlier.keys))?;
    files.push(PACK.into());
    context.stop_if_cancelled()?;
    let written = Written { losses, ..staged.commit(files)? };
    Ok(PackReport::new(project, closest, Some(written)))
}

fn write_avoided(project: &mut Project, staged: &Staged, earlier: &str) -> Result<(), Error> {
    let gap = if earlier.is_empty() || earlier.ends_with("\n\n") || project.newly_avoided.is_empty()
    {
        ""
    } else {
        "\n\n"
    };
    staged.write(AVOIDED, [earlier, gap, &project.newly_avoided].concat())?;
    if !project.settings.exclude.iter().any(|path| path.as_os_str() == AVOIDED) {
        project.settings.exclude.push(AVOIDED.into());
    }
    Ok(())
}

fn config_text(project: &Project, staged: &Staged, earlier: &Earlier) -> Result<String, Error> {
    let Some((text, before)) = &earlier.config else {
        let comment = "How this pack was built. `keymaze pack --update` reads it.";
        return Ok(config::text(comment, &project.base, &project.sections()));
    };
    config::amend(text, before, &project.sections()).map_err(|error| {
        let fault =
            ConfigError::Invalid { section: "[pack]".into(), message: error.message().into() };
        Error::Config(staged.folder.path_of(CONFIG), fault)
    })
}

fn closest(project: &Project, earlier: &Earlier) -> Vec<Pair> {
    let (levels, context) = (Vec::from_iter(project.levels()), &project.context);
    let now_at: HashMap<_, _> =
        project.slots().filter_map(|slot| Some((slot.unchanged_from?, slot.number))).collect();
    let moved = |pair: &Pair| {
        let (a, b) = (*now_at.get(&pair.first)?, *now_at.get(&pair.second)?);
        Some(Pair { first: a.min(b), second: a.max(b), ..*pair })
    };
    let before: Option<Vec<_>> = earlier.closest.iter().map(moved).collect();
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
    members: &[Member],
    closest: &[Pair],
    files: &[String],
    own: &Keys,
) -> String {
    let (settings, solver) = (&project.settings, project.context.solver());
    let by = settings.by.as_deref().unwrap_or_default();
    let (mut filled, mut missing) = (Vec::new(), Vec::new());
    for (chapter, slot) in project.slots_with_chapters() {
        let usual_number = match slot.found {
            Ok(_) => filled.len() + 1,
            Err(_) => members.len() + missing.len() + 1,
        };
        let place = Placed {
            slot: slot.number,
            chapter: chapter.settings.name.clone(),
            by: chapter.settings.own.by.clone().filter(|own| own != by),
            target: slot.target,
            file_number: Some(slot.filing.number).filter(|&number| number != usual_number as u64),
            file_index: Some(slot.filing.index).filter(|&index| index != slot.number),
            value: slot.value().map(tidy),
            id: String::new(),
        };
        let listed = Listed { place, level: None, own: &slot.additions.keys };
        if slot.found.is_ok() { filled.push(listed) } else { missing.push(listed) }
    }
    let record = |(listed, member): (_, &Member)| {
        let rating = member.rated(solver).map(Rated::rating);
        Listed { level: Some(LevelRecord::new(&member.level.without_comments(), rating)), ..listed }
    };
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
        next_number: Some(project.next_number).filter(|&next| next != project.length() + 1),
        closest,
        missing,
        levels: parallel::map(filled.into_iter().zip(members).collect(), record),
        files,
        own,
    };
    serde_json::to_string_pretty(&manifest).expect("it is plain data") + "\n"
}
