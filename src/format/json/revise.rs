//! Putting another level in the place of one in JSON or JSON Lines.

use std::ops::Range;

use engine::level::Label;
use serde_json::{Value, json};

use super::read::{Document, is_own_id};
use super::syntax::{Items, Members, scalar};
use super::write::LevelRecord;
use crate::format::Legend;
use crate::format::export::symbol_at;
use crate::format::legend::STANDARD;
use crate::format::revision::{Edit, Revised, SymbolChoice, unsupported_layout};

/// The keys that a level cannot do without once they have a value other than this.
const NEEDED: [(&str, &str); 8] = [
    ("rows", ""),
    ("name", ""),
    ("closed_door", "\"blocks\""),
    ("mechanics", ""),
    ("keys_needed", ""),
    ("chaser_speed", ""),
    ("costs", "[]"),
    ("fields", "[]"),
];
/// The keys that follow from those, and are kept up to date where a file has them.
const DERIVED: [&str; 7] = ["id", "width", "height", "steps", "difficulty", "trickiness", "route"];

pub(crate) fn revise(edit: &Edit) -> Revised {
    let span = Document::of(edit.text).ok().and_then(|all| all.levels.into_iter().nth(edit.place));
    revise_at(span.ok_or_else(unsupported_layout)?, edit)
}

pub(crate) fn revise_line(edit: &Edit) -> Revised {
    let start = edit.grid_offset();
    let line = edit.text[start..].lines().next().ok_or_else(unsupported_layout)?;
    revise_at(start..start + line.trim_end().len(), edit)
}

fn revise_at(span: Range<usize>, edit: &Edit) -> Revised {
    let old = &edit.text[span.clone()];
    let record = json!(LevelRecord::new(edit.new, edit.rating));
    let members = Members::of(old);
    let rows =
        members.as_ref().map_or(Some(old), |members| members.get("rows")).unwrap_or_default();
    let has_id = members.as_ref().and_then(|members| members.get("id")).is_some_and(is_own_id);
    let legend = if has_id { &STANDARD } else { &edit.options.legend };
    // Without `rows`, they are written afresh.
    let with_rows = |rows: Option<String>| {
        let level = match Members::of(old) {
            Some(members) => updated(members, &record, rows, edit).text(),
            None => rows.unwrap_or_else(|| {
                laid_out(&record["rows"], if old.contains('\n') { "\n" } else { "" })
            }),
        };
        [&edit.text[..span.start], &level, &edit.text[span.end..]].concat()
    };
    let in_place = |choice| Some(with_rows(Some(patched(rows, legend, choice, edit)?)));
    if let Some(revision) = edit.in_place(in_place) {
        return Ok(revision);
    }
    let had_cells = rows.strip_prefix('[').is_some_and(|rows| rows.trim_start().starts_with('['));
    let loss = "each row becomes a string, in place of a list of cells";
    Ok((edit.finish)(&with_rows(None))?.losing_if(had_cells, loss))
}

/// The list of `rows`, with only the squares that have changed written anew.
fn patched(rows: &str, legend: &Legend, choice: SymbolChoice, edit: &Edit) -> Option<String> {
    let mut rows = Items::of(rows)?;
    let letters = |row: &str| -> Option<Vec<String>> {
        Some(serde_json::from_str::<String>(row).ok()?.chars().map(String::from).collect())
    };
    let squares = |row: &String| Items::of(row).map(|cells| cells.values).or_else(|| letters(row));
    let mut grid: Vec<Vec<String>> = rows.values.iter().map(squares).collect::<Option<_>>()?;
    let mut usual =
        edit.usual(choice, |pos| grid.get(usize::from(pos.y))?.get(usize::from(pos.x)).cloned());
    for run in edit.changed()?.chunk_by(|a, b| a.y == b.y) {
        let y = usize::from(run[0].y);
        let (row, squares) = (rows.values.get_mut(y)?, grid.get_mut(y)?);
        let cells = Items::of(row);
        for &pos in run {
            let square = squares.get_mut(usize::from(pos.x))?;
            let plain = || {
                let fits = |symbol: &str| symbol.chars().count() == 1;
                let (symbol, _) = symbol_at(edit.new, pos, legend, fits).ok()?;
                let is_number = !square.starts_with('"') && symbol.parse::<u8>().is_ok();
                Some(if cells.is_none() || is_number { symbol } else { json!(symbol).to_string() })
            };
            *square = usual.remove(&pos).or_else(plain)?;
        }
        *row = match cells {
            Some(mut cells) => {
                cells.values.clone_from(squares);
                cells.to_string()
            }
            None => json!(squares.concat()).to_string(),
        };
    }
    Some(rows.to_string())
}

fn updated(mut members: Members, record: &Value, rows: Option<String>, edit: &Edit) -> Members {
    let (indent, mut record) = (members.indent().to_owned(), record.clone());
    // Without an id, fresh rows would be read in the user's legend.
    let needs_id = rows.is_none() && !edit.options.legend.is_standard();
    let is_exported = members.get("id").is_some() && members.get("closed_door").is_some();
    let own_keys = take_own_keys(&mut members, &mut record, edit);
    for key in NEEDED.map(|(key, _)| key).into_iter().chain(DERIVED) {
        let (old, new) = (members.get(key), record.get(key));
        let text = new.map(|value| laid_out(value, &indent));
        let is_needed =
            NEEDED.iter().any(|&(own, usual)| own == key && text.as_deref() != Some(usual));
        let is_same = old.and_then(|old| serde_json::from_str::<Value>(old).ok()).as_ref() == new;
        // What was not edited stays as it is written, and so does what only shares a key's name.
        let (before, after) = (edit.old, edit.new.as_draft());
        let stays = match key {
            "name" => before.labels.name == after.labels.name,
            "closed_door" => before.closed_door == after.closed_door,
            "mechanics" => before.mechanics == after.mechanics,
            "keys_needed" => before.keys_needed == after.keys_needed,
            "chaser_speed" => before.chaser_speed == after.chaser_speed,
            "fields" => before.labels.fields().eq(after.labels.fields()),
            "costs" => rows.is_some() && before.hidden_costs().eq(after.hidden_costs()),
            "id" => old.is_some_and(|old| !is_own_id(old) && !needs_id),
            _ => own_keys.contains(&key),
        };
        if !is_same
            && !stays
            && (old.is_some() || is_exported || is_needed || key == "id" && needs_id)
        {
            match text {
                Some(text) => members.set(key, text),
                None => members.remove(key),
            }
        }
    }
    if let Some(rows) = rows {
        members.set("rows", rows);
    }
    members
}

/// Keeps the fields that are keys of the level's own where they are, and out of the `record`'s
/// list. Gives their names.
fn take_own_keys<'a>(members: &mut Members, record: &mut Value, edit: &'a Edit) -> Vec<&'a str> {
    let mut taken = Vec::new();
    let Some(fields) = record["fields"].as_array_mut() else { return taken };
    for (name, old) in edit.old.labels.fields() {
        let Some(typed) = members.get(name) else { continue };
        let is_text = typed.starts_with('"');
        let value = serde_json::from_str(typed).ok().and_then(scalar);
        if value.is_none_or(|value| Label::new(&value).as_str() != old) {
            continue;
        }
        let place = fields.iter().position(|field| field["name"] == name);
        let new = place.map(|place| fields.remove(place)["value"].take());
        if let Some(new) = new.filter(|new| new != old) {
            let number = new.as_str().and_then(|new| new.parse::<u64>().ok()).filter(|_| !is_text);
            members.set(name, number.map_or(new, Value::from));
        }
        taken.push(name);
    }
    taken
}

/// `value` on one line, or on several if the `indent` begins a line.
fn laid_out(value: &Value, indent: &str) -> String {
    match indent.rfind('\n') {
        Some(start) => format!("{value:#}").replace('\n', &indent[start..]),
        None => value.to_string(),
    }
}
