//! The fast path for a line of JSON Lines that is just as keymaze writes it.

use std::fmt;

use engine::level::Label;
use engine::level::text::Rows;
use serde::Deserialize;
use serde::de::{Deserializer, Error, SeqAccess, Visitor};

use crate::format::RawLevel;
use crate::format::raw_level::is_route;

/// A [`LevelRecord`](super::write::LevelRecord) that needs no escapes, costs, fields or mechanics.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Record<'a> {
    name: Option<&'a str>,
    id: &'a str,
    index: Option<u64>,
    algorithm: Option<&'a str>,
    width: u16,
    height: u16,
    closed_door: &'a str,
    #[serde(deserialize_with = "rows")]
    rows: Rows,
    #[serde(rename = "costs")]
    _costs: [(); 0],
    #[serde(rename = "fields")]
    _fields: [(); 0],
    #[serde(rename = "steps")]
    _steps: Option<u64>,
    #[serde(rename = "difficulty")]
    _difficulty: Option<f64>,
    #[serde(rename = "trickiness")]
    _trickiness: Option<f64>,
    route: Option<&'a str>,
}

/// The level of such a line, without its claims.
pub(super) fn read_canonical(line: &str) -> Option<RawLevel> {
    let record: Record = serde_json::from_str(line).ok()?;
    let mut raw = RawLevel::of_rows(record.rows)?;
    let (size, labels) = (raw.draft.size(), &mut raw.draft.labels);
    labels.name = record.name.and_then(Label::unless_empty);
    labels.algorithm = record.algorithm.and_then(Label::unless_empty);
    labels.index = record.index;
    raw.draft.closed_door = record.closed_door.parse().ok()?;
    let is_its_size = (size.width(), size.height()) == (record.width, record.height);
    let is_own = record.id.starts_with('m') && record.route.is_none_or(is_route);
    if is_its_size && is_own && raw.draft.is_valid() { Some(raw) } else { None }
}

fn rows<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rows, D::Error> {
    deserializer.deserialize_seq(RowsVisitor)
}

struct RowsVisitor;

impl<'de> Visitor<'de> for RowsVisitor {
    type Value = Rows;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("rows")
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut list: S) -> Result<Rows, S::Error> {
        let mut rows = Rows::default();
        while let Some(row) = list.next_element::<&str>()? {
            rows.push(row.as_bytes()).ok_or_else(|| S::Error::custom("not a row"))?;
        }
        Ok(rows)
    }
}
