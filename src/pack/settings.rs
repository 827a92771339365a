//! The `[pack]` and `[[chapter]]` tables of a config file.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Curve, Distance, Pool, Span};
use crate::format::Export;
use crate::generate::Recipe;
use crate::measure::Columns;
use crate::run::config::{self, ConfigError, Versions, as_text};

pub const MOST_SLOTS: u64 = 100_000;

/// How many slots there are and what they aim at.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Course {
    pub count: Option<u64>,
    #[serde(with = "as_text::option")]
    pub range: Option<Span>,
    pub curve: Option<Curve>,
    #[serde(
        deserialize_with = "as_text::list::deserialize",
        skip_serializing_if = "Vec::is_empty"
    )]
    pub targets: Vec<f64>,
}

impl Course {
    const KEYS: [&str; 4] = ["count", "range", "curve", "targets"];
    const DEFAULT_COUNT: u64 = 20;

    pub fn slots(&self) -> u64 {
        if self.targets.is_empty() {
            self.count.unwrap_or(Self::DEFAULT_COUNT)
        } else {
            self.targets.len() as u64
        }
    }

    /// Whether the levels' values must never fall.
    pub fn is_ramp(&self) -> bool {
        self.targets.is_empty() && self.curve.unwrap_or_default() == Curve::Ramp
    }

    pub fn is_empty(&self) -> bool {
        self.count.is_none()
            && self.range.is_none()
            && self.curve.is_none()
            && self.targets.is_empty()
    }

    /// The targets. What was left to a default or to the `pool` is written into the course.
    pub fn settle(&mut self, pool: &Pool) -> Vec<f64> {
        if !self.targets.is_empty() {
            return self.targets.clone();
        }
        self.count = Some(self.slots());
        let range = *self.range.get_or_insert(pool.range().unwrap_or(Span { low: 0.0, high: 0.0 }));
        self.curve.get_or_insert_default().targets(range, self.slots() as usize, pool.decimals)
    }

    /// What is wrong with it, if anything.
    pub fn fault(&self) -> Option<&'static str> {
        let is_listed = !self.targets.is_empty();
        if is_listed
            && (self.range.is_some()
                || self.curve.is_some()
                || self.count.is_some_and(|n| n != self.slots()))
        {
            Some("`targets` lists every slot; drop `count`, `range` and `curve`")
        } else if !self.targets.iter().all(|target| target.abs() < 1e15) {
            Some("`targets` must be ordinary numbers, such as 10,12,20")
        } else {
            (self.slots() == 0).then_some("`count` must be 1 or more")
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct PackSettings {
    pub name: Option<String>,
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
    #[serde(deserialize_with = "as_text::paths", skip_serializing_if = "Vec::is_empty")]
    pub from: Vec<PathBuf>,
    #[serde(deserialize_with = "as_text::paths", skip_serializing_if = "Vec::is_empty")]
    pub exclude: Vec<PathBuf>,
    #[serde(with = "as_text::option")]
    pub columns: Option<Columns>,
    #[serde(with = "as_text::list")]
    pub export: Vec<Export>,
    #[serde(flatten)]
    pub versions: Versions,
}

impl PackSettings {
    const KEYS: [&str; 12] = [
        "name",
        "seed",
        "by",
        "tolerance",
        "where",
        "min-layout-distance",
        "min-route-distance",
        "budget",
        "from",
        "exclude",
        "columns",
        "export",
    ];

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

/// A stretch of a pack with a recipe and a course of its own. A plain pack is one nameless chapter.
pub struct Chapter {
    pub name: Option<String>,
    pub recipe: Recipe,
    pub course: Course,
}

impl Chapter {
    /// The chapters of a campaign. Their recipe settings go on top of `base`.
    pub fn from_sections(sections: &toml::Table, base: &Recipe) -> Result<Vec<Self>, ConfigError> {
        let invalid = |section: &str, message: String| ConfigError::Invalid {
            section: section.into(),
            message,
        };
        let tables =
            sections.get("chapter").cloned().map(Vec::<toml::Table>::deserialize).transpose();
        let tables = tables
            .map_err(|_| invalid("[chapter]", "begin each chapter with [[chapter]]".into()))?;
        let chapter = |(number, table): (usize, toml::Table)| {
            let section = format!("[[chapter]] number {number}");
            let (mut name, mut course, mut recipe) =
                (format!("Chapter {number}"), toml::Table::new(), toml::Table::new());
            for (key, value) in table {
                match config::normal_key(&key).as_str() {
                    "name" => name = value.as_str().map_or_else(|| value.to_string(), String::from),
                    own if Course::KEYS.contains(&own) => drop(course.insert(key, value)),
                    _ => drop(recipe.insert(key, value)),
                }
            }
            let course: Course = config::section(&section, Some(&course.into()), &Course::KEYS)?;
            course.fault().map_or(Ok(()), |fault| Err(invalid(&section, fault.into())))?;
            let recipe =
                base.with_table(recipe).map_err(|error| invalid(&section, error.to_string()))?;
            Ok(Self { name: Some(name), recipe, course })
        };
        (1..).zip(tables.unwrap_or_default()).map(chapter).collect()
    }

    /// The chapter as a table that owes nothing to the file around it.
    pub fn to_table(&self) -> toml::Table {
        // Naming a preset cuts the chapter off from the base recipe, and the settings cover it.
        let own = [("name", self.name.as_deref().unwrap_or_default()), ("preset", "classic")];
        let mut table: toml::Table =
            own.into_iter().map(|(key, value)| (key.to_owned(), value.into())).collect();
        table.extend(toml::Table::try_from(&self.course).unwrap_or_default());
        table.extend(self.recipe.to_toml().parse::<toml::Table>().unwrap_or_default());
        table
    }
}
