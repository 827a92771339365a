//! What the tables that follow a recipe in `config.toml` have in common.

use engine::expr::number;
use engine::generate::Recipe;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::versions::Versions;
use crate::job::ConfigError;
use crate::words::suggest;

/// `Closed_Door` is `closed-door`.
pub fn normal_key(key: &str) -> String {
    key.to_lowercase().replace('_', "-")
}

/// Forgives `"7,000"` for `7000`, and `Waves` for `waves`, wherever the text is not the user's own.
fn normal_value(key: &str, value: &toml::Value) -> toml::Value {
    const FREE_TEXT: [&str; 7] = ["name", "seed", "where", "by", "split", "from", "exclude"];
    const COUNTS: [&str; 4] = ["count", "keep", "first-index", "budget"];
    if let toml::Value::Datetime(date) = value {
        return date.to_string().into();
    }
    let Some(text) = value.as_str().filter(|_| !FREE_TEXT.contains(&key)) else {
        return value.clone();
    };
    let text = text.trim().to_lowercase();
    match number::whole(&text).map(i64::try_from) {
        Some(Ok(whole)) if COUNTS.contains(&key) => whole.into(),
        _ => text.parse().unwrap_or(toml::Value::String(text)),
    }
}

/// Reads the table called `name`, which may hold `keys` and the [`Versions`].
pub fn section<T: DeserializeOwned>(
    name: &str,
    table: Option<&toml::Value>,
    keys: &[&str],
) -> Result<T, ConfigError> {
    let invalid = |message: String| ConfigError::Invalid { section: name.to_owned(), message };
    let mut normal = toml::Table::new();
    let table = match table {
        None => &toml::Table::new(),
        Some(toml::Value::Table(table)) => table,
        Some(_) => return Err(invalid("write it as one table".into())),
    };
    for (key, value) in table {
        let key = normal_key(key);
        if !keys.contains(&key.as_str()) && !Versions::KEYS.contains(&key.as_str()) {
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

/// Like [`section`], passing over any other keys.
pub fn part_of_section<T: DeserializeOwned>(
    name: &str,
    table: Option<&toml::Value>,
    keys: &[&str],
) -> Result<T, ConfigError> {
    let mut table = table.and_then(toml::Value::as_table).cloned().unwrap_or_default();
    table.retain(|key, _| keys.contains(&normal_key(key).as_str()));
    section(name, Some(&table.into()), keys)
}

/// A whole `config.toml`: a comment, the recipe, then `sections`.
pub fn text(comment: &str, recipe: &Recipe, sections: &impl Serialize) -> String {
    let sections = toml::to_string(sections).expect("settings are plain tables");
    format!("# {comment}\n\n{}\n{sections}", super::file::to_toml(recipe))
}
