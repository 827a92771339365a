//! Routes as language models and people write them.
//!
//! Which part of a reply is its answer depends on the text alone, so a reply that offers several
//! routes still gets one try. Only coordinates and a lone `W` need the level to become moves.
//!
//! ```
//! use keymaze::Level;
//! use keymaze::answer::Answer;
//!
//! let level: Level = "S..\n##D".parse()?;
//! for reply in ["R2 D", "east, east, south", "(0,0) (2,0) (2,1)", "Easy! <answer>→→↓</answer>"] {
//!     let route = reply.parse::<Answer>()?.route_on(&level)?;
//!     assert_eq!(route, Some("RRD".parse()?));
//! }
//! assert_eq!("It is impossible.".parse::<Answer>()?.route_on(&level)?, None);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod notation;
mod reply;
mod squares;
mod token;

use std::str::FromStr;

use engine::level::{Level, Move, Route};
pub use error::Unreadable;
use notation::Notation;

use crate::format::Origin;

/// A route, or the claim that there is none, read from a reply.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Answer(Notation);

impl Answer {
    /// Its moves on `level`, or `None` if it says that the level cannot be won.
    pub fn route_on(&self, level: &Level) -> Result<Option<Route>, Unreadable> {
        self.route_from(Origin::TopLeft, level)
    }

    /// The same, where its coordinates count from `origin`.
    pub fn route_from(&self, origin: Origin, level: &Level) -> Result<Option<Route>, Unreadable> {
        Ok(Some(match &self.0 {
            Notation::Impossible => return Ok(None),
            Notation::Moves(route) => route.clone(),
            Notation::OnlyW(times) => {
                vec![if level.has_movers() { Move::Wait } else { Move::Left }; *times].into()
            }
            Notation::Squares(pairs) => squares::route_through(pairs, origin, level)?,
        }))
    }
}

impl From<Route> for Answer {
    fn from(route: Route) -> Self {
        Self(Notation::Moves(route))
    }
}

impl FromStr for Answer {
    type Err = Unreadable;

    fn from_str(text: &str) -> Result<Self, Unreadable> {
        // Bare letters are the usual case, and a large batch of them needs no tokens.
        let is_only_w = |route: &Route| {
            !route.moves().is_empty() && route.moves().iter().all(|&it| it == Move::Wait)
        };
        let as_letters = match text.parse::<Route>() {
            Ok(route) if !is_only_w(&route) => return Ok(route.into()),
            read => read.err().filter(|_| text.bytes().all(|byte| byte.is_ascii_uppercase())),
        };
        reply::read(text).map(Self).map_err(|error| as_letters.map_or(error, Unreadable::Letter))
    }
}
