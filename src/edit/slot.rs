//! One level of a pack.

use super::bookmark::Bookmark;
#[cfg(feature = "pages")]
use super::pack_page::update_pack;
use super::saving::{SaveOptions, Saved};
use crate::job::{Context, Error};
use crate::level::{Draft, Level};
#[cfg(not(feature = "pages"))]
use crate::pack::update as update_pack;
use crate::pack::{self, PackReport, UpdateOptions};
use crate::store::Folder;

/// Puts `level` in the place of the one that was `opened`, whichever slot that has moved to. It
/// keeps that slot's target, and its export files.
pub fn save_in_pack(
    folder: &Folder,
    opened: Bookmark,
    level: &Level,
    options: &SaveOptions,
    context: &Context,
) -> Result<Saved, Error> {
    let before = pack::contents(folder, context)?.pack;
    let Some(place) = opened.find(drafts(&before)) else {
        let now = drafts(&before).nth(opened.place).flatten();
        let now = now.map(|draft| Bookmark::in_pack(opened.place, draft));
        return Ok(Saved::Overtaken { now, is_same_level: false });
    };
    let slot = place as u64 + 1;
    let put = vec![(slot, level.clone())];
    let update = UpdateOptions { put, discard_edits: options.force, ..UpdateOptions::default() };
    let report = update_pack(folder, &update, context)?;
    report.check_unspoilt()?;
    let Some(draft) = drafts(&report.pack).nth(place).flatten() else {
        return Ok(Saved::Overtaken { now: None, is_same_level: false });
    };
    Ok(Saved::Done {
        path: folder.path(),
        bookmark: Bookmark::in_pack(place, draft),
        draft: draft.clone().into(),
        remarks: report.warnings(),
    })
}

fn drafts(pack: &PackReport) -> impl Iterator<Item = Option<&Draft>> {
    pack.slots.iter().map(|slot| Some(slot.found.as_ref()?.level.as_draft()))
}
