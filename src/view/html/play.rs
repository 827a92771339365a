//! Levels as a page to play in a browser.

use std::io::Write;

use askama::Template;

use super::Card;
use crate::format::{ExportError, Exporter};
use crate::level::Level;
use crate::level::text::Rating;
use crate::measure::Measured;
use crate::solve::Solver;

/// The page holds them all at once, and lists them in one menu.
const MOST_LEVELS: usize = 10_000;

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

pub struct PlayPage<'a> {
    pub out: &'a mut dyn Write,
    pub title: String,
    pub solver: Solver,
    pub cards: Vec<Card>,
}

impl Exporter for PlayPage<'_> {
    fn write(&mut self, level: &Level, index: u64, _: Option<Rating>) -> Result<(), ExportError> {
        if self.cards.len() == MOST_LEVELS {
            let fix = "choose some first, with `pack --from` or `filter --top`";
            return Err(ExportError::Unfit(format!("a page has a limit of 10,000 levels; {fix}")));
        }
        let mut level = level.clone();
        level.labels_mut().index = Some(index);
        self.cards.push(Card::of(&Measured::new(&level, self.solver)));
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<Vec<String>, ExportError> {
        if self.cards.is_empty() {
            return Err(ExportError::Unfit(
                "there is no level to play; name a file that holds one".into(),
            ));
        }
        self.out.write_all(play_page(&self.title, &self.cards).as_bytes())?;
        self.out.flush()?;
        Ok(Vec::new())
    }
}
