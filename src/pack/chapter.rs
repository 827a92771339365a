//! A stretch of a pack, and the `[[chapter]]` table that describes it.

use std::path::{Path, PathBuf};

use engine::generate::Recipe;
use serde::{Deserialize, Serialize};

use super::aim::Aim;
use super::course::Course;
use super::slot::Slot;
use crate::config::{self, Config, LayerReader, as_text};
use crate::job::ConfigError;

/// A stretch of a pack with a recipe and a course of its own. A plain pack is one nameless chapter.
pub struct Chapter {
    pub settings: ChapterSettings,
    pub aim: Aim,
    pub slots: Vec<Slot>,
    /// Slots that are yet to be added, once their targets are known.
    pub coming: Option<Course>,
}

pub struct ChapterSettings {
    pub name: Option<String>,
    pub recipe: Recipe,
    pub course: Course,
    pub own: OwnSearch,
}

/// What a chapter says in place of `[pack]`.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct OwnSearch {
    pub by: Option<String>,
    pub tolerance: Option<f64>,
    #[serde(rename = "where")]
    pub condition: Option<String>,
    #[serde(deserialize_with = "as_text::paths", skip_serializing_if = "Vec::is_empty")]
    pub from: Vec<PathBuf>,
}

impl OwnSearch {
    const KEYS: [&str; 4] = ["by", "tolerance", "where", "from"];
}

impl Chapter {
    /// How many slots it has, or will have.
    pub fn length(&self) -> u64 {
        self.coming.as_ref().map_or(0, Course::slots).saturating_add(self.slots.len() as u64)
    }
}

impl ChapterSettings {
    /// The chapters of a campaign. Their recipe settings go on top of the file's own.
    pub fn read_all(config: &Config, reader: &mut LayerReader) -> Result<Vec<Self>, ConfigError> {
        let tables = config
            .sections
            .get("chapter")
            .cloned()
            .map(Vec::<toml::Table>::deserialize)
            .transpose();
        let tables =
            tables.map_err(|_| invalid("[chapter]", "begin each chapter with [[chapter]]"))?;
        (1..)
            .zip(tables.unwrap_or_default())
            .map(|(number, table)| Self::read(number, table, config, reader))
            .collect()
    }

    fn read(
        number: usize,
        table: toml::Table,
        config: &Config,
        reader: &mut LayerReader,
    ) -> Result<Self, ConfigError> {
        let (section, mut name) =
            (format!("[[chapter]] number {number}"), format!("Chapter {number}"));
        let [mut course, mut own, mut recipe] = [(); 3].map(|()| toml::Table::new());
        for (key, value) in table {
            let part = match config::normal_key(&key).as_str() {
                "name" => {
                    name = value.as_str().map_or_else(|| value.to_string(), String::from);
                    continue;
                }
                key if Course::KEYS.contains(&key) => &mut course,
                key if OwnSearch::KEYS.contains(&key) => &mut own,
                _ => &mut recipe,
            };
            part.insert(key, value);
        }
        let course: Course = config::section(&section, Some(&course.into()), &Course::KEYS)?;
        // A chapter whose levels have all been removed or moved stays, for its recipe.
        if let Some(fault) = course.fault().filter(|_| course.slots() > 0) {
            return Err(invalid(&section, fault));
        }
        let own = config::section(&section, Some(&own.into()), &OwnSearch::KEYS)?;
        let folder = config.file.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        let layer = reader.table(recipe, folder);
        let recipe = layer.and_then(|layer| config.recipe.under(&layer)?.finish());
        let recipe = recipe.map_err(|error| invalid(&section, &error.to_string()))?;
        Ok(Self { name: Some(name), recipe, course, own })
    }

    /// The chapter as a table that owes nothing to the recipe above it.
    pub fn to_table(&self) -> toml::Table {
        // Naming a preset cuts the chapter off from the base recipe, and the settings cover it.
        let first = [("name", self.name.as_deref().unwrap_or_default()), ("preset", "classic")];
        let mut table: toml::Table =
            first.into_iter().map(|(key, value)| (key.to_owned(), value.into())).collect();
        table.extend(toml::Table::try_from(&self.course).unwrap_or_default());
        table.extend(toml::Table::try_from(&self.own).unwrap_or_default());
        table.extend(config::to_toml(&self.recipe).parse::<toml::Table>().unwrap_or_default());
        table
    }
}

fn invalid(section: &str, message: &str) -> ConfigError {
    ConfigError::Invalid { section: section.into(), message: message.into() }
}
