//! A level as a reader found it, before it is checked.

use engine::grid::{Pos, Size};
use engine::level::{Draft, InvalidLevel, Level, Tile, Violation};

use super::error::{ParseError, Place};
use super::gaps;
use super::hint::{Hint, Message, say};
use super::square::Square;
use crate::words::short_list;

/// What a file says of a level's solution, word for word. Nothing here has been checked.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
#[non_exhaustive]
pub struct Claims {
    /// The length of the shortest route.
    pub steps: Option<String>,
    /// The difficulty.
    pub difficulty: Option<String>,
    /// The shortest route, its wrapped lines joined.
    pub route: Option<String>,
    /// The par under an objective of its own.
    pub par: Option<String>,
}

#[derive(Debug, Clone)]
pub(crate) struct Sketch {
    pub draft: Draft,
    pub claims: Claims,
    /// Where the grid begins.
    pub place: Place,
    /// Where the start, the door and the keys are written, in formats that can tell.
    pub landmarks: Vec<(Pos, Place)>,
    /// The squares that a template leaves to the generator.
    pub open: Vec<Pos>,
    pub warnings: Vec<ParseError>,
    /// Whether the level was drawn in symbols, which a legend can give other meanings.
    pub drawn: bool,
    /// The symbols that the user's legend leaves out, and that are more than floor or wall.
    pub left_out: Vec<(String, Square)>,
    /// What may be the reason, should the level lack its start or its door.
    pub asides: Vec<Message>,
    /// Which part of its file it is, where no line tells.
    pub part: Option<String>,
    /// Whether doors that lie side by side are one goal, to be entered anywhere.
    pub has_goal_area: bool,
}

impl Sketch {
    pub fn new(draft: Draft, place: Place) -> Self {
        let (claims, landmarks, open, warnings, left_out, asides, part) = Default::default();
        let (drawn, has_goal_area) = (false, false);
        Self {
            draft,
            claims,
            place,
            landmarks,
            open,
            warnings,
            drawn,
            left_out,
            asides,
            part,
            has_goal_area,
        }
    }

    /// The grid of `rows`, if it is a valid level.
    pub fn of_rows(rows: engine::level::text::Rows) -> Option<Self> {
        rows.finish().filter(Draft::is_valid).map(|draft| Self::new(draft, Place::NOWHERE))
    }

    pub fn holds(&self, tile: Tile) -> bool {
        memchr::memchr(tile as u8, bytemuck::cast_slice(self.draft.tiles())).is_some()
    }

    /// A grid of floor, unless the size is past the limit.
    pub fn blank(width: usize, height: usize, place: Place) -> Result<Self, ParseError> {
        let size = Size::new(width, height).map_err(|error| place.error(error))?;
        Ok(Self::new(Draft::new(size), place))
    }

    /// Puts `square` at `pos`, which is on the grid, and notes the `place` of a landmark.
    pub fn draw(&mut self, pos: Pos, square: Square, place: impl FnOnce() -> Place) {
        // More than these are never needed to point at a fault.
        const MOST_LANDMARKS: usize = 64;
        let drawn = self.draft.set(pos, square.tile).and(self.draft.set_cost(pos, square.cost));
        debug_assert!(drawn.is_ok());
        if square.tile.is_landmark() && self.landmarks.len() < MOST_LANDMARKS {
            self.landmarks.push((pos, place()));
        }
    }

    /// The valid level. An error writes positions as `shown` turns them.
    pub fn build(self, shown: impl Fn(Pos) -> Pos) -> Result<(Level, Claims), ParseError> {
        let (has_start, has_door) = (self.holds(Tile::Start), self.holds(Tile::Door));
        let lookalike = [Tile::GreenGate, Tile::Enemy].into_iter();
        let lookalike =
            lookalike.filter(|_| self.drawn && !has_door).find(|&tile| self.holds(tile));
        let Self { draft, claims, place, landmarks, drawn, mut asides, .. } = self;
        if has_start && has_door {
            asides.clear();
        } else if gaps::suggest_ends(&draft) {
            asides.insert(
                0,
                say("if the gaps in its border are the way in and out, pass ") + Hint::EndsAtGaps,
            );
        }
        let explain = |invalid: InvalidLevel| {
            let violations = invalid.violations();
            let square = violations.iter().find_map(Violation::place);
            let written = landmarks.iter().find(|(pos, _)| Some(*pos) == square);
            let sentences = violations.iter().map(|v| sentence(v, drawn, lookalike, &shown));
            let mut message =
                sentences.reduce(|all, next| all + "; also, " + next).unwrap_or_default();
            for aside in asides {
                message = message + "; " + aside;
            }
            written.map_or(place, |&(_, place)| place).error(message)
        };
        Ok((draft.build().map_err(explain)?, claims))
    }
}

/// `lookalike` is a tile whose letter other games use for the way out.
fn sentence(
    violation: &Violation,
    drawn: bool,
    lookalike: Option<Tile>,
    shown: impl Fn(Pos) -> Pos,
) -> Message {
    match (violation, lookalike) {
        (Violation::Missing(Tile::Door), Some(tile)) => {
            let symbol = tile.symbol();
            let mut message = say(format!("{violation}, or pass "))
                + Hint::Place(Tile::Door, None)
                + say(format!(" (`{symbol}` means {tile} here: if it is your way out, pass "))
                + Hint::legend(format!("{symbol}=door"));
            if tile == Tile::Enemy {
                message = message + " or " + Hint::Format("mazelib");
            }
            message + ")"
        }
        (&Violation::Missing(tile), _) if drawn => {
            say(format!("{violation}, or pass ")) + Hint::Place(tile, None)
        }
        (&Violation::Missing(tile), _) => {
            say(format!("the level has no {tile}; add one, or pass ")) + Hint::Place(tile, None)
        }
        (&Violation::Repeated(tile, ref squares), _) => {
            let places = short_list(squares.iter().map(|&pos| format!("({})", shown(pos))), 12);
            let message = say(format!("the level has more than one {tile}, at {places}; keep one"));
            if tile.is_key() {
                return message;
            }
            message + ", or choose one as with " + Hint::Place(tile, Some(shown(squares[0])))
        }
        _ => say(violation),
    }
}
