//! Changing settings in a config file, and leaving its comments and its layout alone.

use toml_edit::{DocumentMut, Item, TableLike, TomlError};

use super::section::normal_key;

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
pub fn has_remarks(text: &str) -> bool {
    let marks = |text: &str| text.matches('#').count();
    // Templates and names hold the mark too.
    text.parse::<toml::Table>().is_ok_and(|settings| marks(text) > marks(&settings.to_string()) + 1)
}
