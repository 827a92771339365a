//! What the tables that follow a recipe in `config.toml` have in common.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::generate::{GENERATOR_VERSION, Recipe};
use crate::measure::DIFFICULTY_VERSION;
use crate::words::suggest;

pub const CONFIG: &str = "config.toml";

#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error("{section} has no setting `{key}`; {fix}")]
    Unknown { section: String, key: String, fix: String },
    #[error("{section}: {message}")]
    Invalid { section: String, message: String },
    #[error(
        "it was made with version {found} of {what}, and this keymaze has {known}; upgrade keymaze"
    )]
    Version { what: &'static str, found: u32, known: u32 },
}

/// The versions of the rules that made and rated the levels.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Versions {
    pub generator_version: u32,
    pub difficulty_version: u32,
}

impl Default for Versions {
    fn default() -> Self {
        Self { generator_version: GENERATOR_VERSION, difficulty_version: DIFFICULTY_VERSION }
    }
}

impl Versions {
    pub fn check(self) -> Result<(), ConfigError> {
        let both = [
            ("the generator", self.generator_version, GENERATOR_VERSION),
            ("the difficulty formula", self.difficulty_version, DIFFICULTY_VERSION),
        ];
        match both.into_iter().find(|(_, found, known)| found != known) {
            Some((what, found, known)) => Err(ConfigError::Version { what, found, known }),
            None => Ok(()),
        }
    }
}

/// `Closed_Door` is `closed-door`.
pub fn normal_key(key: &str) -> String {
    key.to_lowercase().replace('_', "-")
}

/// Forgives `"7"` for `7`, and `Waves` for `waves`, wherever the text is not the user's own.
fn normal_value(key: &str, value: &toml::Value) -> toml::Value {
    const FREE_TEXT: [&str; 6] = ["name", "where", "by", "split", "from", "exclude"];
    let Some(text) = value.as_str().filter(|_| !FREE_TEXT.contains(&key)) else {
        return value.clone();
    };
    let text = text.trim().to_lowercase();
    text.parse().unwrap_or(toml::Value::String(text))
}

/// Reads the table called `name`, which may hold `keys` and the [`Versions`].
pub fn section<T: DeserializeOwned>(
    name: &str,
    table: Option<&toml::Value>,
    keys: &[&str],
) -> Result<T, ConfigError> {
    let invalid = |message: String| ConfigError::Invalid { section: name.to_owned(), message };
    let mut normal = toml::Table::new();
    let table =
        table.map(|table| table.as_table().ok_or_else(|| invalid("write it as one table".into())));
    for (key, value) in table.transpose()?.into_iter().flatten() {
        let key = normal_key(key);
        if !keys
            .iter()
            .chain(&["generator-version", "difficulty-version"])
            .any(|known| *known == key)
        {
            return Err(ConfigError::Unknown {
                section: name.to_owned(),
                fix: suggest(&key, keys.iter().copied()),
                key,
            });
        }
        if normal.insert(key.clone(), normal_value(&key, value)).is_some() {
            return Err(invalid(format!("`{key}` is set twice; keep one")));
        }
    }
    normal.try_into().map_err(|error| invalid(error.to_string().trim().replace('\n', " ")))
}

/// A whole `config.toml`: a comment, the recipe, then `sections`.
pub fn text(comment: &str, recipe: &Recipe, sections: &impl Serialize) -> String {
    let sections = toml::to_string(sections).expect("settings are plain tables");
    format!("# {comment}\n\n{}\n{sections}", recipe.to_toml())
}

/// Serde adapters for settings that are written as they are on the command line.
pub mod as_text {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    /// The items of a list, or the one value, as text.
    fn items<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
        let text =
            |value: &toml::Value| value.as_str().map_or_else(|| value.to_string(), String::from);
        Ok(match toml::Value::deserialize(deserializer)? {
            toml::Value::Array(items) => items.iter().map(text).collect(),
            value => vec![text(&value)],
        })
    }

    pub fn paths<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<std::path::PathBuf>, D::Error> {
        Ok(items(from)?.into_iter().map(Into::into).collect())
    }

    pub mod option {
        use super::*;

        pub fn serialize<S: Serializer>(
            value: &Option<impl Display>,
            serializer: S,
        ) -> Result<S::Ok, S::Error> {
            value.as_ref().map(ToString::to_string).serialize(serializer)
        }

        pub fn deserialize<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
            from: D,
        ) -> Result<Option<T>, D::Error> {
            items(from)?.join(",").parse().map(Some).map_err(D::Error::custom)
        }
    }

    pub mod list {
        use super::*;

        pub fn serialize<S: Serializer>(
            values: &[impl Display],
            serializer: S,
        ) -> Result<S::Ok, S::Error> {
            (!values.is_empty())
                .then(|| values.iter().map(ToString::to_string).collect::<Vec<_>>())
                .serialize(serializer)
        }

        pub fn deserialize<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
            from: D,
        ) -> Result<Vec<T>, D::Error> {
            let items = items(from)?;
            items
                .iter()
                .flat_map(|item| item.split(','))
                .map(|item| item.trim().parse().map_err(D::Error::custom))
                .collect()
        }
    }
}
