//! Looking round the folder, and into a file of levels.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{At, Call, Nothing};
use crate::batch::{Listed, browse, find_packs};
use crate::edit::{self, Bookmark, Stamp};
use crate::format::{Item, ReadError, ReadOptions};
use crate::studio::fault::Fault;
use crate::studio::refusal::{Refusal, parsed};
use crate::studio::thumbnail::Thumbnail;

const MOST_LISTED: usize = 2_000;
const LEVELS_TO_A_PAGE: usize = 120;
const MOST_WARNINGS: usize = 8;

pub(super) fn list(call: &Call, At { path }: At) -> Result<Value, Refusal> {
    let listed = browse(&call.workspace.path(&path)?, &call.context)?;
    let entry = |Listed { path, kind }: &Listed| json!({"path": call.workspace.name_of(path), "kind": kind});
    Ok(
        json!({"entries": Vec::from_iter(listed.iter().take(MOST_LISTED).map(entry)), "count": listed.len()}),
    )
}

pub(super) fn packs(call: &Call, _: Nothing) -> Result<Vec<String>, Refusal> {
    let packs = find_packs(&call.workspace.root, &call.context);
    Ok(packs.iter().map(|pack| call.workspace.name_of(pack)).collect())
}

/// The options of reading, as they are typed.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Reading {
    format: String,
    legend: String,
    spaces: String,
    pad: String,
    fields: String,
    ends_at_gaps: String,
}

impl Reading {
    pub fn options(&self) -> Result<ReadOptions, Refusal> {
        Ok(ReadOptions {
            format: parsed("format", &self.format)?,
            legend: parsed("legend", &self.legend)?.unwrap_or_default(),
            spaces: parsed("spaces", &self.spaces)?,
            pad: parsed("pad", &self.pad)?,
            fields: parsed("fields", &self.fields)?.unwrap_or_default(),
            ends_at_gaps: parsed("endsAtGaps", &self.ends_at_gaps)?.unwrap_or_default(),
            ..ReadOptions::default()
        })
    }
}

#[derive(Deserialize)]
pub(super) struct Open {
    path: String,
    #[serde(default)]
    reading: Reading,
    #[serde(default)]
    page: usize,
}

pub(super) fn open(call: &Call, Open { path, reading, page }: Open) -> Result<Value, Refusal> {
    let file = edit::open(&call.workspace.path(&path)?, &reading.options()?, &call.context)?;
    let stamp = Stamp::of_file(&file);
    let fault = |error: &ReadError| {
        let mut fault = Fault::new(error);
        fault.message = call.workspace.shortened(&fault.message);
        fault
    };
    let shown = |(place, item): (usize, &Item)| {
        let level = item.draft.as_ref().map(|draft| Thumbnail::of(draft, call.context.solver()));
        let bookmark = item
            .draft
            .as_ref()
            .map(|draft| Bookmark { file: stamp, ..Bookmark::in_pack(place, draft) });
        match level.transpose() {
            Ok(level) => {
                json!({"place": place, "level": level, "bookmark": bookmark, "fault": item.fault.as_ref().map(fault)})
            }
            Err(Refusal { message, .. }) => {
                json!({"place": place, "fault": {"message": message, "fixes": []}})
            }
        }
    };
    let items = file.items().iter().enumerate().skip(page.saturating_mul(LEVELS_TO_A_PAGE));
    Ok(json!({
        "format": file.format().map(|format| format.name()),
        "count": file.items().len(),
        "pages": file.items().len().div_ceil(LEVELS_TO_A_PAGE),
        "items": Vec::from_iter(items.take(LEVELS_TO_A_PAGE).map(shown)),
        "warnings": Vec::from_iter(file.warnings().iter().take(MOST_WARNINGS).map(fault)),
    }))
}
