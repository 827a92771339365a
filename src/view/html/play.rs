//! Levels as a page to play in a browser.

use serde::Serialize;

use super::gallery::Card;
use super::page::{Escaped, Page};
use crate::grid::Direction;
use crate::measure::Measured;

/// A level to play on a page.
pub struct PlayCard(Card, Ties);

/// What the page's hint needs, besides the rows, to choose among shortest routes as the solver does.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Ties {
    /// The four moves, in the order that they have in the level's canonical orientation.
    move_order: String,
    /// Every cost in reading order, or nothing if all are 1.
    costs: Vec<u16>,
}

impl PlayCard {
    pub fn of(measured: &Measured) -> Self {
        let orientation = measured.level.canonical().orientation;
        let moves = Direction::ALL.map(|way| orientation.original_direction(way).letter());
        let costs = measured.level.costs().iter().map(|cost| cost.get()).collect();
        Self(Card::of(measured), Ties { move_order: moves.iter().collect(), costs })
    }
}

/// A page on which to play `levels`.
pub fn page_to_play(title: &str, levels: Vec<PlayCard>) -> String {
    let (cards, ties): (Vec<_>, Vec<_>) =
        levels.into_iter().map(|PlayCard(card, ties)| (card, ties)).unzip();
    let ties = serde_json::to_string(&ties).expect("ties are plain data");
    let page = Page {
        title,
        style: include_str!("templates/play.css"),
        body: &format!(include_str!("templates/play.html"), title = Escaped(title), ties = ties),
        cards: &cards,
        scripts: &[include_str!("templates/rules.js"), include_str!("templates/play.js")],
    };
    page.to_string()
}
