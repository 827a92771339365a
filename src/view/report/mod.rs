//! The HTML report on a run, a pack or level files: gathering what it shows.

mod charts;
pub(super) mod command;
mod gallery;
mod html;
mod survey;

use std::path::Path;

use charts::Slot;
use command::Commands;
use gallery::{GalleryItem, Surveyed};
use html::Report;

use super::axes::unnamed;
use crate::batch::{Entries, Input};
use crate::config::Versions;
use crate::job::{Context, Error, parallel};
use crate::pack::StoredPack;
use crate::run::StoredSummary;
use crate::stats::{Origin, Selection};
use crate::store::{CONFIG, Folder, LEVELS, PACK, STATS, SUMMARY};

/// What a report shows.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ReportOptions {
    /// The two columns of the expressive-range map: `steps` and `difficulty`.
    pub heatmap: [String; 2],
}

impl Default for ReportOptions {
    fn default() -> Self {
        Self { heatmap: ["steps".into(), "difficulty".into()] }
    }
}

/// A page of charts and levels for a run, a pack or level files.
pub fn report(input: &Input, options: &ReportOptions, context: &Context) -> Result<String, Error> {
    Subject::open(input, context)?.page(options, context)
}

/// Writes the [`report`] to a file. One that is there already is replaced only if `force`.
#[cfg(feature = "cli")]
pub fn report_to_file(
    input: &Input,
    options: &ReportOptions,
    path: &Path,
    force: bool,
    context: &Context,
) -> Result<(), Error> {
    use std::io::Write;

    let subject = Subject::open(input, context)?;
    let mut inputs = Vec::new();
    if let Some(folder) = &subject.folder {
        inputs.extend([STATS, SUMMARY, PACK].map(|name| folder.path_of(name)));
    }
    if let Some(entries) = &subject.entries {
        inputs.extend_from_slice(entries.files());
    }
    let mut file = crate::store::StagedFile::create(path, force, &inputs)?;
    let page = subject.page(options, context)?;
    file.write_all(page.as_bytes()).map_err(crate::job::OutputError::writing(path))?;
    Ok(file.commit()?)
}

/// What a report is of.
struct Subject {
    title: String,
    /// The run or pack whose own figures are charted.
    folder: Option<Folder>,
    /// `None` for a run that was made without its levels.
    entries: Option<Entries>,
    is_read_plainly: bool,
    /// How its levels came to be chosen.
    origin: Origin,
}

impl Subject {
    fn open(input: &Input, context: &Context) -> Result<Self, Error> {
        // A run's own figures hold only as long as its levels are read as they are.
        let folder = if input.options.closed_door.is_none() { input.stored_folder() } else { None };
        if let Some(folder) = &folder {
            folder.recover(context);
        }
        let folder = folder.filter(|folder| folder.holds(SUMMARY) || folder.holds(PACK));
        let lacks_levels =
            folder.as_ref().is_some_and(|folder| folder.holds(SUMMARY) && !folder.holds(LEVELS));
        let entries = if lacks_levels { None } else { Some(input.open(context)?) };
        let is_read_plainly = input.options.is_plain() && !input.skip_invalid;
        let origin = match (&folder, entries.as_ref().map_or(&[][..], Entries::files)) {
            (Some(folder), _) => origin_of_levels(folder),
            (None, [file]) if input.options.closed_door.is_none() => origin_of_file(file),
            (None, files)
                if files.iter().all(|file| matches!(origin_of_file(file), Origin::All)) =>
            {
                Origin::All
            }
            (None, _) => Origin::Selected,
        };
        Ok(Self { title: input.title(), folder, entries, is_read_plainly, origin })
    }

    fn page(self, options: &ReportOptions, context: &Context) -> Result<String, Error> {
        let mut versions = Versions::default();
        if let Some(folder) = &self.folder {
            versions = Versions::of_figures(folder);
            versions.check().map_err(|error| Error::Config(folder.path(), error))?;
        }
        let context = &versions.applied_to(context);
        let heatmap = options.heatmap.each_ref().map(String::as_str);
        let with = |name| self.folder.as_ref().filter(|folder| folder.holds(name));
        let mut stored =
            with(STATS).map(|folder| survey::of_table(folder, heatmap, context)).transpose()?;
        let has_trickiness =
            stored.as_ref().is_some_and(|stored| stored.summary.numbers_of("trickiness").is_some());
        let (mut measured, gallery) =
            survey::of_levels(self.entries, heatmap, has_trickiness, context)?;
        let pack = with(PACK).map(StoredPack::read).transpose()?;

        let tried = match &self.origin {
            Origin::All => measured.summary.as_tried().filter(|_| measured.summary.rows() > 0),
            Origin::SelectedFrom(tried) => Some(tried.clone()),
            Origin::Selected => None,
        };
        let unsolvable = measured.summary.solvable().map_or(0, |share| share.of - share.count);
        let undecided = measured.summary.undecided();
        for summary in stored.iter_mut().chain([&mut measured]).map(|it| &mut it.summary) {
            let origin = match self.origin.clone() {
                Origin::SelectedFrom(tried) => Origin::of_run(summary.rows(), tried),
                other => other,
            };
            summary.select(Selection::new(summary.rows(), origin));
        }

        let commands = Commands::new(with(SUMMARY), self.is_read_plainly, context);
        let to_item = |surveyed: &Surveyed| {
            GalleryItem::new(surveyed, commands.of(surveyed), context.solver())
        };
        let shown = parallel::scope(context, || gallery.finish(to_item))?;
        context.stop_if_cancelled()?;

        let charted = stored.as_ref().unwrap_or(&measured);
        let objectives = &measured.objectives;
        let page = Report {
            title: &self.title,
            summary: &charted.summary,
            tried,
            unsolvable,
            undecided,
            objectives,
            main_chart: charted.main_chart(objectives).or_else(|| measured.main_chart(objectives)),
            heat: charted.heat().or_else(|| measured.heat()),
            slots: pack.as_ref().map(slots).unwrap_or_default(),
            shown: &shown,
            has_old_trickiness: versions.trickiness_version == Some(1),
        };
        Ok(page.to_html())
    }
}

fn slots(pack: &StoredPack) -> Vec<Slot<'_>> {
    let names =
        (0..pack.levels.len()).map(|place| Some(pack.read_level(place).ok()?.name()?.into()));
    let places = pack.levels.iter().chain(&pack.missing).zip(names.chain(std::iter::repeat(None)));
    let mut slots = Vec::from_iter(places.map(|(place, name)| Slot {
        number: place.slot,
        chapter: place.chapter.as_deref(),
        by: place.by.as_deref().unwrap_or(&pack.by),
        target: place.target,
        level: place.value.map(|value| (name.unwrap_or_else(|| unnamed(place.slot)), value)),
    }));
    slots.sort_by_key(|slot| slot.number);
    slots
}

/// A run or a pack holds only the levels that it chose.
fn origin_of_levels(folder: &Folder) -> Origin {
    match StoredSummary::read(folder) {
        Ok(summary) => Origin::SelectedFrom(summary.tried()),
        Err(_) if folder.holds(PACK) || folder.holds(SUMMARY) && folder.holds(CONFIG) => {
            Origin::Selected
        }
        Err(_) => Origin::All,
    }
}

fn origin_of_file(file: &Path) -> Origin {
    let parent = file.parent().filter(|_| file.ends_with(LEVELS) || file.ends_with(PACK));
    parent.and_then(Folder::if_supported).map_or(Origin::All, |folder| origin_of_levels(&folder))
}
