//! The `[pack]` table of a config file.

use std::path::PathBuf;

use engine::measure::Columns;
use engine::solve::Objective;
use serde::{Deserialize, Serialize};

use super::course::Course;
use crate::config::{self, Versions, as_text};
use crate::format::Export;
use crate::job::ConfigError;
use crate::search::{Distance, Spacing};

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct PackSettings {
    pub name: Option<String>,
    #[serde(deserialize_with = "as_text::seed")]
    pub seed: Option<u64>,
    #[serde(flatten)]
    pub course: Course,
    pub by: Option<String>,
    pub tolerance: Option<f64>,
    #[serde(rename = "where")]
    pub condition: Option<String>,
    #[serde(with = "as_text::option")]
    pub min_layout_distance: Option<Distance>,
    #[serde(with = "as_text::option")]
    pub min_route_distance: Option<Distance>,
    pub budget: Option<u64>,
    #[serde(with = "as_text::option")]
    pub objective: Option<Objective>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub as_given: bool,
    #[serde(deserialize_with = "as_text::paths", skip_serializing_if = "Vec::is_empty")]
    pub from: Vec<PathBuf>,
    #[serde(deserialize_with = "as_text::paths", skip_serializing_if = "Vec::is_empty")]
    pub exclude: Vec<PathBuf>,
    /// The ids of the levels that may break its condition and its distances.
    #[serde(
        deserialize_with = "as_text::list::deserialize",
        skip_serializing_if = "Vec::is_empty"
    )]
    pub exceptions: Vec<String>,
    #[serde(with = "as_text::option")]
    pub columns: Option<Columns>,
    #[serde(with = "as_text::list")]
    pub export: Vec<Export>,
    #[serde(flatten)]
    pub versions: Versions,
}

impl PackSettings {
    const KEYS: [&str; 15] = [
        "name",
        "seed",
        "by",
        "tolerance",
        "where",
        "min-layout-distance",
        "min-route-distance",
        "budget",
        "objective",
        "as-given",
        "from",
        "exclude",
        "exceptions",
        "columns",
        "export",
    ];

    pub fn spacing(&self) -> [Distance; 2] {
        Spacing { layout: self.min_layout_distance, route: self.min_route_distance }.or_default()
    }

    pub fn from_sections(sections: &toml::Table) -> Result<Self, ConfigError> {
        let settings: Self = config::section(
            "[pack]",
            sections.get("pack"),
            &[&Self::KEYS[..], &Course::KEYS].concat(),
        )?;
        settings.versions.check()?;
        Ok(settings)
    }
}
