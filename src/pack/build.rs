//! Building a new pack.

use super::fill::find_levels;
use super::manifest::StoredPack;
use super::progression::Progression;
use super::project::{Chapter, Project};
use super::report::PackReport;
use super::resolve;
use super::rules::make_exceptions;
use super::settings::PackOptions;
use super::write::{Existing, check_exports, write};
use crate::config::RecipeOptions;
use crate::job::{Context, Error, OptionError, Progress, Unit, parallel};
use crate::run::overwrite_existing;
use crate::store::{CONFIG, Folder, LEVELS, Output, PACK, Permission, STATS, Staged, file_stem};

/// Builds a pack, and writes it to a folder. A slot that cannot be filled stays empty, and the
/// report says why.
pub fn build(
    options: &PackOptions,
    output: impl Into<Output>,
    context: &Context,
) -> Result<PackReport, Error> {
    let output = output.into();
    let build = || into_folder(resolve::for_build(options, context)?, options, output, context);
    parallel::scope(context, build)?
}

fn into_folder(
    mut project: Project,
    options: &PackOptions,
    output: Output,
    context: &Context,
) -> Result<PackReport, Error> {
    if project.settings.as_given {
        take_as_given(&mut project, options)?;
    }
    project.check_length()?;
    for chapter in &project.chapters {
        if let Some(targets) = chapter.pending.as_ref().and_then(Progression::span) {
            chapter.criteria.check_reach(targets, false)?;
        }
    }
    let folder = output.folder(&project.recipe_name, &format!("pack-{}", project.seed), context);
    folder.keep_in_bounds(context)?;
    let name = folder.on_disk().map_or(project.recipe_name.clone(), file_stem);
    project.settings.name.get_or_insert(name);

    context.progress(Progress::new(Unit::Slots, 0, Some(project.length())));
    let permission = Permission { inputs: project.inputs.clone(), ..Permission::default() };
    let mut staged = Staged::open_unless(options.dry_run, &folder, permission, context)?;
    overwrite_existing(&mut staged, options.overwrite, Some(rebuild), context)?;
    staged.reserve([CONFIG, LEVELS, PACK, STATS])?;
    check_exports(&project, &staged)?;
    find_levels(&mut project)?;
    let as_given = project.settings.as_given;
    let violations = make_exceptions(&mut project, &|_| as_given)?;
    write(&mut project, staged, &Existing::default(), violations)
}

fn rebuild(stored: &Folder, scratch: &Folder, context: &Context) -> Result<(), Error> {
    let recipe = RecipeOptions::file(stored.source(CONFIG)?);
    let options = PackOptions { recipe, name: stored.pack_name(), ..PackOptions::default() };
    let (mut project, manifest) =
        (resolve::for_build(&options, context)?, StoredPack::read(stored)?);
    for export in &mut project.exports.formats {
        *export = manifest.versioned(export.format);
    }
    into_folder(project, &options, scratch.clone().into(), context).map(drop)
}

/// Gives each of the given levels a slot, whose target is the level's own value.
fn take_as_given(project: &mut Project, options: &PackOptions) -> Result<(), Error> {
    let [chapter] = &mut project.chapters[..] else { return Err(OptionError::AsGiven.into()) };
    let Some(levels) = chapter.criteria.given.take().filter(|_| options.course.is_empty()) else {
        return Err(OptionError::AsGiven.into());
    };
    chapter.pending = None;
    for (number, level) in (1..).zip(levels.iter()) {
        let title = level.name().map_or(format!("level number {number}"), String::from);
        let file_id = project.new_file_id();
        let Chapter { criteria, slots, .. } = &mut project.chapters[0];
        slots.push(criteria.slot_for(criteria.accept(level.clone(), &title)?, number, file_id));
    }
    project.chapters[0].settings.progression =
        Progression { count: Some(levels.len() as u64), ..Default::default() };
    Ok(())
}
