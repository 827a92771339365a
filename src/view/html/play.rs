//! Levels as a page to play in a browser.

use super::gallery::Card;
use super::page::{Escaped, Page};

/// A page on which to play `cards`.
pub fn play_page(title: &str, cards: &[Card]) -> String {
    let page = Page {
        title,
        style: include_str!("templates/play.css"),
        body: &format!(include_str!("templates/play.html"), title = Escaped(title)),
        cards,
        scripts: &[include_str!("templates/rules.js"), include_str!("templates/play.js")],
    };
    page.to_string()
}
