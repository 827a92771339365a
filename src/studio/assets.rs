//! The page's files, compiled in. They lie at their paths in the source, so their imports hold.

use std::borrow::Cow;

use crate::view::shared::{GAME_STYLE, MODULES, PAGE_STYLE, tiles_json};

macro_rules! own_files {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("page/", $name)))),*] };
}

const OWN: &[(&str, &str)] = own_files![
    "about.js",
    "api.js",
    "assessment.js",
    "banner.js",
    "board.js",
    "browse.css",
    "choosing.js",
    "conditions.js",
    "crumbs.js",
    "curate.css",
    "curate.js",
    "curve.js",
    "dialogs.js",
    "double-clicks.js",
    "draft.js",
    "drafts.js",
    "dragging.js",
    "drawing.js",
    "editor-bar.js",
    "editor.css",
    "editor.js",
    "explore.css",
    "explore.js",
    "file-view.js",
    "findings.js",
    "folder-view.js",
    "histogram.js",
    "history.js",
    "icon.svg",
    "icons.js",
    "inspector.js",
    "layers.js",
    "main.js",
    "marks.js",
    "pack-actions.js",
    "pack-forms.js",
    "pack.js",
    "painting.js",
    "palette.js",
    "places.js",
    "recipe-form.js",
    "rehearsal.js",
    "reworking.js",
    "saving.js",
    "shell.css",
    "shortcuts.js",
    "slot-grid.js",
    "slot-panel.js",
    "stranded.js",
    "strokes.js",
    "thumbnail.js",
    "type-ahead.js",
    "widgets.js",
];

/// The media type and the text of the file at `path`.
pub fn find(path: &str) -> Option<(&'static str, Cow<'static, str>)> {
    if path == "/" {
        let page = format!(include_str!("page/index.html"), tiles = tiles_json());
        return Some(("text/html; charset=utf-8", page.into()));
    }
    let (folder, name) = path.rsplit_once('/')?;
    let files = match folder {
        "/studio/page" => OWN,
        "/view/html/modules" => MODULES,
        "/view/html/templates" => &[("page.css", PAGE_STYLE), ("game.css", GAME_STYLE)],
        _ => return None,
    };
    let kind = match name.rsplit_once('.')?.1 {
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    files.iter().find(|(own, _)| *own == name).map(|&(_, text)| (kind, text.into()))
}
