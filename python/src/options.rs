//! Options as a user would type them.

use std::collections::HashMap;
use std::fmt::Display;
use std::num::NonZeroUsize;
use std::str::FromStr;

use keymaze::batch::Input;
use keymaze::store::Source;
use keymaze::{Columns, ColumnsError, Mechanics, RecipeOptions, Seed, Tile};
use pyo3::prelude::*;

use crate::errors::value_error;

/// A call's own options by name, and the settings of its recipe.
#[derive(Clone, FromPyObject, IntoPyObject)]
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

    /// An input that reads as the options say, and has no source yet.
    pub fn reading(&self) -> PyResult<Input> {
        let mut input = Input::default();
        input.skip_invalid = self.is_set("skip_invalid");
        let read = &mut input.options;
        read.format = self.get("format")?;
        read.legend = self.get("legend")?.unwrap_or_default();
        read.mechanics = parse_mechanics(&self.text("mechanics").unwrap_or_default())?;
        read.spaces = self.get("spaces")?;
        read.tile_width = self.get("tile_width")?;
        read.grid_field = self.get("grid_field")?;
        read.pad = self.get("pad")?;
        read.ends_at_gaps = self.is_set("ends_at_gaps");
        read.closed_door = self.get("closed_door")?;
        read.fields = self.get("fields")?.unwrap_or_default();
        read.origin = self.get("origin")?.unwrap_or_default();
        for (tile, name) in
            [(Tile::Start, "start_at"), (Tile::Door, "door_at"), (Tile::Key, "key_at")]
        {
            read.placed.extend(self.list(name, ';')?.into_iter().map(|pos| (tile, pos)));
        }
        Ok(input)
    }

    pub fn recipe(&self) -> RecipeOptions {
        let base = self.file("config").map_or_else(RecipeOptions::default, RecipeOptions::file);
        self.1.iter().fold(base, |recipe, (setting, value)| recipe.with(setting, value))
    }
}

pub fn parse<T: FromStr<Err: Display>>(name: &str, text: &str) -> PyResult<T> {
    text.parse().map_err(|error| value_error(format!("{name}: {error}")))
}

/// Empty text names none, as an empty list does.
pub fn parse_mechanics(names: &str) -> PyResult<Mechanics> {
    if names.is_empty() { Ok(Mechanics::NONE) } else { parse("mechanics", names) }
}
