//! The `[[chapter]]` tables of a config file.

use serde::Deserialize;

use super::course::Course;
use super::slot::Slot;
use crate::config;
use crate::generate::Recipe;
use crate::job::ConfigError;

/// A stretch of a pack with a recipe and a course of its own. A plain pack is one nameless chapter.
pub struct Chapter {
    pub name: Option<String>,
    pub recipe: Recipe,
    pub course: Course,
    /// None until its targets are known.
    pub slots: Vec<Slot>,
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
            if let Some(fault) = course.fault() {
                return Err(invalid(&section, fault.into()));
            }
            let recipe =
                base.with_table(recipe).map_err(|error| invalid(&section, error.to_string()))?;
            Ok(Self { name: Some(name), recipe, course, slots: Vec::new() })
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
