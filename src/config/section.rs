//! Reading, writing and amending the tables that follow a recipe in `config.toml`.

use engine::expr::number;
use engine::generate::{GENERATOR_VERSION, Recipe};
use engine::measure::{DIFFICULTY_VERSION, TRICKINESS_VERSION, TrickinessVersion};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toml_edit::{DocumentMut, Item, TableLike, TomlError};

use crate::job::{ConfigError, Context, OptionError};
use crate::store::{Folder, PACK, SUMMARY};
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
    let table = normal_table(name, table, keys)?;
    table.try_into().map_err(|error| invalid(name, error.to_string().trim().replace('\n', " ")))
}

fn normal_table(
    name: &str,
    table: Option<&toml::Value>,
    keys: &[&str],
) -> Result<toml::Table, ConfigError> {
    let mut normal = toml::Table::new();
    let table = match table {
        None => &toml::Table::new(),
        Some(toml::Value::Table(table)) => table,
        Some(_) => return Err(invalid(name, "write it as one table")),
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
            return Err(invalid(name, format!("`{key}` is set twice; keep one")));
        }
    }
    Ok(normal)
}

/// An error in the table called `section`.
pub fn invalid(section: &str, message: impl Into<String>) -> ConfigError {
    ConfigError::Invalid { section: section.into(), message: message.into() }
}

/// A whole `config.toml`: a comment, the recipe, then `sections`.
pub fn text(comment: &str, recipe: &Recipe, sections: &impl Serialize) -> String {
    let sections = toml::to_string(sections).expect("settings are plain tables");
    format!("# {comment}\n\n{}\n{sections}", super::file::to_toml(recipe))
}

/// `text` with each setting that differs between the sections `before` and `after` changed.
pub fn amend(text: &str, before: &toml::Table, after: &toml::Table) -> Result<String, TomlError> {
    let mut document: DocumentMut = text.parse()?;
    amend_table(document.as_table_mut(), before, after)?;
    Ok(document.to_string())
}

fn amend_table(
    table: &mut dyn TableLike,
    before: &toml::Table,
    after: &toml::Table,
) -> Result<(), TomlError> {
    for key in before.keys().filter(|key| !after.contains_key(*key)) {
        table.remove(&as_written(table, key));
    }
    for (key, new) in after.iter().filter(|&(key, new)| before.get(key) != Some(new)) {
        let key_there = as_written(table, key);
        match (before.get(key), new) {
            (Some(toml::Value::Table(old)), toml::Value::Table(new)) => {
                if let Some(inner) =
                    table.entry(&key_there).or_insert(toml_edit::table()).as_table_like_mut()
                {
                    amend_table(inner, old, new)?;
                }
            }
            (Some(toml::Value::Array(old)), toml::Value::Array(new))
                if new.iter().any(toml::Value::is_table) =>
            {
                for (place, (old, new)) in old.iter().zip(new).enumerate() {
                    let inner = table.get_mut(&key_there).and_then(|tables| tables.get_mut(place));
                    if let (Some(inner), Some(old), Some(new)) =
                        (inner.and_then(Item::as_table_like_mut), old.as_table(), new.as_table())
                    {
                        amend_table(inner, old, new)?;
                    }
                }
            }
            _ => {
                let mut value: toml_edit::Value = new.to_string().parse()?;
                let item = table.entry(&key_there).or_insert(Item::None);
                if let Some(old) = item.as_value() {
                    value.decor_mut().clone_from(old.decor());
                }
                *item = value.into();
            }
        }
    }
    Ok(())
}

/// `key` in the case and spelling that the file has it in.
fn as_written(table: &dyn TableLike, key: &str) -> String {
    table
        .iter()
        .map(|(there, _)| there)
        .find(|there| normal_key(there) == key)
        .unwrap_or(key)
        .to_owned()
}

/// Whether a config that keymaze wrote has any comment but the one that it begins with.
pub fn has_user_comments(text: &str) -> bool {
    let marks = |text: &str| text.matches('#').count();
    // Templates and names hold the mark too.
    text.parse::<toml::Table>().is_ok_and(|settings| marks(text) > marks(&settings.to_string()) + 1)
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Versions {
    pub generator_version: u32,
    pub difficulty_version: u32,
    /// Recorded only where trickiness is used. Without it, no stored figure rests on a version, and
    /// the latest is taken.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trickiness_version: Option<u32>,
}

impl Default for Versions {
    fn default() -> Self {
        Self {
            generator_version: GENERATOR_VERSION,
            difficulty_version: DIFFICULTY_VERSION,
            trickiness_version: None,
        }
    }
}

impl Versions {
    pub const KEYS: [&str; 3] = ["generator-version", "difficulty-version", "trickiness-version"];

    /// With the version of trickiness, if that is among the columns or in the expressions of `uses`.
    pub fn for_uses(mut self, uses: &[&str]) -> Self {
        if uses.iter().any(|text| text.to_lowercase().contains("trickiness")) {
            self.trickiness_version.get_or_insert(TRICKINESS_VERSION);
        }
        self
    }

    /// With the version of trickiness, if exports record that.
    pub fn for_exports(self, hold_trickiness: bool) -> Self {
        if hold_trickiness { self.for_uses(&["trickiness"]) } else { self }
    }

    /// With the version of trickiness that the figures stored in `folder` have, if it names one.
    pub fn of_figures(folder: &Folder) -> Self {
        #[derive(Deserialize)]
        struct Recorded {
            trickiness_version: Option<u32>,
        }
        let recorded =
            folder.read_json::<Recorded>(if folder.holds(PACK) { PACK } else { SUMMARY });
        Self {
            trickiness_version: recorded.ok().and_then(|it| it.trickiness_version),
            ..Self::default()
        }
    }

    /// `context`, measuring by these versions once they are [checked](Self::check).
    pub fn applied_to(self, context: &Context) -> Context {
        context.clone().with_trickiness(self.trickiness())
    }

    /// Fails if these versions cannot rate the levels of `recipe`.
    pub fn check_recipe(self, recipe: &Recipe) -> Result<(), OptionError> {
        if self.trickiness() == TrickinessVersion::One && !recipe.mechanics().is_empty() {
            return Err(OptionError::OldTrickiness);
        }
        Ok(())
    }

    pub fn trickiness(self) -> TrickinessVersion {
        self.trickiness_version.and_then(TrickinessVersion::numbered).unwrap_or_default()
    }

    pub fn check(self) -> Result<(), ConfigError> {
        self.known_to(Self::default())
    }

    /// A new version stands beside the old ones, so a release knows all up to its `latest`.
    fn known_to(self, latest: Self) -> Result<(), ConfigError> {
        for (what, found, known) in [
            ("the generator", self.generator_version, latest.generator_version),
            ("the difficulty formula", self.difficulty_version, latest.difficulty_version),
            ("the trickiness formula", self.trickiness_version.unwrap_or(1), TRICKINESS_VERSION),
        ] {
            if !(1..=known).contains(&found) {
                return Err(ConfigError::Version { what, found, known });
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {

    use super::*;

    #[test]
    fn a_later_release_accepts_earlier_versions_and_no_later_ones() {
        let of = |generator_version, difficulty_version| Versions {
            generator_version,
            difficulty_version,
            trickiness_version: None,
        };
        let latest = of(3, 2);
        for stored in [of(1, 1), of(2, 1), latest] {
            assert!(stored.known_to(latest).is_ok(), "{stored:?}");
        }
        for stored in [of(4, 2), of(1, 3), of(0, 1)] {
            assert!(stored.known_to(latest).is_err(), "{stored:?}");
        }
    }
}
