//! A level as a reader found it, before it is checked.

use super::{ParseError, Place};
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
            let message = sentences.collect::<Vec<_>>().join("; also, ");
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
) -> String {
    match (violation, lookalike) {
        (Violation::Missing(Tile::Door), Some(tile)) => {
            let symbol = tile.symbol();
            let or_mazelib = if tile == Tile::Enemy { " or --input-format mazelib" } else { "" };
            format!(
                "{violation}, or pass --door-at X,Y (`{symbol}` means {tile} here: if it is your \
                 way out, pass --legend '{symbol}=door'{or_mazelib})"
            )
        }
        (Violation::Missing(tile), _) if drawn => format!("{violation}, or pass --{tile}-at X,Y"),
        (Violation::Missing(tile), _) => {
            format!("the level has no {tile}; add one, or pass --{tile}-at X,Y")
        }
        (Violation::Repeated(tile, squares), _) => {
            Violation::Repeated(*tile, squares.iter().copied().map(shown).collect()).to_string()
        }
        _ => violation.to_string(),
    }
}
