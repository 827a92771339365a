//! Gathering what a report shows.

use super::commands::Commands;
use super::html::{Entrant, Exhibit, Report};
use super::survey::{self, LEAD};
use crate::batch::{Entries, Input};
use crate::job::{Context, Error, parallel};
use crate::measure::Measured;
use crate::packed::StoredPack;
use crate::run::StoredSummary;
use crate::stats::{Share, Summary};
use crate::store::{Folder, LEVELS, PACK, STATS, SUMMARY};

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
#[cfg(feature = "folders")]
pub fn report_to_file(
    input: &Input,
    options: &ReportOptions,
    (path, force): (&std::path::Path, bool),
    context: &Context,
) -> Result<(), Error> {
    use std::io::Write;

    let subject = Subject::open(input, context)?;
    let mut inputs = Vec::new();
    if let Some(home) = &subject.home {
        inputs.extend([STATS, SUMMARY, PACK].map(|name| home.path_of(name)));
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
    home: Option<Folder>,
    /// `None` for a run that was made without its levels.
    entries: Option<Entries>,
    is_read_plainly: bool,
}

impl Subject {
    fn open(input: &Input, context: &Context) -> Result<Self, Error> {
        // A run's own figures hold only as long as its levels are read as they are.
        let home = if input.options.closed_door.is_none() { input.home() } else { None };
        if let Some(home) = &home {
            home.recover(context);
        }
        let home = home.filter(|home| home.holds(SUMMARY) || home.holds(PACK));
        let lacks_levels =
            home.as_ref().is_some_and(|home| home.holds(SUMMARY) && !home.holds(LEVELS));
        let entries = if lacks_levels { None } else { Some(input.open(context)?) };
        let is_read_plainly = input.options.is_plain() && !input.skip_invalid;
        Ok(Self { title: input.title(), home, entries, is_read_plainly })
    }

    fn page(self, options: &ReportOptions, context: &Context) -> Result<String, Error> {
        let heatmap = options.heatmap.each_ref().map(String::as_str);
        let with = |name| self.home.as_ref().filter(|home| home.holds(name));
        let stored =
            with(STATS).map(|home| survey::of_table(home, heatmap, context)).transpose()?;
        let has_trickiness = stored.as_ref().is_some_and(|stored| stored.lead.is_some());
        let (measured, gallery) =
            survey::of_levels(self.entries, heatmap, has_trickiness, context)?;
        let pack = with(PACK).map(StoredPack::read).transpose()?;
        let recorded = with(SUMMARY).and_then(|home| StoredSummary::read(home).ok());

        let commands = Commands::new(with(SUMMARY), self.is_read_plainly, context);
        let exhibit = |entrant: &Entrant| {
            Exhibit::new(
                &Measured::new(&entrant.level, context.solver()),
                entrant.figures,
                commands.of(entrant),
            )
        };
        let shown = parallel::scope(context, || gallery.finish(exhibit))?;
        context.stop_if_cancelled()?;

        let charted = stored.as_ref().unwrap_or(&measured);
        let heat = charted.report.heatmap.as_ref().or(measured.report.heatmap.as_ref());
        let points = |pack: &StoredPack| {
            pack.slots().iter().map(|place| (place.target, place.value)).collect()
        };
        let page = Report {
            title: &self.title,
            summary: &charted.report.summary,
            solvable: recorded
                .map(|summary| summary.solvability())
                .or_else(|| solvability(&charted.report.summary)),
            lead: charted.lead.as_ref().or(measured.lead.as_ref()).map(|map| (LEAD, map)),
            heat: heat.map(|([x, y], map)| ([x.as_str(), y], map)),
            curve: pack.as_ref().map(|pack| (pack.by.as_str(), points(pack))),
            shown: &shown,
        };
        Ok(page.to_string())
    }
}

fn solvability(summary: &Summary) -> Option<(Share, Vec<(String, u64)>)> {
    let reasons = summary.words().find(|(name, _)| *name == "reason");
    Some((summary.solvable()?, reasons.map_or(Vec::new(), |(_, words)| words.to_vec())))
}
