//! Putting another level in the place of one in JSON or JSON Lines.

use std::ops::Range;

use engine::level::Label;
use serde_json::{Value, json};

use super::document::level_spans;
use super::items::Items;
use super::level::is_own_id;
use super::members::Members;
use super::value::scalar;
use super::write::LevelRecord;
use crate::format::revision::{Revised, Spelling, Swap, lost_track};
use crate::format::text::{Legend, symbol_at};

/// The keys that a level cannot do without once they have a value other than this.
const NEEDED: [(&str, &str); 5] =
    [("rows", ""), ("name", ""), ("closed_door", "\"blocks\""), ("costs", "[]"), ("fields", "[]")];
/// The keys that follow from those, and are kept up to date where a file has them.
const DERIVED: [&str; 6] = ["id", "width", "height", "steps", "difficulty", "route"];

pub(in crate::format) fn revise(swap: &Swap) -> Revised {
    let span = level_spans(swap.text).and_then(|spans| spans.into_iter().nth(swap.place));
    revise_at(span.ok_or_else(lost_track)?, swap)
}

pub(in crate::format) fn revise_line(swap: &Swap) -> Revised {
    let mut lines = swap.text.split_inclusive('\n');
    let start =
        lines.by_ref().take((swap.begins.line as usize).saturating_sub(1)).map(str::len).sum();
    revise_at(start..start + lines.next().ok_or_else(lost_track)?.trim_end().len(), swap)
}

fn revise_at(span: Range<usize>, swap: &Swap) -> Revised {
    let old = &swap.text[span.clone()];
    let record = json!(LevelRecord::new(swap.new, swap.rating));
    let members = Members::of(old);
    let rows =
        members.as_ref().map_or(Some(old), |members| members.get("rows")).unwrap_or_default();
    let has_id = members.as_ref().and_then(|members| members.get("id")).is_some_and(is_own_id);
    let legend = if has_id { &Legend::default() } else { &swap.options.legend };
    // Without `rows`, they are written afresh.
    let with_rows = |rows: Option<String>| {
        let level = match Members::of(old) {
            Some(members) => updated(members, &record, rows, swap).text(),
            None => rows.unwrap_or_else(|| {
                laid_out(&record["rows"], if old.contains('\n') { "\n" } else { "" })
            }),
        };
        [&swap.text[..span.start], &level, &swap.text[span.end..]].concat()
    };
    let in_place = |spelling| Some(with_rows(Some(retouched(rows, legend, spelling, swap)?)));
    if let Some(revision) = swap.in_place(in_place) {
        return Ok(revision);
    }
    let had_cells = rows.strip_prefix('[').is_some_and(|rows| rows.trim_start().starts_with('['));
    let loss = "each row becomes a string, in place of a list of cells";
    Ok((swap.finish)(&with_rows(None))?.losing_if(had_cells, loss))
}

/// The list of `rows`, with only the squares that have changed written anew.
fn retouched(rows: &str, legend: &Legend, spelling: Spelling, swap: &Swap) -> Option<String> {
    let mut rows = Items::of(rows)?;
    let letters = |row: &str| -> Option<Vec<String>> {
        Some(serde_json::from_str::<String>(row).ok()?.chars().map(String::from).collect())
    };
    let squares = |row: &String| Items::of(row).map(|cells| cells.values).or_else(|| letters(row));
    let mut grid: Vec<Vec<String>> = rows.values.iter().map(squares).collect::<Option<_>>()?;
    let mut usual =
        swap.usual(spelling, |pos| grid.get(usize::from(pos.y))?.get(usize::from(pos.x)).cloned());
    for stroke in swap.strokes()?.chunk_by(|a, b| a.y == b.y) {
        let y = usize::from(stroke[0].y);
        let (row, squares) = (rows.values.get_mut(y)?, grid.get_mut(y)?);
        let cells = Items::of(row);
        for &pos in stroke {
            let square = squares.get_mut(usize::from(pos.x))?;
            let plain = || {
                let fits = |symbol: &str| symbol.chars().count() == 1;
                let (symbol, _) = symbol_at(swap.new, pos, legend, fits).ok()?;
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

fn updated(mut members: Members, record: &Value, rows: Option<String>, swap: &Swap) -> Members {
    let (indent, mut record) = (members.indent().to_owned(), record.clone());
    // Without an id, fresh rows would be read in the user's legend.
    let needs_id = rows.is_none() && !swap.options.legend.is_standard();
    let is_exported = members.get("id").is_some() && members.get("closed_door").is_some();
    let own_keys = take_own_keys(&mut members, &mut record, swap);
    for key in NEEDED.map(|(key, _)| key).into_iter().chain(DERIVED) {
        let (old, new) = (members.get(key), record.get(key));
        let text = new.map(|value| laid_out(value, &indent));
        let is_needed =
            NEEDED.iter().any(|&(own, usual)| own == key && text.as_deref() != Some(usual));
        let is_same = old.and_then(|old| serde_json::from_str::<Value>(old).ok()).as_ref() == new;
        // What was not edited stays as it is written, and so does what only shares a key's name.
        let (before, after) = (swap.old, swap.new.as_draft());
        let stays = match key {
            "name" => before.labels.name == after.labels.name,
            "closed_door" => before.closed_door == after.closed_door,
            "fields" => before.labels.fields().eq(after.labels.fields()),
            "costs" => rows.is_some() && before.hidden_costs().eq(after.hidden_costs()),
            "id" => old.is_some_and(|old| !is_own_id(old) && !needs_id),
            _ => own_keys.contains(&key),
        };
        if !is_same
            && !stays
            && (old.is_some() || is_exported || is_needed || key == "id" && needs_id)
        {
            members.set(key, text.as_deref());
        }
    }
    if rows.is_some() {
        members.set("rows", rows.as_deref());
    }
    members
}

/// Keeps the fields that are keys of the level's own where they are, and out of the `record`'s
/// list. Gives their names.
fn take_own_keys<'a>(members: &mut Members, record: &mut Value, swap: &'a Swap) -> Vec<&'a str> {
    let mut taken = Vec::new();
    let Some(fields) = record["fields"].as_array_mut() else { return taken };
    for (name, old) in swap.old.labels.fields() {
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
            members.set(name, Some(&number.map_or(new, Value::from).to_string()));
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
