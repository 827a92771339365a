//! Options as a user would type them.

use std::collections::HashMap;
use std::fmt::Display;
use std::num::NonZeroUsize;
use std::str::FromStr;

use keymaze::store::Source;
use keymaze::{Columns, ColumnsError, RecipeOptions, Seed};
use pyo3::prelude::*;

use crate::errors::value_error;

/// A call's own options by name, and the settings of its recipe.
#[derive(FromPyObject)]
pub struct Options(HashMap<String, String>, Vec<(String, String)>);

impl Options {
    pub fn text(&self, name: &str) -> Option<String> {
        self.0.get(name).cloned()
    }

    pub fn is_set(&self, name: &str) -> bool {
        self.0.get(name).is_some_and(|value| value == "true")
    }

    pub fn get<T: FromStr<Err: Display>>(&self, name: &str) -> PyResult<Option<T>> {
        self.0.get(name).map(|text| parse(name, text)).transpose()
    }

    /// The items of a list, which lie between `separator`s.
    pub fn list<T: FromStr<Err: Display>>(&self, name: &str, separator: char) -> PyResult<Vec<T>> {
        let items = self.0.get(name).into_iter().flat_map(|text| text.split(separator));
        items.filter(|item| !item.is_empty()).map(|item| parse(name, item)).collect()
    }

    pub fn columns(&self) -> PyResult<Option<Columns>> {
        let listed = |error| match error {
            ColumnsError::Unknown(_) => value_error(format!("{error}; keymaze.COLUMNS lists them")),
            _ => value_error(error),
        };
        self.0.get("columns").map(|text| text.parse().map_err(listed)).transpose()
    }

    pub fn seed(&self) -> PyResult<Option<u64>> {
        Ok(self.get("seed")?.map(|Seed(seed)| seed))
    }

    pub fn threads(&self) -> PyResult<Option<NonZeroUsize>> {
        self.get("threads")
    }

    pub fn file(&self, name: &str) -> Option<Source> {
        self.0.get(name).map(|path| Source::Path(path.into()))
    }

    pub fn recipe(&self) -> RecipeOptions {
        let base = self.file("config").map_or_else(RecipeOptions::default, RecipeOptions::file);
        self.1.iter().fold(base, |recipe, (setting, value)| recipe.with(setting, value))
    }
}

pub fn parse<T: FromStr<Err: Display>>(name: &str, text: &str) -> PyResult<T> {
    text.parse().map_err(|error| value_error(format!("{name}: {error}")))
}
