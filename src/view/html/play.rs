//! Levels as a page to play in a browser.

use super::card::Card;
use super::page::{Escaped, Page, script_json};

/// A page on which to play `cards`.
pub fn page_to_play(title: &str, cards: &[Card]) -> String {
    let page = Page {
        title,
        style: include_str!("templates/play.css"),
        body: &format!(include_str!("templates/play.html"), title = Escaped(title)),
        levels: &script_json(&cards),
        module: "play-page.js",
    };
    page.to_string()
}
