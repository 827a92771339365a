//! Building a new pack.

use super::breach::make_exceptions;
use super::find::find_levels;
use super::options::PackOptions;
use super::project::Project;
use super::rehearse::rehearse;
use super::report::PackReport;
use super::resolve;
use super::write::{Earlier, write};
use crate::config::RecipeOptions;
use crate::job::{Context, Error, OptionError, Progress, Unit, parallel};
use crate::run::take_place_of_earlier;
use crate::store::{CONFIG, Folder, LEVELS, Output, PACK, Permission, STATS, Staged, file_stem};

/// Builds a pack, and writes it to a folder. A slot that cannot be filled stays empty, and the
/// report says why.
pub fn build(
    options: &PackOptions,
    output: impl Into<Output>,
    context: &Context,
) -> Result<PackReport, Error> {
    let output = output.into();
    parallel::scope(context, || into_folder(options, output, context))?
}

fn into_folder(
    options: &PackOptions,
    output: Output,
    context: &Context,
) -> Result<PackReport, Error> {
    let mut project = resolve::for_build(options, context)?;
    if project.settings.as_given {
        take_as_given(&mut project, options)?;
    }
    project.check_length()?;
    for chapter in &project.chapters {
        if let Some(targets) = chapter.coming.as_ref().and_then(|course| course.span()) {
            chapter.aim.check_reach(targets, false, context)?;
        }
    }
    let folder = output.folder(&project.recipe_name, &format!("pack-{}", project.seed), context);
    folder.keep_in_bounds(context)?;
    let name = folder.on_disk().map_or(project.recipe_name.clone(), file_stem);
    project.settings.name.get_or_insert(name);

    context.progress(Progress::new(Unit::Slots, 0, Some(project.length())));
    let permission = Permission { inputs: project.inputs.clone(), ..Permission::default() };
    let mut staged = Staged::open_unless(options.dry_run, &folder, permission, context)?;
    take_place_of_earlier(&mut staged, options.overwrite, Some(rebuild), context)?;
    staged.reserve([CONFIG, LEVELS, PACK, STATS])?;
    rehearse(&project, &staged)?;
    find_levels(&mut project)?;
    let as_given = project.settings.as_given;
    let breaches = make_exceptions(&mut project, |_| as_given)?;
    Ok(PackReport { breaches, ..write(&mut project, staged, &Earlier::default())? })
}

fn rebuild(stored: &Folder, scratch: &Folder, context: &Context) -> Result<(), Error> {
    let recipe = RecipeOptions::file(stored.source(CONFIG)?);
    let options = PackOptions { recipe, name: stored.pack_name(), ..PackOptions::default() };
    into_folder(&options, scratch.clone().into(), context).map(drop)
}

/// Gives each of the given levels a slot, whose target is the level's own value.
fn take_as_given(project: &mut Project, options: &PackOptions) -> Result<(), Error> {
    let [chapter] = &mut project.chapters[..] else { return Err(OptionError::AsGiven.into()) };
    let Some(levels) = chapter.aim.given.take().filter(|_| options.course.is_empty()) else {
        return Err(OptionError::AsGiven.into());
    };
    chapter.coming = None;
    for (number, level) in (1..).zip(levels.iter()) {
        let title = level.name().map_or(format!("level number {number}"), String::from);
        let filing = project.new_filing();
        let chapter = &mut project.chapters[0];
        chapter.slots.push(chapter.aim.slot_for(level.clone(), (number, filing), &title)?);
    }
    project.chapters[0].settings.course =
        super::course::Course { count: Some(levels.len() as u64), ..Default::default() };
    Ok(())
}
