//! The page's files, compiled in. They lie at their paths in the source, so their imports hold.

use std::borrow::Cow;

use maud::{DOCTYPE, html};

use crate::view::page::{GAME_STYLE, PAGE_STYLE, engine_elements, tile_table};
use crate::view::script::MODULES;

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
    "browse.js",
    "curate.css",
    "curate.js",
    "curve.js",
    "dialogs.js",
    "draft-cookies.js",
    "draft.js",
    "drafts.js",
    "drawing.js",
    "editor-bar.js",
    "editor.css",
    "editor.js",
    "explore.css",
    "explore.js",
    "findings.js",
    "histogram.js",
    "icon.svg",
    "input-timing.js",
    "main.js",
    "marks.js",
    "pack-actions.js",
    "pack.js",
    "painting.js",
    "palette.js",
    "places.js",
    "playtest.js",
    "recipe-form.js",
    "route-player.js",
    "rules-form.js",
    "saving.js",
    "shell.css",
    "slots.js",
    "thumbnail.js",
    "transforms.js",
    "widgets.js",
];

/// The media type and the text of the file at `path`.
pub fn find(path: &str) -> Option<(&'static str, Cow<'static, str>)> {
    if path == "/" {
        return Some(("text/html; charset=utf-8", index().into()));
    }
    let (folder, name) = path.rsplit_once('/')?;
    let files = match folder {
        "/studio/page" => OWN,
        "/view/html/modules" => MODULES,
        "/view/html/styles" => &[("page.css", PAGE_STYLE), ("game.css", GAME_STYLE)],
        _ => return None,
    };
    let kind = match name.rsplit_once('.')?.1 {
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    files.iter().find(|(own, _)| *own == name).map(|&(_, text)| (kind, text.into()))
}

/// The frame that the script fills.
fn index() -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "keymaze studio" }
                link rel="icon" href="/studio/page/icon.svg";
                @for name in ["page", "game"] {
                    link rel="stylesheet" href={ "/view/html/styles/" (name) ".css" };
                }
                @for name in ["shell", "editor", "browse", "explore", "curate"] {
                    link rel="stylesheet" href={ "/studio/page/" (name) ".css" };
                }
                script type="module" src="/studio/page/main.js" {}
            }
            body {
                header.top {
                    span.brand {
                        img src="/studio/page/icon.svg" alt="";
                        b { "keymaze" } " " span { "studio" }
                    }
                    nav aria-label="Parts of the studio" {}
                    span #folder .soft {}
                }
                p #offline role="alert" hidden {}
                main { noscript { "The studio needs its script." } }
                div #toasts role="status" {}
                (tile_table())
                (engine_elements())
            }
        }
    };
    page.into_string()
}
