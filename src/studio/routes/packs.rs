//! A pack as a whole. `page/pack.js` describes the answers.

use std::sync::mpsc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::recipe::{RecipeForm, count, seed, unless_empty};
use super::{At, Call};
use crate::batch::Input;
use crate::convert::{self, ConvertOptions, Target};
use crate::edit::{Bookmark, PAGE, Stamp};
use crate::job::{Error, parallel};
use crate::pack::{self, Contents, Course, Curve, PackOptions, PackReport, Remedy, SlotReport};
use crate::store::Folder;
use crate::studio::drawing::{Drawing, MOST_SQUARES};
use crate::studio::refusal::{Kind, Refusal, parsed};
use crate::studio::thumbnail::Thumbnail;
use crate::words::grouped;

/// The page holds all of a pack at once.
const MOST_SLOTS: u64 = 10_000;
const MOST_DIFFERENCES: usize = 200;

#[derive(Serialize)]
pub(super) struct Shown {
    path: String,
    name: String,
    by: String,
    stamp: Stamp,
    exports: Vec<&'static str>,
    #[serde(rename = "byHand")]
    by_hand: Vec<String>,
    slots: Vec<ShownSlot>,
    /// What the edit that led to it has to say.
    pub remarks: Vec<String>,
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

pub(super) fn open(call: &Call, At { path }: At) -> Result<Shown, Refusal> {
    let folder = Folder::Disk(call.workspace.path(&path)?);
    let stamp = Stamp::of_pack(&folder, &call.context)?;
    let Contents { pack, by_hand, tolerances, exports } = pack::contents(&folder, &call.context)?;
    within_limit(pack.slots.len() as u64)?;
    let bookmarks = Bookmark::all_in_pack(&pack);
    let shown = |(slot, tolerance): (SlotReport, f64)| {
        let SlotReport { slot, chapter, by, target, found, .. } = slot;
        let draft = found.as_ref().map(|found| found.level.as_draft());
        Ok(ShownSlot {
            level: draft.map(|draft| Thumbnail::of(draft, call.context.solver())).transpose()?,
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
    Ok(Shown {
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

pub(super) fn within_limit(slots: u64) -> Result<(), Refusal> {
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
pub(super) struct CourseForm {
    count: String,
    range: String,
    curve: Option<Curve>,
}

impl CourseForm {
    pub fn course(&self) -> Result<Course, Refusal> {
        let (count, range) = (count(&self.count)?, parsed("range", &self.range)?);
        within_limit(count.unwrap_or_default())?;
        Ok(Course { count, range, curve: self.curve, ..Course::default() })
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

pub(super) fn create(call: &Call, form: Create) -> Result<Shown, Refusal> {
    let folder = Folder::Disk(call.workspace.new_path(&form.path)?);
    let mut options = PackOptions {
        recipe: form.recipe.options(call)?,
        course: form.course.course()?,
        by: unless_empty(&form.by),
        objective: parsed("objective", &form.objective)?,
        as_given: form.first.is_some(),
        ..PackOptions::default()
    };
    options.recipe.load_small(MOST_SQUARES, &call.context).map_err(Error::from)?;
    (options.search.condition, options.search.seed) =
        (unless_empty(&form.r#where), seed(&form.seed)?);
    if let Some(first) = &form.first {
        options.search.from = Input::levels([&first.level()?]);
    }
    let report = pack::build(&options, folder, &call.context)?;
    let remarks = Vec::from_iter((!report.is_complete()).then(|| shortfall(&report)));
    Ok(Shown { remarks, ..open(call, At { path: form.path.trim().into() })? })
}

/// Which slots could not be filled, and what might help.
pub(super) fn shortfall(report: &PackReport) -> String {
    let advice = |remedy: &Remedy| match remedy {
        Remedy::NearerTargets => "narrow the range",
        Remedy::LessSpacing => "lower the distances in config.toml",
        Remedy::LooserCondition => "loosen the condition",
        Remedy::MoreLevels => "give it more levels to choose from",
        Remedy::LongerSearch => "allow more in the recipe",
    };
    let fixes = Vec::from_iter(report.remedies.iter().map(advice)).join("; or ");
    format!("{}\nTo fill them: {fixes}.", report.misses())
}

pub(super) fn verify(call: &Call, At { path }: At) -> Result<Value, Refusal> {
    let folder = Folder::Disk(call.workspace.path(&path)?);
    Stamp::of_pack(&folder, &call.context)?;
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
    let folder = Folder::Disk(call.workspace.path(&path)?);
    Stamp::of_pack(&folder, &call.context)?;
    let (input, options) = (Input::stored(&folder)?, ConvertOptions::new(Target::Page));
    let file = folder.path_of(PAGE);
    convert::to_path(&input, &ConvertOptions { force, ..options }, &file, &call.context)?;
    Ok(call.workspace.name_of(&file))
}
