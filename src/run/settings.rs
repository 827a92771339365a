//! What a caller asks of a run, and the `[run]` table of `config.toml` that records it.

use std::path::PathBuf;

use engine::level::LevelId;
use engine::measure::{Columns, Split, SplitBy};
use serde::{Deserialize, Serialize};

use crate::batch::{Bins, Rows, Selection};
use crate::config;
use crate::config::{RecipeOptions, Versions, as_text};
use crate::format::Export;
use crate::job::ConfigError;
use crate::store::Overwrite;

/// What a run makes and writes. What is left out comes from `[run]` in the recipe's config file, or
/// else has the default that is given here.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct RunOptions {
    /// What levels to make.
    pub recipe: RecipeOptions,
    /// Candidates to make: 10,000. With `keep`, the most to try: 100 for each level, and at least
    /// 10,000,000. With mechanics it is 100, and at least 2,000.
    pub count: Option<u64>,
    /// Stop once this many levels are kept. Each part of a split gets its exact share of them.
    pub keep: Option<u64>,
    /// The seed: one chosen at random.
    pub seed: Option<u64>,
    /// Where in the seed's sequence to begin: 0.
    pub first_index: Option<u64>,
    /// Which levels to keep.
    pub selection: Selection,
    /// A measure in each of whose bins to keep as many levels. Then `count` stands for `keep` unless
    /// both are given, and a search makes the levels that the candidates leave missing.
    pub balance: Option<String>,
    /// Its bins: five of equal width.
    pub bins: Option<Bins>,
    /// The columns of the statistics.
    pub columns: Option<Columns>,
    /// Which levels get a row: all, or with `keep` the kept ones.
    pub rows: Option<Rows>,
    /// Whether to leave out `levels.txt`.
    pub no_levels: bool,
    /// More formats to write the kept levels in.
    pub export: Vec<Export>,
    /// A tileset to draw its Tiled maps with.
    pub tileset: Option<PathBuf>,
    /// What in the folder may be overwritten.
    pub overwrite: Overwrite,
}

/// All that decides a run's bytes, beside its recipe.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct RunSettings {
    /// What the run is called in its folder's name and in exports.
    pub name: Option<String>,
    #[serde(deserialize_with = "as_text::seed")]
    pub seed: Option<u64>,
    pub first_index: Option<u64>,
    pub count: Option<u64>,
    pub keep: Option<u64>,
    #[serde(rename = "where")]
    pub condition: Option<String>,
    pub include_unsolvable: bool,
    pub unique: bool,
    #[serde(with = "as_text::option")]
    pub split: Option<Split>,
    #[serde(with = "as_text::option")]
    pub split_by: Option<SplitBy>,
    /// 1 if the order of the parts counts and they have no quotas. Recorded wherever there is a split.
    pub split_version: Option<u32>,
    pub balance: Option<String>,
    /// Their edges, once a run has chosen them.
    #[serde(with = "as_text::option")]
    pub bins: Option<Bins>,
    #[serde(with = "as_text::option")]
    pub columns: Option<Columns>,
    pub stats: Option<Rows>,
    pub no_levels: bool,
    #[serde(with = "as_text::list")]
    pub export: Vec<Export>,
    pub tileset: Option<PathBuf>,
    /// The ids themselves, so that the run does not depend on files that may change.
    #[serde(with = "as_text::list")]
    pub exclude_ids: Vec<LevelId>,
    #[serde(flatten)]
    pub versions: Versions,
}

impl RunSettings {
    pub const SPLIT_VERSION: u32 = 2;

    const KEYS: [&str; 19] = [
        "name",
        "seed",
        "first-index",
        "count",
        "keep",
        "where",
        "include-unsolvable",
        "unique",
        "split",
        "split-by",
        "split-version",
        "balance",
        "bins",
        "columns",
        "stats",
        "no-levels",
        "export",
        "tileset",
        "exclude-ids",
    ];

    /// The settings in a config file's `[run]`, if it has one.
    pub fn from_sections(sections: &toml::Table) -> Result<Self, ConfigError> {
        let table = sections.get("run");
        let mut settings: Self = config::section("[run]", table, &Self::KEYS)?;
        settings.versions.check()?;
        // A config that keymaze stored names its generator, and one that a user wrote need not.
        let is_stored = table.is_some_and(|table| table.get("generator-version").is_some());
        if is_stored && settings.split.is_some() {
            settings.split_version.get_or_insert(1);
        }
        match settings.split_version {
            Some(1) => settings.split = settings.split.map(Split::in_typed_order),
            None | Some(Self::SPLIT_VERSION) => {}
            Some(found) => {
                let known = Self::SPLIT_VERSION;
                return Err(ConfigError::Version { what: "the split", found, known });
            }
        }
        Ok(settings)
    }
}
