//! Opening, creating, editing and checking a pack. `page/pack.js` describes the answers.

use std::sync::mpsc;

use engine::measure::Meter;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::forms::{RecipeForm, parsed, seed, unless_empty, whole};
use super::{At, Call};
use crate::batch::Input;
use crate::config::{PackOutputs, seed_or_random};
use crate::convert::{ConvertOptions, Target};
use crate::edit::{Bookmark, ContentHash, PAGE, files_to_overwrite, update_pack};
use crate::format::Export;
use crate::job::{Error, OutputError, parallel};
use crate::pack::{
    Contents, Curve, PackOptions, PackReport, Progression, SearchOptions, SlotReport, StoredPack,
    Suggestion, UpdateOptions,
};
use crate::search::Scored;
use crate::store::Folder;
use crate::studio::drawing::{Drawing, MOST_SQUARES, Thumbnail};
use crate::studio::refusal::{Kind, Refusal};
use crate::words::{grouped, list};
use crate::{convert, pack};

/// The page holds all of a pack at once.
const MOST_SLOTS: u64 = 10_000;
const MOST_DIFFERENCES: usize = 200;

#[derive(Serialize)]
pub(super) struct ShownPack {
    path: String,
    name: String,
    by: String,
    stamp: ContentHash,
    exports: Vec<&'static str>,
    #[serde(rename = "byHand")]
    by_hand: Vec<String>,
    slots: Vec<ShownSlot>,
    /// What the edit that led to it has to say.
    remarks: Vec<String>,
}

#[derive(Serialize)]
struct ShownSlot {
    chapter: Option<String>,
    by: String,
    target: f64,
    tolerance: f64,
    value: Option<f64>,
    level: Option<Thumbnail>,
    bookmark: Option<Bookmark>,
}

pub(super) fn open(call: &Call, At { path }: At) -> Result<ShownPack, Refusal> {
    let (folder, stamp) = find_pack(call, &path)?;
    let Contents { pack, by_hand, tolerances, exports } = pack::contents(&folder, &call.context)?;
    within_limit(pack.slots.len() as u64)?;
    let bookmarks = Bookmark::all_in_pack(&pack);
    let meter = meter_of(call, &folder)?;
    let shown = |(slot, tolerance): (SlotReport, f64)| {
        let SlotReport { slot, chapter, by, target, found, .. } = slot;
        let draft = found.as_ref().map(|found| found.level.as_draft());
        Ok(ShownSlot {
            level: draft.map(|draft| Thumbnail::of(draft, meter)).transpose()?,
            bookmark: bookmarks[slot as usize - 1],
            value: found.map(|found| found.value),
            chapter,
            by,
            target,
            tolerance,
        })
    };
    let slots = pack.slots.into_iter().zip(tolerances).collect();
    let slots = parallel::scope(&call.context, || parallel::map(slots, shown))?;
    Ok(ShownPack {
        path: call.workspace.name_of(&folder.path()),
        name: pack.name,
        by: pack.by,
        stamp,
        exports: exports.into_iter().map(|format| format.name()).collect(),
        by_hand: by_hand.iter().map(ToString::to_string).collect(),
        slots: slots.into_iter().collect::<Result<_, Refusal>>()?,
        remarks: Vec::new(),
    })
}

/// The folder at `path`, which must hold a pack, and the pack's stamp.
fn find_pack(call: &Call, path: &str) -> Result<(Folder, ContentHash), Refusal> {
    let folder = Folder::Disk(call.workspace.path(path)?);
    let stamp = ContentHash::of_pack(&folder, &call.context)?;
    Ok((folder, stamp))
}

fn within_limit(slots: u64) -> Result<(), Refusal> {
    if slots <= MOST_SLOTS {
        return Ok(());
    }
    let message = format!(
        "the studio's limit is {} levels a pack; use the command line for more",
        grouped(MOST_SLOTS)
    );
    Err(Refusal::new(Kind::TooLarge, message).about("count"))
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct CourseForm {
    count: String,
    range: String,
    curve: Option<Curve>,
}

impl CourseForm {
    fn course(&self) -> Result<Progression, Refusal> {
        let count = whole("count", &self.count)?;
        let range = parsed("range", &self.range)?;
        within_limit(count.unwrap_or_default())?;
        Ok(Progression { count, range, curve: self.curve, ..Progression::default() })
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Create {
    path: String,
    recipe: RecipeForm,
    #[serde(flatten)]
    course: CourseForm,
    by: String,
    r#where: String,
    objective: String,
    seed: String,
    /// The pack's only level, in place of a search.
    first: Option<Drawing>,
}

pub(super) fn create(call: &Call, form: Create) -> Result<ShownPack, Refusal> {
    let folder = Folder::Disk(call.workspace.new_path(&form.path)?);
    let mut options = PackOptions {
        recipe: form.recipe.options(call)?,
        course: form.course.course()?,
        by: unless_empty(&form.by),
        objective: parsed("objective", &form.objective)?,
        as_given: form.first.is_some(),
        ..PackOptions::default()
    };
    options.recipe.check_small_for_pack(MOST_SQUARES, &call.context).map_err(Error::from)?;
    options.search.condition = unless_empty(&form.r#where);
    options.search.seed = seed(&form.seed)?;
    if let Some(first) = &form.first {
        options.search.from = Input::levels([&first.level()?]);
    }
    let report = pack::build(&options, folder, &call.context)?;
    let remarks = Vec::from_iter((!report.is_complete()).then(|| shortfall(&report)));
    Ok(ShownPack { remarks, ..open(call, At { path: form.path.trim().into() })? })
}

/// Which slots could not be filled, and what might help.
fn shortfall(report: &PackReport) -> String {
    let advice = |remedy: &Suggestion| match remedy {
        Suggestion::NearerTargets => "narrow the range",
        Suggestion::LessSpacing => "lower the distances in config.toml",
        Suggestion::LooserCondition => "loosen the condition",
        Suggestion::MoreLevels => "give it more levels to choose from",
        Suggestion::LongerSearch => "allow more in the recipe",
    };
    let fixes = Vec::from_iter(report.remedies.iter().map(advice)).join("; or ");
    format!("{}\nTo fill them: {fixes}.", report.misses())
}

pub(super) fn verify(call: &Call, At { path }: At) -> Result<Value, Refusal> {
    let (folder, _) = find_pack(call, &path)?;
    let (sender, found) = mpsc::sync_channel(MOST_DIFFERENCES);
    let note = move |difference: crate::verify::Difference| {
        // Those that find no room are only counted.
        let _ = sender.try_send(difference.to_string());
        Ok(())
    };
    let report = crate::verify::verify(&folder, note, &call.context)?;
    let differences = Vec::from_iter(found.try_iter().map(|line| call.workspace.shortened(&line)));
    Ok(json!({"levels": report.levels, "count": report.differences, "differences": differences}))
}

#[derive(Deserialize)]
pub(super) struct Page {
    path: String,
    #[serde(default)]
    force: bool,
}

/// Writes the playable page into the pack's folder, and answers with its name.
pub(super) fn page(call: &Call, Page { path, force }: Page) -> Result<String, Refusal> {
    let (folder, _) = find_pack(call, &path)?;
    let options = ConvertOptions { force, ..ConvertOptions::new(Target::Page) };
    let file = folder.path_of(PAGE);
    convert::to_path(&Input::stored(&folder)?, &options, &file, &call.context)?;
    Ok(call.workspace.name_of(&file))
}

const CANDIDATES: u8 = 6;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EditRequest {
    path: String,
    /// Of the pack whose slots the edit counts by. One that names no slot needs none.
    stamp: Option<ContentHash>,
    edit: Edit,
    #[serde(default)]
    force: bool,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Edit {
    /// Only takes in what was done by hand.
    Accept,
    Move {
        from: u64,
        to: u64,
    },
    Remove {
        slot: u64,
    },
    Replace {
        slot: u64,
        drawing: Drawing,
    },
    /// Without a slot, at the end.
    Insert {
        slot: Option<u64>,
        drawing: Drawing,
    },
    Extend(CourseForm),
    Export {
        format: String,
    },
}

pub(super) fn edit(
    call: &Call,
    EditRequest { path, stamp, edit, force }: EditRequest,
) -> Result<ShownPack, Refusal> {
    let (folder, now) = find_pack(call, &path)?;
    if stamp.is_some_and(|stamp| stamp != now) {
        return Err(Refusal::new(
            Kind::Stale,
            "the pack has changed on disk, so nothing was done to it",
        ));
    }
    let slots = StoredPack::read(&folder).map_err(Error::from)?.slots().len() as u64;
    let mut options = UpdateOptions { discard_edits: force, ..UpdateOptions::default() };
    match edit {
        Edit::Accept => {}
        Edit::Move { from, to } => options.moves.push((from, to)),
        Edit::Remove { slot } => options.remove.push(slot),
        Edit::Replace { slot, drawing } => {
            options.replace.push(slot);
            options.put.push((slot, drawing.level()?));
        }
        Edit::Insert { slot, drawing } => {
            within_limit(slots + 1)?;
            options.insert.push((slot.unwrap_or(slots + 1), Input::levels([&drawing.level()?])));
        }
        Edit::Extend(form) => {
            let course = options.extend.insert(form.course()?);
            within_limit(slots + *course.count.get_or_insert(1))?;
        }
        Edit::Export { format } => options.export.extend(parsed::<Export>("format", &format)?),
    }
    let report = match update_pack(&folder, &options, &call.context) {
        Err(edited @ Error::Output(OutputError::Edited(_))) => {
            // To agree is to give up every edited file that is in the way, so all are named.
            options.discard_edits = true;
            let files = files_to_overwrite(&folder, &options, &call.context)?;
            let names = list(files.iter().map(|file| call.workspace.name_of(file)));
            let message = format!("{edited}. Going on replaces or deletes {names}");
            return Err(Refusal::new(Kind::Edited, message));
        }
        report => report?,
    };
    report.check_not_broken().map_err(Error::from)?;
    if report.pack.written.is_none() {
        return Err(Refusal::invalid(shortfall(&report.pack)));
    }
    Ok(ShownPack { remarks: report.warnings(), ..open(call, At { path })? })
}

/// A pack's levels are shown with the figures that it ranks them by.
fn meter_of(call: &Call, folder: &Folder) -> Result<Meter, Error> {
    Ok(PackOutputs::read(folder, &call.context)?.versions.applied_to(&call.context).meter())
}

#[derive(Deserialize)]
pub(super) struct Slot {
    path: String,
    slot: u64,
}

/// Other levels each time.
pub(super) fn candidates(call: &Call, Slot { path, slot }: Slot) -> Result<Vec<Value>, Refusal> {
    let (folder, _) = find_pack(call, &path)?;
    let seed = Some(seed_or_random(None).map_err(Error::from)?);
    let search = SearchOptions { seed, ..SearchOptions::default() };
    let found = pack::candidates(&folder, slot, CANDIDATES, &search, &call.context)?;
    let meter = meter_of(call, &folder)?;
    let shown = found.into_iter().map(|Scored { level, value }| {
        let level = Thumbnail::of(level.as_draft(), meter)?;
        Ok(json!({"level": level, "value": value}))
    });
    shown.collect()
}
