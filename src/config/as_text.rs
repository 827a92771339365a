//! Serde adapters for settings that are written as a user would type them.

use std::fmt::Display;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The items of a list, or the one value, as text.
fn items<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    let text = |value: &toml::Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    Ok(match toml::Value::deserialize(deserializer)? {
        toml::Value::Array(items) => items.iter().map(text).collect(),
        value => vec![text(&value)],
    })
}

pub fn paths<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<std::path::PathBuf>, D::Error> {
    Ok(items(from)?.into_iter().map(Into::into).collect())
}

pub mod one {
    use super::*;

    pub fn serialize<S: Serializer>(
        value: &impl Display,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.collect_str(value)
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
        from: D,
    ) -> Result<T, D::Error> {
        items(from)?.join(",").parse().map_err(D::Error::custom)
    }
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
        one::deserialize(from).map(Some)
    }
}

pub mod list {
    use super::*;

    pub fn serialize<S: Serializer>(
        values: &[impl Display],
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        if values.is_empty() {
            return serializer.serialize_none();
        }
        serializer.collect_seq(values.iter().map(ToString::to_string))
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

/// A number, a date or some words.
pub fn seed<'de, D: Deserializer<'de>>(from: D) -> Result<Option<u64>, D::Error> {
    Ok(option::deserialize(from)?.map(|engine::generate::Seed(seed)| seed))
}
