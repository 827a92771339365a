//! Writing a pack's folder.

use serde::Serialize;

use super::manifest::Manifest;
use super::project::Project;
use super::report::PackReport;
use super::settings::PackSettings;
use crate::batch::{Filter, Kept, Rows, Sink};
use crate::config;
use crate::job::Error;
use crate::level::Label;
use crate::measure::{Columns, Provenance};
use crate::run::RunWriter;
use crate::search::closest_pairs;
use crate::store::{CONFIG, LEVELS, PACK, STATS, Staged};

pub const FILES: [&str; 4] = [CONFIG, LEVELS, PACK, STATS];
const AVOIDED: &str = "avoided.txt";

pub fn write(project: &mut Project, staged: Staged) -> Result<PackReport, Error> {
    label(project);
    let solver = project.scorer.context.solver();
    if !project.avoided.is_empty() {
        let text: String = project.avoided.iter().map(|level| format!("{level}\n")).collect();
        staged.write(AVOIDED, text)?;
        project.settings.exclude = vec![AVOIDED.into()];
    }
    let default_columns = || Columns::default_for(Provenance::Generated).with("name");
    let columns = project.settings.columns.get_or_insert_with(default_columns).clone();
    let export = !project.settings.export.is_empty();
    let filter = Filter { columns, rows: Rows::All, dump: true, export, ..Filter::new(solver) };
    let name = project.settings.name.clone().unwrap_or_default();
    let mut writer = RunWriter::new(staged, &filter, &project.settings.export, &name)?;
    for slot in project.slots() {
        let Some(level) = slot.level() else { continue };
        if let Some(comments) = project.comments.get(&slot.number) {
            writer.level(Kept { text: comments.as_bytes(), sort_key: None, whole: None })?;
        }
        filter.write_one(level.clone(), &mut writer)?;
    }

    let closest = closest_pairs(&Vec::from_iter(project.levels()), project.spacing, solver);
    let config = config_text(project);
    let manifest = Manifest::new(&project.settings, &project.chapters, &closest, solver);
    let written = writer.commit(&config, PACK, &manifest)?;
    Ok(PackReport::new(project, closest, Some(written)))
}

/// Gives each level its slot as index, and a name after it unless the user chose one.
fn label(project: &mut Project) {
    let pack = Label::new(project.settings.name.as_deref().unwrap_or_default());
    let is_ours = |name: &Label| {
        let number =
            name.as_str().strip_prefix(pack.as_str()).and_then(|rest| rest.strip_prefix('-'));
        number.is_some_and(|number| number.parse::<u64>().is_ok())
    };
    for chapter in &mut project.chapters {
        for slot in &mut chapter.slots {
            let Ok(found) = &mut slot.found else { continue };
            let labels = found.level.labels_mut();
            labels.index = Some(slot.number);
            if labels.name.as_ref().is_none_or(is_ours) {
                labels.name = Some(Label::new(&format!("{pack}-{:03}", slot.number)));
            }
            if let Some(name) = chapter.name.as_deref().map(Label::new) {
                labels.set_field("chapter", name);
            }
        }
    }
}

fn config_text(project: &mut Project) -> String {
    #[derive(Serialize)]
    struct Sections<'a> {
        pack: &'a PackSettings,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        chapter: Vec<toml::Table>,
    }
    let (named, plain): (Vec<_>, Vec<_>) =
        project.chapters.iter().partition(|chapter| chapter.name.is_some());
    project.settings.course =
        plain.first().map(|chapter| chapter.course.clone()).unwrap_or_default();
    let sections = Sections {
        pack: &project.settings,
        chapter: named.iter().map(|chapter| chapter.to_table()).collect(),
    };
    config::text(
        "How this pack was built. `keymaze pack --update` reads it.",
        &project.base,
        &sections,
    )
}
