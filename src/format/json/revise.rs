//! Putting another level in the place of one in JSON or JSON Lines.

use std::ops::Range;

use serde_json::Value;

use super::document::level_spans;
use super::members::Members;
use super::write::LevelRecord;
use crate::format::revision::{Revised, Swap, lost_track};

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
    let start = lines.by_ref().take((swap.line as usize).saturating_sub(1)).map(str::len).sum();
    revise_at(start..start + lines.next().ok_or_else(lost_track)?.trim_end().len(), swap)
}

fn revise_at(span: Range<usize>, swap: &Swap) -> Revised {
    let old = &swap.text[span.clone()];
    let record = serde_json::json!(LevelRecord::new(swap.new, swap.rating));
    let (new, rows) = match Members::of(old) {
        Some(members) => {
            let rows = members.get("rows").unwrap_or_default().to_owned();
            (updated(members, &record, swap).text(), rows)
        }
        None => (laid_out(&record["rows"], if old.contains('\n') { "\n" } else { "" }), old.into()),
    };
    let had_cells = rows.strip_prefix('[').is_some_and(|rows| rows.trim_start().starts_with('['));
    let revision =
        (swap.finish)(&[&swap.text[..span.start], &new, &swap.text[span.end..]].concat())?;
    Ok(revision.losing_if(had_cells, "each row becomes a string, in place of a list of cells"))
}

fn updated(mut members: Members, record: &Value, swap: &Swap) -> Members {
    let indent = members.indent().to_owned();
    // Without an id, the new rows would be read in the user's legend.
    let needs_id = !swap.options.legend.is_standard();
    let is_exported = members.get("id").is_some() && members.get("closed_door").is_some();
    for key in NEEDED.map(|(key, _)| key).into_iter().chain(DERIVED) {
        let (old, new) = (members.get(key), record.get(key));
        let text = new.map(|value| laid_out(value, &indent));
        let is_needed =
            NEEDED.iter().any(|&(own, usual)| own == key && text.as_deref() != Some(usual));
        let is_same = old.and_then(|old| serde_json::from_str::<Value>(old).ok()).as_ref() == new;
        if !is_same && (old.is_some() || is_exported || is_needed || key == "id" && needs_id) {
            members.set(key, text.as_deref());
        }
    }
    members
}

/// `value` on one line, or on several if the `indent` begins a line.
fn laid_out(value: &Value, indent: &str) -> String {
    match indent.rfind('\n') {
        Some(start) => format!("{value:#}").replace('\n', &indent[start..]),
        None => value.to_string(),
    }
}
