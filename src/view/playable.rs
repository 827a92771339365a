//! Gathering the levels of a page to play.

use engine::measure::Measured;

use super::html::{Card, page_to_play};
use crate::batch::Entries;
use crate::format::{Entry, ExportError};
use crate::job::{Context, Error, InputError};

/// A playable page holds all its levels at once, and lists them in one menu.
const MOST_TO_PLAY: usize = 10_000;

/// How many levels there are, and a page to play them in.
pub fn playable(entries: Entries, title: &str, context: &Context) -> Result<(u64, String), Error> {
    let mut cards = Vec::new();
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
        cards.push(Card::new(&measured, best.as_ref(), level.labels().index.unwrap_or(position)));
    }
    if cards.is_empty() {
        return Err(InputError::NothingToPlay.into());
    }
    Ok((cards.len() as u64, page_to_play(title, &cards)))
}
