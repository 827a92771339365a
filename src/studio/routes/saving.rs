//! Saving the editor's level: where it came from, or somewhere new.

use engine::level::Label;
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
    /// The files that the user was shown, and would have replaced.
    replace: Vec<String>,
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

#[derive(Deserialize)]
pub(super) struct SaveBeside {
    drawing: Drawing,
    /// Of the original.
    path: String,
}

pub(super) fn save(call: &Call, Save { drawing, origin, consent }: Save) -> Result<Value, Refusal> {
    let (path, level) = (call.workspace.path(&origin.path)?, drawing.level()?);
    let options = SaveOptions { reading: origin.reading.options()?, ..consent.options(call)? };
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
    let options = request.consent.options(call)?;
    shown(call, edit::save_as(&path, format, &level, &options, &call.context)?)
}

pub(super) fn save_beside(call: &Call, request: SaveBeside) -> Result<Value, Refusal> {
    let (original, level) = (call.workspace.new_path(&request.path)?, request.drawing.level()?);
    shown(call, edit::save_beside(&original, &level, &call.context)?)
}

impl Consent {
    fn options(&self, call: &Call) -> Result<SaveOptions, Refusal> {
        let paths = self.replace.iter().map(|name| call.workspace.path(name));
        let replace = Some(paths.collect::<Result<_, _>>()?);
        Ok(SaveOptions { accept_losses: self.losses, replace, ..SaveOptions::default() })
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
        Saved::Unsure(copies) => {
            let copy = |(bookmark, name): (Bookmark, Option<Label>)| json!({"bookmark": bookmark, "name": name.as_ref().map(Label::as_str)});
            json!({"outcome": "unsure", "copies": Vec::from_iter(copies.into_iter().map(copy))})
        }
        Saved::WouldReplace(paths) => {
            let files = Vec::from_iter(paths.iter().map(|path| call.workspace.name_of(path)));
            json!({"outcome": "wouldReplace", "files": files})
        }
        Saved::WouldLose(losses) => json!({"outcome": "wouldLose", "losses": losses}),
    })
}
