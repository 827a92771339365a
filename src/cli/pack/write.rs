//! Writing a pack's folder, and showing what is in it.

use serde::Serialize;

use super::project::Project;
use crate::batch::{Kept, Rows, Sieve};
use crate::cli::exit::Failure;
use crate::cli::{console, folder};
use crate::level::Label;
use crate::measure::{Columns, Source};
use crate::pack::{Manifest, PackSettings, Pair, closest_pairs};
use crate::run::config::{self, CONFIG};
use crate::run::{LEVELS, PACK, RunWriter, STATS, StagedFolder};
use crate::view::{chart, layout};
use crate::words::counted;

pub const NAMES: [&str; 4] = [CONFIG, LEVELS, PACK, STATS];
const AVOIDED: &str = "avoided.txt";

pub fn write(project: &mut Project, staged: StagedFolder) -> Result<(), Failure> {
    label(project);
    let (path, solver) = (staged.path().to_owned(), project.judge.solver);
    if !project.avoided.is_empty() {
        staged.write(
            AVOIDED,
            project.avoided.iter().map(|level| format!("{level}\n")).collect::<String>(),
        )?;
        project.settings.exclude = vec![AVOIDED.into()];
    }
    let columns = project
        .settings
        .columns
        .get_or_insert_with(|| Columns::default_for(Source::Generated).with("name"));
    let (columns, export) = (columns.clone(), !project.settings.export.is_empty());
    let sieve = Sieve { columns, rows: Rows::All, dump: true, export, ..Sieve::new(solver) };
    let name = project.settings.name.clone().unwrap_or_default();
    let mut writer = RunWriter::new(staged, &sieve, &project.settings.export, &name)?;
    for level in project.levels() {
        let comments = level.labels().index.and_then(|slot| project.comments.get(&slot));
        writer.level(Kept {
            text: comments.map_or(&[], |text| text.as_bytes()),
            sort_key: None,
            whole: None,
        })?;
        sieve.pour(level.clone(), &mut writer)?;
    }

    let closest = closest_pairs(&project.levels().collect::<Vec<_>>(), project.least, solver);
    let config = config_text(project);
    let written = writer.commit(
        &config,
        PACK,
        &Manifest::new(&project.settings, &project.chapters, &closest, solver),
    )?;
    show(project, &name, &closest);
    folder::announce(&path, written);
    Ok(())
}

/// Gives each level its slot as index, and a name after it unless the user chose one.
fn label(project: &mut Project) {
    let pack = Label::new(project.settings.name.as_deref().unwrap_or_default());
    let is_ours = |name: &Label| {
        let number =
            name.as_str().strip_prefix(pack.as_str()).and_then(|rest| rest.strip_prefix('-'));
        number.is_some_and(|number| number.parse::<u64>().is_ok())
    };
    for (chapter, slots) in &mut project.chapters {
        for slot in slots {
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
        project.chapters.iter().map(|(chapter, _)| chapter).partition(|c| c.name.is_some());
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

fn show(project: &Project, name: &str, closest: &[Pair]) {
    let slots: Vec<_> = project
        .slots()
        .map(|slot| (slot.target, slot.found.as_ref().ok().map(|found| found.value)))
        .collect();
    let (levels, by) = (counted(project.levels().count(), "level"), project.judge.by.source());
    console::note(format!("Pack {name}: {levels} by {by}, seed {}\n", project.seed));
    console::show(layout::text(chart::curve(console::stderr_ink(), &slots)));
    if let Some(gap) =
        slots.iter().filter_map(|&(target, value)| Some((value? - target).abs())).reduce(f64::max)
    {
        console::note(format!("Furthest from its target: {}", layout::number(gap)));
    }
    for Pair { aspect, first, second, distance, of_every_pair } in closest {
        let among = if *of_every_pair { "" } else { " of those compared" };
        console::note(format!(
            "Closest {}s{among}: slots {first} and {second}, {} apart",
            aspect.name(),
            layout::percent(*distance)
        ));
    }
}
