//! The `[run]` table of `config.toml`: all that decides a run's bytes, beside its recipe.

use serde::{Deserialize, Serialize};

use crate::batch::{Bins, Rows};
use crate::config::{self, Versions, as_text};
use crate::format::Export;
use crate::job::ConfigError;
use crate::level::LevelId;
use crate::measure::{Columns, Split, SplitBy};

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
    pub balance: Option<String>,
    /// Their edges, once a run has settled them.
    #[serde(with = "as_text::option")]
    pub bins: Option<Bins>,
    #[serde(with = "as_text::option")]
    pub columns: Option<Columns>,
    pub stats: Option<Rows>,
    pub no_levels: bool,
    #[serde(with = "as_text::list")]
    pub export: Vec<Export>,
    /// The ids themselves, so that the run does not depend on files that may change.
    #[serde(with = "as_text::list")]
    pub exclude_ids: Vec<LevelId>,
    #[serde(flatten)]
    pub versions: Versions,
}

impl RunSettings {
    const KEYS: [&str; 17] = [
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
        "balance",
        "bins",
        "columns",
        "stats",
        "no-levels",
        "export",
        "exclude-ids",
    ];

    /// The settings in a config file's `[run]`, if it has one.
    pub fn from_sections(sections: &toml::Table) -> Result<Self, ConfigError> {
        let settings: Self = config::section("[run]", sections.get("run"), &Self::KEYS)?;
        settings.versions.check()?;
        Ok(settings)
    }
}
