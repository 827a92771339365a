//! The seed and the outputs of a run or a pack.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use engine::measure::{Columns, Provenance};
use serde::Deserialize;

use super::as_text;
use super::recipe::Config;
#[cfg(feature = "studio")]
use super::section::Versions;
use super::section::{normal_key, section};
use crate::format::{Export, Tileset};
use crate::job::{Context, Error, OptionError};
use crate::store::Folder;

/// The seed that was `given`, or else a fresh one that is short enough to type again.
pub fn seed_or_random(given: Option<u64>) -> Result<u64, OptionError> {
    match given {
        // The most that TOML can hold.
        Some(seed) if seed > i64::MAX as u64 => Err(OptionError::Seed),
        Some(seed) => Ok(seed),
        // The standard library seeds its hashers from the system.
        None => Ok(RandomState::new().hash_one(()) % 1_000_000_000),
    }
}

/// The settings that decide a pack's files, beside its levels.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct PackOutputs {
    #[serde(with = "as_text::option")]
    columns: Option<Columns>,
    #[serde(with = "as_text::list")]
    pub export: Vec<Export>,
    #[cfg(feature = "studio")]
    #[serde(flatten)]
    pub versions: Versions,
}

impl PackOutputs {
    /// Reads them from the pack in `folder`, and ignores the rest of its `[pack]`.
    pub fn read(folder: &Folder, context: &Context) -> Result<Self, Error> {
        const KEYS: [&str; 3] = ["columns", "export", "trickiness-version"];
        let config = Config::stored(folder, context)?;
        let table = config.sections.get("pack").and_then(toml::Value::as_table);
        let mut table = table.cloned().unwrap_or_default();
        table.retain(|key, _| KEYS.contains(&normal_key(key).as_str()));
        section("[pack]", Some(&table.into()), &KEYS).map_err(config.to_error())
    }

    /// The columns of its statistics.
    pub fn columns(&self) -> Columns {
        let default = || Columns::default_for(Provenance::Generated).with("name");
        self.columns.clone().unwrap_or_else(default)
    }
}

/// The tileset that was `asked` for, or else the `stored` one if any of the `formats` can use it.
/// A run or a pack keeps a copy of it, so its maps get copies too.
pub fn chosen_tileset(
    asked: Option<&Path>,
    stored: Option<&Path>,
    formats: &[Export],
    context: &Context,
) -> Result<Option<Tileset>, Error> {
    let is_used = formats.iter().any(|format| format.takes_tileset());
    if asked.is_some() && !is_used {
        return Err(OptionError::Needs("tileset", "export tiled or tmj").into());
    }
    let path = asked.or(stored).filter(|_| is_used);
    Ok(path.map(|path| Tileset::open(path, None, context.boundary())).transpose()?)
}

/// The formats that were `asked` for, or else the `stored` ones, each once.
pub fn chosen_exports(asked: &[Export], stored: &[Export]) -> Vec<Export> {
    let chosen = if asked.is_empty() { stored } else { asked };
    Export::ALL.iter().copied().filter(|format| chosen.contains(format)).collect()
}
