//! Building a new pack.

use super::options::PackOptions;
use super::project::{Project, Purpose};
use super::report::PackReport;
use super::write::{FILES, write};
use crate::job::{Context, Error, Progress, Unit};
use crate::store::{Output, Replace, Staged, file_stem};

/// Builds a pack, and writes it to a folder. A slot that cannot be filled stays empty, and the
/// report says why.
pub fn build(
    options: &PackOptions,
    output: impl Into<Output>,
    context: &Context,
) -> Result<PackReport, Error> {
    into_folder(options, output.into(), context)
}

fn into_folder(
    options: &PackOptions,
    output: Output,
    context: &Context,
) -> Result<PackReport, Error> {
    let mut project = Project::new(options, Purpose::Build, context)?;
    let folder = output.folder(&project.recipe_name, &format!("pack-{}", project.seed));
    let name = folder.on_disk().map_or(project.recipe_name.clone(), file_stem);
    project.settings.name.get_or_insert(name);

    context.progress(Progress::new(Unit::Slots, 0, Some(project.length())));
    let staged = Staged::open(&folder, Replace::earlier_run_if(options.force), &project.inputs)?;
    staged.reserve(&FILES)?;
    project.fill()?;
    write(&mut project, staged)
}
