//! `summary.json`.

use serde::{Deserialize, Serialize};
use serde_json::Map;

use super::settings::RunSettings;
use crate::batch::{Bin, Counts, Rows};
use crate::job::InputError;
use crate::stats::{Origin, Selection, Share, Summary, Tried};
use crate::store::{Folder, SUMMARY};

const VERSION: u32 = 1;

/// It holds no time and no path, so that the same run gives the same bytes.
#[derive(Serialize)]
pub struct RunSummary<'a> {
    format: &'static str,
    version: u32,
    /// False if the run was interrupted.
    complete: bool,
    name: Option<&'a str>,
    seed: Option<u64>,
    first_index: u64,
    /// The first index of a run that carries on.
    next_index: u64,
    generator_version: u32,
    difficulty_version: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    trickiness_version: Option<u32>,
    candidates: u64,
    solvable: Share,
    reasons: Map<String, serde_json::Value>,
    kept: u64,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    bins: &'a [Bin],
    /// Of the rows of `stats.csv`.
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<Summary>,
    pub files: Vec<String>,
}

impl<'a> RunSummary<'a> {
    pub fn new(settings: &'a RunSettings, counts: &'a Counts, complete: bool) -> Self {
        let first_index = settings.first_index.unwrap_or(0);
        Self {
            format: "keymaze-run",
            version: VERSION,
            complete,
            name: settings.name.as_deref(),
            seed: settings.seed,
            first_index,
            next_index: first_index + counts.candidates,
            generator_version: settings.versions.generator_version,
            difficulty_version: settings.versions.difficulty_version,
            trickiness_version: settings.versions.trickiness_version,
            candidates: counts.candidates,
            solvable: counts.solvable(),
            reasons: counts
                .reasons()
                .map(|(reason, count)| (reason.into(), count.into()))
                .collect(),
            kept: counts.kept,
            bins: &counts.bins,
            stats: (settings.stats != Some(Rows::None)).then(|| figures_of_rows(counts)),
            files: Vec::new(),
        }
    }
}

impl Counts {
    /// What came of all the candidates of a run.
    pub fn tried(&self) -> Tried {
        let reasons = self.reasons().map(|(reason, count)| (reason.to_owned(), count)).collect();
        Tried::new(self.solvable(), reasons, self.bins.iter().map(|bin| bin.searched).sum())
    }
}

/// What `stats` says of the run.
fn figures_of_rows(counts: &Counts) -> Summary {
    let (mut summary, rows) = (counts.summary.clone(), counts.summary.rows());
    summary.select(Selection::new(rows, Origin::of_run(rows, counts.tried())));
    summary
}

/// What is read back of a `summary.json`.
#[derive(Debug, Deserialize)]
pub struct StoredSummary {
    version: u32,
    pub complete: bool,
    pub seed: Option<u64>,
    pub first_index: u64,
    pub candidates: u64,
    solvable: Counted,
    reasons: Map<String, serde_json::Value>,
    pub kept: u64,
    #[serde(default)]
    bins: Vec<StoredBin>,
    stats: Option<StoredStats>,
}

#[derive(Debug, Deserialize)]
struct Counted {
    count: u64,
}

#[derive(Debug, Deserialize)]
struct StoredBin {
    searched: u64,
}

#[derive(Debug, Deserialize)]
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
    pub fn tried(&self) -> Tried {
        let count = |(reason, count): (&String, &serde_json::Value)| {
            Some((reason.clone(), count.as_u64()?))
        };
        Tried::new(
            Share { count: self.solvable.count, of: self.candidates },
            self.reasons.iter().filter_map(count).collect(),
            self.bins.iter().map(|bin| bin.searched).sum(),
        )
    }
}
