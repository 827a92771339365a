//! Keeping a pack's playable page up to date.

use crate::batch::Input;
use crate::convert::{self, ConvertOptions, Target};
use crate::job::{Context, Error};
use crate::pack::{self, PackOptions, PackReport, UpdateOptions, UpdateReport};
use crate::store::{Folder, Output, PACK};

/// What a pack's playable page is called.
pub const PAGE: &str = "play.html";

/// Like [`pack::update`]. A `play.html` in the folder gets the new levels, unless it was edited: then the
/// report names it as outdated.
pub fn update_pack(
    folder: &Folder,
    options: &UpdateOptions,
    context: &Context,
) -> Result<UpdateReport, Error> {
    let page = if options.dry_run { None } else { Page::find(folder, context) };
    let mut report = pack::update(folder, options, context)?;
    report.outdated.extend(page.and_then(|page| page.follow(&report.pack, context)));
    Ok(report)
}

/// The same for [`pack::build`], which may replace a pack. The report has no changes.
pub fn build_pack(
    options: &PackOptions,
    output: Output,
    context: &Context,
) -> Result<UpdateReport, Error> {
    let page = match &output {
        Output::Into(folder) if !options.dry_run => Page::find(folder, context),
        _ => None,
    };
    let pack = pack::build(options, output, context)?;
    let outdated = Vec::from_iter(page.and_then(|page| page.follow(&pack, context)));
    Ok(UpdateReport { changes: Vec::new(), pack, outdated })
}

/// A page as it was before its pack changed.
struct Page {
    folder: Folder,
    is_as_written: bool,
}

impl Page {
    fn find(folder: &Folder, context: &Context) -> Option<Self> {
        let (held, levels) = (folder.read_text(PAGE).ok()?, Input::stored(folder).ok()?);
        let options =
            ConvertOptions { name: Some(levels.title()), ..ConvertOptions::new(Target::Page) };
        let is_page_of = |input: &Input| {
            let mut page = Vec::new();
            convert::to_stream(input, &options, &mut page, context).is_ok()
                && page == held.as_bytes()
        };
        // The levels may have been edited by hand since the page was written, or before.
        let is_as_written = folder.source(PACK).is_ok_and(|pack| is_page_of(&Input::new([pack])))
            || is_page_of(&levels);
        Some(Self { folder: folder.clone(), is_as_written })
    }

    /// Writes it again if the `pack` has changed, or returns its name if it stays outdated.
    fn follow(self, pack: &PackReport, context: &Context) -> Option<String> {
        pack.written.as_ref().filter(|written| !written.files.is_empty())?;
        let options = ConvertOptions { force: true, ..ConvertOptions::new(Target::Page) };
        let write =
            |levels| convert::to_path(&levels, &options, &self.folder.path_of(PAGE), context);
        // The pack is written by now, so a page that cannot be is no reason to fail.
        let is_written =
            self.is_as_written && Input::stored(&self.folder).is_ok_and(|it| write(it).is_ok());
        (!is_written).then(|| PAGE.into())
    }
}
