//! The fields of levels and entities, which LDtk stores once for games and once for itself.

use engine::level::text::normalized;
use serde_json::{Value, json};

use super::stored::{FieldDef, ReviseError, Stored, members};
use crate::format::editor::changed_settings;
use crate::format::json::{Members, Node};
use crate::format::ldtk::read::{level_spans, properties};
use crate::format::revision::Edit;

/// Changes those of the `level`'s fields that have to. One that the project does not declare is left out.
pub(super) fn write_settings(
    stored: &Stored,
    edit: &Edit,
    level: &mut Members,
) -> Result<(), ReviseError> {
    let fields = stored.level.children("fieldInstances")?;
    let place_of = |name: &str| {
        let by = |key: fn(&str) -> String| {
            fields.iter().position(|field| key(&field.string("__identifier")) == key(name))
        };
        by(str::to_owned).or_else(|| by(normalized))
    };
    let is_rated = place_of("steps").is_some() && place_of("route").is_some();
    let mut list = level.items("fieldInstances");
    for (name, value) in changed_settings(&properties(&fields)?, is_rated, edit) {
        match (place_of(&name), value) {
            (Some(place), value) => {
                list.values[place] = with_value(&list.values[place], value.as_deref())?
            }
            // A level that was saved before its project had the field.
            (None, Some(value)) if stored.definitions.level_field(&name).is_some() => {
                let blank = stored.definitions.level_field(&name).map(unset).unwrap_or_default();
                list.values.push(with_value(&blank, Some(&value))?);
            }
            (None, Some(identifier))
                if name == "name" && is_free_identifier(&identifier, stored, edit)? =>
            {
                level.set("identifier", json!(identifier));
                level.set("useAutoIdentifier", "false");
            }
            (None, _) => {}
        }
    }
    if !list.values.is_empty() {
        level.set("fieldInstances", list);
    }
    Ok(())
}

fn is_free_identifier(name: &str, stored: &Stored, edit: &Edit) -> Result<bool, ReviseError> {
    for span in level_spans(stored.project)? {
        if Node::at(edit.text, span)?.string("identifier") == name {
            return Ok(false);
        }
    }
    Ok(!name.starts_with(|c: char| c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'))
}

/// The `field` with another `value`. It stays as it is if its type cannot hold that.
pub(super) fn with_value(field: &str, value: Option<&str>) -> Result<String, ReviseError> {
    let (kind, mut changed) = (Node::root(field)?.string("__type"), members(field)?);
    let typed = value.map(|value| match &*kind {
        "Int" => Some(("V_Int", json!(value.parse::<i32>().ok()?))),
        "Float" => Some(("V_Float", json!(value.parse::<f64>().ok()?))),
        "Bool" => Some(("V_Bool", json!(value.parse::<bool>().ok()?))),
        "String" | "Multilines" => Some(("V_String", json!(value))),
        _ => None,
    });
    match typed {
        Some(None) => {}
        typed => set_value(&mut changed, typed.flatten()),
    }
    Ok(changed.text())
}

/// The `field` of an enum, with the value `id`.
pub(super) fn with_choice(field: &str, id: &str) -> Result<String, ReviseError> {
    let mut changed = members(field)?;
    set_value(&mut changed, Some(("V_String", json!(id))));
    Ok(changed.text())
}

fn set_value(field: &mut Members, value: Option<(&str, Value)>) {
    let edited =
        Vec::from_iter(value.iter().map(|(id, value)| json!({"id": id, "params": [value]})));
    field.set("__value", value.map_or(Value::Null, |(_, value)| value));
    field.set("realEditorValues", json!(edited));
}

/// The field as a new entity has it.
pub(super) fn unset(definition: &FieldDef) -> String {
    let FieldDef { uid, identifier, kind, .. } = definition;
    let value = match (kind.as_str(), &definition.default_override["params"][0]) {
        _ if definition.is_array => json!([]),
        ("Color", colour) => json!(format!("#{:06X}", colour.as_u64().unwrap_or(0))),
        (_, default) if !default.is_null() => default.clone(),
        ("Bool", _) => json!(false),
        _ if definition.can_be_null => Value::Null,
        ("Int" | "Float", _) => json!(0),
        ("String" | "Multilines", _) => json!(""),
        _ => Value::Null,
    };
    let field = json!({
        "__identifier": identifier, "__type": kind, "__value": value, "__tile": null, "defUid": uid,
        "realEditorValues": [],
    });
    field.to_string()
}
