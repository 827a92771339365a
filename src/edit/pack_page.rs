//! Updating a pack along with the playable page in its folder.

use crate::batch::Input;
use crate::convert::{self, ConvertOptions, Target};
use crate::job::{Context, Error};
use crate::pack::{self, UpdateOptions, UpdateReport};
use crate::store::{Folder, PACK};

/// What a pack's playable page is called.
pub const PAGE: &str = "play.html";

/// Like [`pack::update`]. A [`PAGE`] in the folder gets the new levels, unless it was edited: then the
/// report names it as outdated.
pub fn update_pack(
    folder: &Folder,
    options: &UpdateOptions,
    context: &Context,
) -> Result<UpdateReport, Error> {
    let may_change = !options.dry_run && folder.holds(PAGE);
    let Some(held) = may_change.then(|| folder.read_text(PAGE).ok()).flatten() else {
        return pack::update(folder, options, context);
    };
    let input = Input::stored(folder)?;
    let mut as_page =
        ConvertOptions { name: Some(input.title()), ..ConvertOptions::new(Target::Page) };
    let is_page_of = |input: &Input| {
        let mut page = Vec::new();
        convert::to_stream(input, &as_page, &mut page, context).is_ok() && page == held.as_bytes()
    };
    // The levels may have been edited by hand since the page was written, or before.
    let is_as_written = is_page_of(&Input::new([folder.source(PACK)?])) || is_page_of(&input);
    let mut report = pack::update(folder, options, context)?;
    if report.pack.written.as_ref().is_none_or(|written| written.files.is_empty()) {
        return Ok(report);
    }
    (as_page.name, as_page.force) = (None, true);
    // The pack is written by now, so a page that cannot be is no reason to fail.
    if !is_as_written || convert::to_path(&input, &as_page, &folder.path_of(PAGE), context).is_err()
    {
        report.outdated.push(PAGE.into());
    }
    Ok(report)
}
