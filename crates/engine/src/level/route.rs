//! A list of moves, and its text.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::buffer::Buffer;
use crate::grid::{Direction, Pos};

/// A list of moves, written as letters: `RRDL`.
///
/// ```
/// use keymaze_engine::grid::Direction;
/// use keymaze_engine::level::Route;
///
/// let route: Route = "r r, d".parse()?;
/// assert_eq!(route.moves(), [Direction::Right, Direction::Right, Direction::Down]);
/// assert_eq!(route.to_string(), "RRD");
/// # Ok::<(), keymaze_engine::level::RouteError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash, Default)]
pub struct Route(Buffer<Direction>);

impl Route {
    pub(crate) fn new(moves: Buffer<Direction>) -> Self {
        Self(moves)
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[Direction] {
        &self.0
    }

    /// The square that each move ends on, setting out from `start`. No rule is checked.
    pub fn squares(&self, start: Pos) -> impl Iterator<Item = Pos> + Clone {
        self.0.iter().scan(start, |pos, way| {
            *pos = pos.moved(*way);
            Some(*pos)
        })
    }
}

impl From<Vec<Direction>> for Route {
    fn from(moves: Vec<Direction>) -> Self {
        Self(moves.into())
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for way in &self.0 {
            f.write_char(way.letter())?;
        }
        Ok(())
    }
}

/// Text that is not a route.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("move {number} is {found:?}; a route is made of U, D, L and R")]
pub struct RouteError {
    number: usize,
    found: char,
}

/// Letters may be in either case; white space and commas between them are passed over.
impl FromStr for Route {
    type Err = RouteError;

    fn from_str(text: &str) -> Result<Self, RouteError> {
        let letters = text.chars().filter(|&c| !c.is_whitespace() && c != ',');
        let read =
            |(number, found)| Direction::from_letter(found).ok_or(RouteError { number, found });
        (1..).zip(letters).map(read).collect::<Result<_, _>>().map(Self)
    }
}
