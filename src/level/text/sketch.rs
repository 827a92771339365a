//! A level as a reader found it, before it is checked.

use super::error::{ParseError, Place};
use super::hint::{Hint, Message, say};
use super::legend::Legend;
use super::square::Square;
use crate::grid::{Pos, Size};
use crate::level::{Draft, InvalidLevel, Level, Tile, Violation};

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
}

impl Sketch {
    pub fn new(draft: Draft, place: Place) -> Self {
        let (claims, landmarks, open, warnings) = Default::default();
        Self { draft, claims, place, landmarks, open, warnings, drawn: false }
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

    /// Draws row `y` from its characters, which are as many as the grid is wide.
    pub fn draw_row(
        &mut self,
        y: u16,
        row: &str,
        legend: &Legend,
        place: impl Fn(&str) -> Place,
    ) -> Result<(), ParseError> {
        for (x, (at, c)) in (0..).zip(row.char_indices()) {
            let unknown = || place(&row[at..]).error(legend.unknown(&c.to_string()));
            self.draw(Pos::new(x, y), legend.char(c).ok_or_else(unknown)?, || place(&row[at..]));
        }
        Ok(())
    }

    /// The valid level. An error writes positions as `shown` turns them.
    pub fn build(self, shown: impl Fn(Pos) -> Pos) -> Result<(Level, Claims), ParseError> {
        let Self { draft, claims, place, landmarks, drawn, .. } = self;
        let codes = bytemuck::cast_slice(&draft.tiles);
        let holds = |tile: &Tile| memchr::memchr(*tile as u8, codes).is_some();
        let lookalike = [Tile::GreenGate, Tile::Enemy].into_iter();
        let lookalike = lookalike.filter(|_| drawn && !holds(&Tile::Door)).find(holds);
        let explain = |invalid: InvalidLevel| {
            let violations = invalid.violations();
            let square = violations.iter().find_map(Violation::place);
            let written = landmarks.iter().find(|(pos, _)| Some(*pos) == square);
            let sentences = violations.iter().map(|v| sentence(v, drawn, lookalike, &shown));
            let message = sentences.reduce(|all, next| all + "; also, " + next).unwrap_or_default();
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
        (Violation::Repeated(tile, squares), _) => {
            say(Violation::Repeated(*tile, squares.iter().copied().map(shown).collect()))
        }
        _ => say(violation),
    }
}
