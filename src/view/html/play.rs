//! Levels as a page to play in a browser.

use askama::Template;

use super::Card;

#[derive(Template)]
#[template(path = "play.html", config = "src/view/html/askama.toml")]
struct Page<'a> {
    title: &'a str,
    cards: &'a [Card],
}

/// The page on which `cards` are played.
pub(crate) fn play_page(title: &str, cards: &[Card]) -> String {
    Page { title, cards }.to_string()
}
