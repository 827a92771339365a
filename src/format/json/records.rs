//! JSON as rows of named cells, however a program has laid them out.

use serde_json::value::RawValue;

use super::syntax::{Excerpt, Object, scalar};
use crate::format::error::{Cursor, span_in};
use crate::format::{ParseError, Place};

/// One row of a file.
pub(crate) struct Record {
    pub line: u64,
    /// Each name with its text, which a null lacks. A list or an object is its own JSON.
    pub cells: Vec<(String, Option<String>)>,
}

/// The objects of JSON Lines, or of a list.
pub(crate) fn records(text: &str) -> Result<Vec<Record>, ParseError> {
    let (mut records, mut cursor) = (Vec::new(), Cursor::START);
    for value in serde_json::Deserializer::from_str(text).into_iter::<&RawValue>() {
        let value =
            value.map_err(|error| Excerpt { text, place: Place::START }.syntax_error(&error))?;
        for item in serde_json::from_str(value.get()).unwrap_or(vec![value]) {
            let place = cursor.advance(text, span_in(text, item.get()).start);
            let Ok(Object(members)) = serde_json::from_str(item.get()) else {
                return Err(place.error(r#"this is no row; write an object, such as {"id": ...}"#));
            };
            let cells = members.into_iter().map(|(name, value)| (name, text_of(value))).collect();
            records.push(Record { line: place.line, cells });
        }
    }
    Ok(records)
}

fn text_of(value: &RawValue) -> Option<String> {
    let value = last_message(value).unwrap_or(value);
    let text = || scalar(value).map_or_else(|| value.get().into(), Into::into);
    (value.get() != "null").then(text)
}

/// The `content` of a chat message, or of the last in a list.
fn last_message(value: &RawValue) -> Option<&RawValue> {
    let list = serde_json::from_str::<Vec<&RawValue>>(value.get());
    let last = list.map_or(Some(value), |list| list.last().copied())?;
    serde_json::from_str::<Object>(last.get()).ok()?.get("content")
}
