//! A run's files: writing them, reading them back, and making them again.

use std::collections::BTreeMap;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use engine::measure::Rated;
use serde::{Deserialize, Serialize};
use serde_json::Map;

use super::resolved::Run;
use super::settings::RunOptions;
use crate::batch::{Bin, Counts, Filter, Kept, Rows, Sink};
use crate::config;
use crate::config::RecipeOptions;
use crate::format::{Destination, Export, ExportVersion, Exporter, OutputFile};
use crate::job::{Context, Error, InputError, OutputError};
use crate::stats::{Candidates, Origin, Selection, Share, Summary};
use crate::store::{CONFIG, Folder, LEVELS, STATS, SUMMARY};

/// Writes the files of a run as its levels come.
pub struct RunWriter {
    stats: Option<LongFile>,
    levels: Option<LongFile>,
    exporters: Vec<Box<dyn Exporter + Send>>,
    new: Folder,
    /// Where the files are bound for.
    home: Folder,
}

struct LongFile {
    writer: BufWriter<Box<dyn OutputFile>>,
    /// Where it is bound for.
    path: PathBuf,
}

impl LongFile {
    fn write(&mut self, bytes: &[u8]) -> Result<(), OutputError> {
        self.writer.write_all(bytes).map_err(OutputError::writing(&self.path))
    }
}

impl RunWriter {
    /// Begins the files that `filter` will fill in the folder `new`, on their way to `home`.
    pub fn new(run: &Run, filter: &Filter, new: &Folder, home: &Folder) -> Result<Self, Error> {
        let create = |name| -> Result<_, OutputError> {
            let path = home.path_of(name);
            let file = new.destination().create(name).map_err(OutputError::writing(&path))?;
            Ok(LongFile { writer: BufWriter::with_capacity(1 << 18, file), path })
        };
        let stats = (filter.rows != Rows::None).then(|| create(STATS)).transpose()?;
        let levels = filter.dump.then(|| create(LEVELS)).transpose()?;
        let destination = new.destination();
        let title = format!("{}-{}", run.name, run.seed);
        if let Some(tileset) = &run.style.tileset {
            tileset.keep_in(new.destination()).map_err(OutputError::writing(&home.path()))?;
        }
        let begin =
            |format: &Export| format.begin_styled_in(&destination, &title, run.style.clone());
        let exporters = run.settings.export.iter().map(begin);
        let exporters =
            exporters.collect::<Result<_, _>>().map_err(OutputError::writing(&home.path()))?;
        let mut writer = Self { stats, levels, exporters, new: new.clone(), home: home.clone() };
        writer.row(filter.header().as_bytes())?;
        Ok(writer)
    }

    /// Adds the config and the summary, and returns all the files and what the exports lost.
    pub fn finish(
        self,
        run: &Run,
        counts: &Counts,
    ) -> Result<(Vec<String>, Vec<String>), OutputError> {
        let Self { stats, levels, exporters, new, home } = self;
        for LongFile { mut writer, path } in stats.into_iter().chain(levels) {
            writer.flush().map_err(OutputError::writing(&path))?;
        }
        let mut losses = Vec::new();
        for exporter in exporters {
            losses.extend(exporter.finish().map_err(OutputError::exporting(&home.path()))?);
        }
        let write = |name, text: String| {
            let written = new.destination().write(name, text.as_bytes());
            written.map_err(OutputError::writing(&home.path_of(name)))
        };
        let comment = "`keymaze generate --config` on this file makes the same run again.";
        write(
            CONFIG,
            config::text(comment, &run.recipe, &BTreeMap::from([("run", &run.settings)])),
        )?;
        let mut files = new.all_files().map_err(OutputError::writing(&home.path()))?;
        write(SUMMARY, summary_text(run, counts, &files))?;
        files.push(SUMMARY.to_owned());
        Ok((files, losses))
    }
}

impl Sink for RunWriter {
    fn row(&mut self, csv: &[u8]) -> Result<(), Error> {
        if let Some(stats) = &mut self.stats {
            stats.write(csv)?;
        }
        Ok(())
    }

    fn level(&mut self, kept: Kept) -> Result<(), Error> {
        if let Some(levels) = &mut self.levels {
            levels.write(kept.text)?;
        }
        let Some((level, rated)) = kept.whole else { return Ok(()) };
        let index = level.labels().index.unwrap_or(0);
        let rating = rated.as_ref().map(Rated::rating);
        for exporter in &mut self.exporters {
            if let Err(error) = exporter.write(level, index, rating) {
                return Err(OutputError::exporting(&self.home.path())(error).into());
            }
        }
        Ok(())
    }
}

/// Which files of a run to make again.
pub enum Remake {
    All,
    /// Leaves out the levels and the statistics, which may be very long.
    AllButTables,
}

impl Run {
    /// Writes the run straight into a `scratch` folder, to be compared with a stored one.
    pub fn remake(
        &self,
        scratch: &Folder,
        files: Remake,
        context: &Context,
    ) -> Result<Counts, Error> {
        let mut filter = self.filter(context)?;
        let writer = match files {
            Remake::All => RunWriter::new(self, &filter, scratch, scratch)?,
            Remake::AllButTables => {
                filter.dump = false;
                RunWriter::new(self, &Filter::new(filter.meter), scratch, scratch)?
            }
        };
        let (counts, writer) = self.make(filter, writer, context)?;
        context.stop_if_cancelled()?;
        writer.finish(self, &counts)?;
        Ok(counts)
    }
}

/// The run in `folder`, as far as it came.
pub fn stored_run(folder: &Folder, context: &Context) -> Result<Run, Error> {
    let recipe = RecipeOptions::file(folder.source(CONFIG)?);
    let summary = StoredSummary::read(folder)?;
    let version = summary.export_version.unwrap_or(ExportVersion::One);
    let mut run =
        Run::resolve_in(version, &RunOptions { recipe, ..RunOptions::default() }, context)?;
    if !summary.complete {
        run.stop_after = run.stop_after.min(summary.candidates);
    }
    Ok(run)
}

/// Of `summary.json`.
const VERSION: u32 = 1;

/// `summary.json`. It holds no time and no path, so that the same run gives the same bytes.
#[derive(Serialize)]
struct RunSummary<'a> {
    format: &'static str,
    version: u32,
    /// False if the run was interrupted.
    complete: bool,
    name: &'a str,
    seed: u64,
    first_index: u64,
    /// The first index of a run that carries on.
    next_index: u64,
    generator_version: u32,
    difficulty_version: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    trickiness_version: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    export_version: Option<ExportVersion>,
    candidates: u64,
    solvable: Share,
    #[serde(skip_serializing_if = "Option::is_none")]
    undecided: Option<u64>,
    reasons: Map<String, serde_json::Value>,
    kept: u64,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    bins: &'a [Bin],
    /// Of the rows of `stats.csv`.
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<Summary>,
    files: &'a [String],
}

fn summary_text(run: &Run, counts: &Counts, files: &[String]) -> String {
    let versions = run.settings.versions;
    // What `stats` says of the run.
    let stats = || {
        let (mut summary, rows) = (counts.summary.clone(), counts.summary.rows());
        summary.select(Selection::new(rows, Origin::of_run(rows, counts.tried())));
        summary
    };
    let summary = RunSummary {
        format: "keymaze-run",
        version: VERSION,
        complete: run.is_complete(counts),
        name: &run.name,
        seed: run.seed,
        first_index: run.indices.start,
        next_index: run.indices.start + counts.candidates,
        generator_version: versions.generator_version,
        difficulty_version: versions.difficulty_version,
        trickiness_version: versions.trickiness_version,
        export_version: Some(run.style.version)
            .filter(|&version| version > ExportVersion::One && !run.settings.export.is_empty()),
        candidates: counts.candidates,
        solvable: counts.solvable(),
        undecided: Some(counts.undecided).filter(|&levels| levels > 0),
        reasons: counts.reasons().map(|(reason, count)| (reason.into(), count.into())).collect(),
        kept: counts.kept,
        bins: &counts.bins,
        stats: (run.settings.stats != Some(Rows::None)).then(stats),
        files,
    };
    serde_json::to_string_pretty(&summary).expect("it is plain data") + "\n"
}

impl Counts {
    /// What came of all the candidates of a run.
    pub fn tried(&self) -> Candidates {
        let reasons = self.reasons().map(|(reason, count)| (reason.to_owned(), count)).collect();
        let searched = self.bins.iter().map(|bin| bin.searched).sum();
        Candidates { solvable: self.solvable(), undecided: self.undecided, reasons, searched }
    }
}

/// What is read back of a `summary.json`.
#[derive(Deserialize)]
pub struct StoredSummary {
    version: u32,
    export_version: Option<ExportVersion>,
    pub complete: bool,
    pub seed: Option<u64>,
    pub first_index: u64,
    pub candidates: u64,
    solvable: Counted,
    #[serde(default)]
    undecided: u64,
    reasons: Map<String, serde_json::Value>,
    pub kept: u64,
    #[serde(default)]
    bins: Vec<StoredBin>,
    stats: Option<StoredStats>,
}

#[derive(Deserialize)]
struct Counted {
    count: u64,
}

#[derive(Deserialize)]
struct StoredBin {
    searched: u64,
}

#[derive(Deserialize)]
struct StoredStats {
    rows: u64,
}

impl StoredSummary {
    pub fn read(folder: &Folder) -> Result<Self, InputError> {
        let summary: Self = folder.read_json(SUMMARY)?;
        if summary.version > VERSION {
            let path = folder.path_of(SUMMARY);
            return Err(InputError::Newer { path, found: summary.version, known: VERSION });
        }
        Ok(summary)
    }

    /// How many rows `stats.csv` has, if the run has one.
    pub fn rows(&self) -> Option<u64> {
        self.stats.as_ref().map(|stats| stats.rows)
    }

    /// What came of all the candidates.
    pub fn tried(&self) -> Candidates {
        let count = |(reason, count): (&String, &serde_json::Value)| {
            Some((reason.clone(), count.as_u64()?))
        };
        let decided = self.candidates.saturating_sub(self.undecided);
        Candidates {
            solvable: Share { count: self.solvable.count, of: decided },
            undecided: self.undecided,
            reasons: self.reasons.iter().filter_map(count).collect(),
            searched: self.bins.iter().map(|bin| bin.searched).sum(),
        }
    }
}
