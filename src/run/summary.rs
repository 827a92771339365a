//! `summary.json`.

use serde::Serialize;
use serde_json::Map;

use super::RunSettings;
use crate::batch::{Counts, Rows};
use crate::stats::{Share, Summary};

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
    /// The `--first-index` that carries on.
    next_index: u64,
    generator_version: u32,
    difficulty_version: u32,
    candidates: u64,
    solvable: Share,
    reasons: Map<String, serde_json::Value>,
    kept: u64,
    /// What `stats --json` says of `stats.csv`.
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<&'a Summary>,
}

impl<'a> RunSummary<'a> {
    pub fn new(settings: &'a RunSettings, counts: &'a Counts, complete: bool) -> Self {
        let first_index = settings.first_index.unwrap_or(0);
        Self {
            format: "keymaze-run",
            version: 1,
            complete,
            name: settings.name.as_deref(),
            seed: settings.seed,
            first_index,
            next_index: first_index + counts.candidates,
            generator_version: settings.versions.generator_version,
            difficulty_version: settings.versions.difficulty_version,
            candidates: counts.candidates,
            solvable: counts.solvable(),
            reasons: counts
                .reasons()
                .map(|(reason, count)| (reason.into(), count.into()))
                .collect(),
            kept: counts.kept,
            stats: (settings.stats != Some(Rows::None)).then_some(&counts.summary),
        }
    }
}
