//! Saving the editor's level: where it came from, or somewhere new.

use serde::Deserialize;
use serde_json::{Value, json};

use super::Call;
use super::files::Reading;
use crate::edit::{self, Bookmark, SaveOptions, Saved};
use crate::format::Export;
use crate::store::Folder;
use crate::studio::drawing::Drawing;
use crate::studio::refusal::{Refusal, parsed};

/// What the user has been asked, and has agreed to.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Consent {
    losses: bool,
    force: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Origin {
    path: String,
    is_pack: bool,
    bookmark: Bookmark,
    #[serde(default)]
    reading: Reading,
}

#[derive(Deserialize)]
pub(super) struct Save {
    drawing: Drawing,
    origin: Origin,
    #[serde(default)]
    consent: Consent,
}

#[derive(Deserialize)]
pub(super) struct SaveAs {
    drawing: Drawing,
    path: String,
    format: String,
    #[serde(default)]
    consent: Consent,
}

pub(super) fn save(call: &Call, Save { drawing, origin, consent }: Save) -> Result<Value, Refusal> {
    let (path, level) = (call.workspace.path(&origin.path)?, drawing.level()?);
    let options = SaveOptions { reading: origin.reading.options()?, ..consent.options() };
    let saved = if origin.is_pack {
        edit::save_in_pack(&Folder::Disk(path), origin.bookmark, &level, &options, &call.context)
    } else {
        edit::save(&path, origin.bookmark, &level, &options, &call.context)
    };
    shown(call, saved?)
}

pub(super) fn save_as(call: &Call, request: SaveAs) -> Result<Value, Refusal> {
    let (path, level) = (call.workspace.new_path(&request.path)?, request.drawing.level()?);
    let format =
        parsed("format", &request.format)?.or(Export::of_extension(&path)).unwrap_or(Export::Text);
    shown(call, edit::save_as(&path, format, &level, &request.consent.options(), &call.context)?)
}

impl Consent {
    fn options(&self) -> SaveOptions {
        SaveOptions { accept_losses: self.losses, force: self.force, ..SaveOptions::default() }
    }
}

fn shown(call: &Call, saved: Saved) -> Result<Value, Refusal> {
    Ok(match saved {
        Saved::Done { path, draft, bookmark, remarks } => json!({
            "outcome": "done",
            "path": call.workspace.name_of(&path),
            "drawing": Drawing::of(&draft)?,
            "bookmark": bookmark,
            "remarks": remarks,
        }),
        Saved::Overtaken { now, is_same_level } => {
            json!({"outcome": "overtaken", "now": now, "isSameLevel": is_same_level})
        }
        Saved::WouldLose(losses) => json!({"outcome": "wouldLose", "losses": losses}),
    })
}
