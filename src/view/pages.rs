//! Gathering what the pages show.

use super::html::{Card, Gallery, PlayCard, Report, page_to_play};
use crate::batch::{Candidate, Entries, Input, Invalid, each_level, field};
use crate::format::{Entry, ExportError};
use crate::job::{Context, Error, InputError};
use crate::measure::{Columns, Measured};
use crate::packed::StoredPack;
use crate::run::{StoredSummary, Tables, with_advice};
use crate::stats::{Field, Questions, Share, StatsReport, Study, StudyError, Summary};
use crate::store::{Folder, LEVELS, PACK, STATS, SUMMARY};

/// A playable page holds all its levels at once, and lists them in one menu.
const MOST_TO_PLAY: usize = 10_000;
/// What is charted of levels that come without statistics.
const COLUMNS: &str =
    "solvable,reason,tier,algorithm,difficulty,steps,keys,traps,enemies,exposure,cost";
const HEAT_CELLS: [usize; 2] = [40, 24];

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

/// How many levels there are, and a page to play them in.
pub fn playable(entries: Entries, title: &str, context: &Context) -> Result<(u64, String), Error> {
    let mut cards = Vec::new();
    for entry in entries {
        context.stop_if_cancelled()?;
        let Candidate { level, .. } = entry?.into();
        if cards.len() == MOST_TO_PLAY {
            return Err(Error::Export(ExportError::TooManyLevels {
                holder: "a page",
                limit: MOST_TO_PLAY,
            }));
        }
        cards.push(PlayCard::of(&Measured::new(&level, context.solver())));
    }
    if cards.is_empty() {
        return Err(InputError::NothingToPlay.into());
    }
    Ok((cards.len() as u64, page_to_play(title, cards)))
}

/// A page of charts and sample levels for a run, a pack or level files.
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
        Ok(Self { title: input.title(), home, entries })
    }

    fn page(self, options: &ReportOptions, context: &Context) -> Result<String, Error> {
        let (measured, gallery) = measure(self.entries, options, context)?;
        let with = |name| self.home.as_ref().filter(|home| home.holds(name));
        let stored = with(STATS).map(|home| read_stats(home, options, context)).transpose()?;
        let pack = with(PACK).map(StoredPack::read).transpose()?;
        let recorded = with(SUMMARY).and_then(|home| StoredSummary::read(home).ok());

        let charted = stored.as_ref().unwrap_or(&measured);
        let heat = charted.heatmap.as_ref().or(measured.heatmap.as_ref());
        let points = |pack: &StoredPack| {
            pack.slots().iter().map(|place| (place.target, place.value)).collect()
        };
        let (levels, cards) = (gallery.seen, gallery.finish());
        let page = Report {
            title: &self.title,
            summary: &charted.summary,
            solvable: recorded
                .map(|summary| summary.solvability())
                .or_else(|| solvability(&charted.summary)),
            heat: heat.map(|([x, y], map)| ([x.as_str(), y], map.clone())),
            curve: pack.as_ref().map(|pack| (pack.by.as_str(), points(pack))),
            cards: &cards,
            levels,
        };
        Ok(page.to_string())
    }
}

fn study(
    fields: &[Field],
    ReportOptions { heatmap: [x, y] }: &ReportOptions,
) -> Result<Study, StudyError> {
    Study::new(fields, Questions { heatmap: Some([x, y]), ..Questions::default() })
        .map_err(with_advice)
}

fn measure(
    entries: Option<Entries>,
    options: &ReportOptions,
    context: &Context,
) -> Result<(StatsReport, Gallery), Error> {
    let names = COLUMNS.split(',').chain(options.heatmap.iter().map(|axis| axis.trim()));
    let columns = names.fold(Columns::default(), Columns::with);
    let study = study(&Vec::from_iter(columns.iter().map(field)), options)?;
    let Some(entries) = entries else {
        return Ok((study.finish_with_heat_cells(HEAT_CELLS), Gallery::default()));
    };
    let solver = context.solver();
    let work = move |entry: Result<Entry, Invalid>| {
        let Candidate { level, .. } = entry?.into();
        let measured = Measured::new(&level, solver);
        let card = Card::for_gallery(&measured);
        Ok((Vec::from_iter(columns.iter().map(|column| column.read(&measured).into_owned())), card))
    };
    let (study, gallery) = each_level(
        entries,
        work,
        (study, Gallery::default()),
        |(study, gallery), (row, card)| {
            gallery.add(card);
            Ok(study.add(&row)?)
        },
        context,
    )?;
    Ok((study.finish_with_heat_cells(HEAT_CELLS), gallery))
}

/// A table that lacks the heat map's columns is charted without it.
fn read_stats(
    home: &Folder,
    options: &ReportOptions,
    context: &Context,
) -> Result<StatsReport, Error> {
    let tables = Tables::open(&home.source(STATS)?, &[], context)?;
    let mut study = study(tables.fields(), options).unwrap_or_else(|_| Study::of(tables.fields()));
    tables.for_each_row(|row| Ok(study.add(&row)?))?;
    Ok(study.finish_with_heat_cells(HEAT_CELLS))
}

fn solvability(summary: &Summary) -> Option<(Share, Vec<(String, u64)>)> {
    let reasons = summary.words().find(|(name, _)| *name == "reason");
    Some((summary.solvable()?, reasons.map_or(Vec::new(), |(_, words)| words.to_vec())))
}
