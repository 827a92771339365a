//! The page on which levels are played in a browser.

use std::collections::HashSet;

use engine::measure::Measured;
use maud::{Markup, html};

use super::page::{Card, Page, script_json};
use crate::batch::Entries;
use crate::format::{Entry, ExportError};
use crate::job::{Context, Error, InputError};

/// A playable page holds all its levels at once, and lists them in one menu.
const MOST_TO_PLAY: usize = 10_000;

/// How many levels there are, and a page to play them in.
pub fn playable(entries: Entries, title: &str, context: &Context) -> Result<(u64, String), Error> {
    let mut cards = Vec::new();
    let mut explained = HashSet::new();
    for entry in entries {
        context.stop_if_cancelled()?;
        let Entry { level, position, .. } = entry?;
        if cards.len() == MOST_TO_PLAY {
            return Err(Error::Export(ExportError::TooManyLevels {
                holder: "a page",
                limit: MOST_TO_PLAY,
            }));
        }
        let measured = Measured::new(&level, context.solver());
        let best = measured.rated().map(|rated| rated.route);
        let mut card =
            Card::new(&measured, best.as_ref(), level.labels().index.unwrap_or(position));
        let new_rules = level.rules().into_iter().filter(|rule| explained.insert(rule.clone()));
        card.new_rules = new_rules.map(|rule| rule.name).collect();
        cards.push(card);
    }
    if cards.is_empty() {
        return Err(InputError::NothingToPlay.into());
    }
    let page = Page {
        title,
        style: include_str!("html/styles/play.css"),
        body: html! { (board()) (menu(title)) },
        levels: script_json(&cards),
        module: "play-page.js",
    };
    Ok((cards.len() as u64, page.into_html()))
}

fn board() -> Markup {
    html! {
        main {
            header {
                div.naming { h1 #name {} div #chapter {} }
                button #previous data-does="previous" aria-label="Previous level" { "‹" }
                button #levels-button data-does="menu" { "Levels " span #count .soft {} }
                button #next data-does="next" aria-label="Next level" { "›" }
            }
            p #unsaved role="alert" hidden {
                "This browser is not saving your progress. "
                "Under Levels, download your attempts before you leave."
            }
            div #game {}
            p.keys.soft {
                "Arrow keys move · "
                span #wait-key hidden { "Space waits · " }
                "U undoes · R restarts · ? hints · M lists the levels and all the keys"
            }
            noscript { "This page needs its script to play." }
        }
    }
}

fn menu(title: &str) -> Markup {
    html! {
        dialog #menu aria-labelledby="title" {
            div {
                div.row { h2 #title { (title) } button.close { "Close" } }
                div.row { progress aria-labelledby="won" {} span #won {} }
                div #choose {}
                div.row {
                    button #download data-does="download" {}
                    button #clear data-does="clear" { "Clear attempts" }
                    button #forget data-does="forget" { "Reset progress" }
                }
                div.legend.soft {}
                ul.rules.soft {}
                p.keys.soft {
                    "Arrow keys, WASD, hjkl or a swipe move. "
                    "Space or a full stop waits a turn, among patrols or chasers. "
                    "U undoes, R restarts and ? hints. "
                    "N and P change level, and M opens this list. "
                    "O shows the map of a large level, and V the best route after a win."
                }
            }
        }
    }
}
