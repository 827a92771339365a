//! Looking round the folder, and into a file of levels.

use engine::level::Draft;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{At, Call, Nothing};
use crate::batch::{Listed, browse, find_packs};
use crate::edit::{self, Bookmark};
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
    let items = file.items().iter().zip(Bookmark::all_in(&file)).enumerate();
    let items = items.skip(page.saturating_mul(LEVELS_TO_A_PAGE)).take(LEVELS_TO_A_PAGE);
    let warnings = file.warnings().iter().take(MOST_WARNINGS);
    Ok(json!({
        "format": file.format().map(|format| format.name()),
        "count": file.items().len(),
        "pages": file.items().len().div_ceil(LEVELS_TO_A_PAGE),
        "items": Vec::from_iter(items.map(|(place, (item, bookmark))| shown(call, place, item, bookmark))),
        "warnings": Vec::from_iter(warnings.map(|warning| fault(call, warning))),
    }))
}

fn shown(call: &Call, place: usize, item: &Item, bookmark: Option<Bookmark>) -> Value {
    let mut fault = item.fault.as_ref().map(|error| fault(call, error));
    // The reader's own words offer options for what the user can simply paint.
    if let (Some(fault), Some(Err(lacks))) = (&mut fault, item.draft.clone().map(Draft::build)) {
        fault.message = format!("Level {} is not finished: {lacks}", place + 1);
    }
    match item.draft.as_ref().map(|draft| Thumbnail::of(draft, call.context.solver())).transpose() {
        Ok(level) => json!({"place": place, "level": level, "bookmark": bookmark, "fault": fault}),
        Err(Refusal { message, .. }) => {
            json!({"place": place, "fault": {"message": format!("Level {}: {message}", place + 1), "fixes": []}})
        }
    }
}

fn fault(call: &Call, error: &ReadError) -> Fault {
    let fault = Fault::new(error);
    Fault { message: call.workspace.shortened(&fault.message), ..fault }
}
