//! Browsing the folder, opening a file of levels, and saving a level.

use engine::level::{Draft, Label};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::forms::parsed;
use super::{At, Call, Nothing};
use crate::batch::{Listed, browse, find_packs};
use crate::edit;
use crate::edit::{Bookmark, SaveOptions, Saved};
use crate::format::{Export, Hint, Item, Pad, ReadError, ReadOptions, Spaces};
use crate::store::Folder;
use crate::studio::drawing::{Drawing, Thumbnail};
use crate::studio::refusal::Refusal;

const MOST_LISTED: usize = 2_000;
const LEVELS_TO_A_PAGE: usize = 120;
const MOST_WARNINGS: usize = 8;

pub(super) fn list(call: &Call, At { path }: At) -> Result<Value, Refusal> {
    let listed = browse(&call.workspace.path(&path)?, &call.context)?;
    let entries = listed
        .iter()
        .take(MOST_LISTED)
        .map(|Listed { path, kind }| json!({"path": call.workspace.name_of(path), "kind": kind}));
    Ok(json!({"entries": Vec::from_iter(entries), "count": listed.len()}))
}

pub(super) fn packs(call: &Call, _: Nothing) -> Result<Vec<String>, Refusal> {
    let packs = find_packs(&call.workspace.root, &call.context);
    Ok(packs.iter().map(|pack| call.workspace.name_of(pack)).collect())
}

/// The options of reading, as they are typed.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Reading {
    format: String,
    legend: String,
    mechanics: String,
    spaces: String,
    tile_width: String,
    grid_field: String,
    pad: String,
    fields: String,
    ends_at_gaps: String,
}

impl Reading {
    fn options(&self) -> Result<ReadOptions, Refusal> {
        Ok(ReadOptions {
            format: parsed("format", &self.format)?,
            legend: parsed("legend", &self.legend)?.unwrap_or_default(),
            mechanics: parsed("mechanics", &self.mechanics)?.unwrap_or_default(),
            spaces: parsed("spaces", &self.spaces)?,
            tile_width: parsed("tileWidth", &self.tile_width)?,
            grid_field: parsed("gridField", &self.grid_field)?,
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
    // With mechanics, a level may take seconds to solve.
    let items = items.take_while(|_| call.context.stop_if_cancelled().is_ok());
    let warnings = file.warnings().iter().take(MOST_WARNINGS);
    Ok(json!({
        "format": file.format().map(|format| format.name()),
        "count": file.items().len(),
        "pages": file.items().len().div_ceil(LEVELS_TO_A_PAGE),
        "items": Vec::from_iter(items.map(|(place, (item, bookmark))| item_json(call, place, item, bookmark))),
        "warnings": Vec::from_iter(warnings.map(|warning| FileError::new(call, warning))),
    }))
}

fn item_json(call: &Call, place: usize, item: &Item, bookmark: Option<Bookmark>) -> Value {
    let number = place + 1;
    let mut error = item.error.as_ref().map(|error| FileError::new(call, error));
    // The reader's own words offer options for what the user can simply paint.
    if let (Some(error), Some(Err(lacks))) = (&mut error, item.draft.clone().map(Draft::build)) {
        error.message = format!("Level {number} is not finished: {lacks}");
    }
    match item.draft.as_ref().map(|draft| Thumbnail::of(draft, call.context.solver())).transpose() {
        Ok(level) => {
            json!({"place": place, "level": level, "bookmark": bookmark, "problem": error})
        }
        Err(Refusal { message, .. }) => {
            let error =
                FileError { message: format!("Level {number}: {message}"), fixes: Vec::new() };
            json!({"place": place, "problem": error})
        }
    }
}

/// An error in a file, with its hints as buttons that read the file another way.
#[derive(Serialize)]
struct FileError {
    message: String,
    fixes: Vec<Fix>,
}

/// A button, and the value that it gives one of the options of reading.
#[derive(Serialize)]
struct Fix {
    label: String,
    option: &'static str,
    value: String,
}

impl FileError {
    fn new(call: &Call, error: &ReadError) -> Self {
        let message = call.workspace.shortened(&error.to_string());
        Self { message, fixes: error.parse_error().hints().flat_map(fixes).collect() }
    }
}

fn fixes(hint: &Hint) -> Vec<Fix> {
    let fix = |label: String, option, value: &str| Fix { label, option, value: value.to_owned() };
    let spaces = |spaces: Spaces| fix(format!("Read a space as {spaces}"), "spaces", spaces.name());
    let pad = |pad: Pad| fix(format!("Fill short rows with {}", pad.name()), "pad", pad.name());
    match hint {
        Hint::Format(name) => vec![fix(format!("Read it as {name}"), "format", name)],
        Hint::Legend(Some(entries)) if !entries.ends_with("=?") => {
            vec![fix(format!("Read {entries}"), "legend", entries)]
        }
        Hint::Mechanics(mechanics) => {
            vec![fix(format!("Read it with {mechanics}"), "mechanics", &mechanics.to_string())]
        }
        Hint::Fields(Some(entries)) if !entries.contains("FIELD") => {
            vec![fix(format!("Read {entries}"), "fields", entries)]
        }
        Hint::Spaces(Some(meaning)) => vec![spaces(*meaning)],
        Hint::Spaces(None) => Spaces::ALL.map(spaces).into(),
        Hint::TileWidth(width) => {
            vec![fix(format!("Read squares {width} wide"), "tileWidth", &width.to_string())]
        }
        Hint::GridField(Some(name)) => {
            vec![fix(format!("Read the field {name}"), "gridField", name)]
        }
        Hint::Pad => Pad::ALL.map(pad).into(),
        Hint::EndsAtGaps => vec![fix("Start and end at the gaps".into(), "endsAtGaps", "true")],
        // The user draws a missing piece, and types a legend or the names of fields.
        _ => Vec::new(),
    }
}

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
    let path = call.workspace.path(&origin.path)?;
    let level = drawing.level()?;
    let options = SaveOptions { reading: origin.reading.options()?, ..consent.options(call)? };
    let saved = if origin.is_pack {
        edit::save_in_pack(&Folder::Disk(path), origin.bookmark, &level, &options, &call.context)
    } else {
        edit::save(&path, origin.bookmark, &level, &options, &call.context)
    };
    saved_json(call, saved?)
}

pub(super) fn save_as(call: &Call, request: SaveAs) -> Result<Value, Refusal> {
    let (path, level) = (call.workspace.new_path(&request.path)?, request.drawing.level()?);
    let format =
        parsed("format", &request.format)?.or(Export::of_extension(&path)).unwrap_or(Export::Text);
    let options = request.consent.options(call)?;
    saved_json(call, edit::save_as(&path, format, &level, &options, &call.context)?)
}

pub(super) fn save_beside(call: &Call, request: SaveBeside) -> Result<Value, Refusal> {
    let (original, level) = (call.workspace.new_path(&request.path)?, request.drawing.level()?);
    saved_json(call, edit::save_beside(&original, &level, &call.context)?)
}

impl Consent {
    fn options(&self, call: &Call) -> Result<SaveOptions, Refusal> {
        let paths = self.replace.iter().map(|name| call.workspace.path(name));
        let replace = Some(paths.collect::<Result<_, _>>()?);
        Ok(SaveOptions { accept_losses: self.losses, replace, ..SaveOptions::default() })
    }
}

fn saved_json(call: &Call, saved: Saved) -> Result<Value, Refusal> {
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
            let copies = copies.iter().map(|(bookmark, name)| {
                json!({"bookmark": bookmark, "name": name.as_ref().map(Label::as_str)})
            });
            json!({"outcome": "unsure", "copies": Vec::from_iter(copies)})
        }
        Saved::WouldReplace(paths) => {
            let files = Vec::from_iter(paths.iter().map(|path| call.workspace.name_of(path)));
            json!({"outcome": "wouldReplace", "files": files})
        }
        Saved::WouldLose(losses) => json!({"outcome": "wouldLose", "losses": losses}),
    })
}
