//! Moves, and lists of them.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::buffer::{Buffer, buffered};
use crate::grid::Direction;
use crate::words::{ValueError, quoted};

/// What the player does in a turn. Moves are ordered as their letters are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Move {
    Down,
    Left,
    Right,
    Up,
    /// Stays on the square, which only a level with patrols or chasers allows.
    Wait,
}

buffered!(Move);

impl Move {
    /// The five moves, in order.
    pub const ALL: [Self; 5] = [Self::Down, Self::Left, Self::Right, Self::Up, Self::Wait];

    /// `D`, `L`, `R`, `U` or `W`.
    pub const fn letter(self) -> char {
        b"DLRUW"[self as usize] as char
    }

    /// The move that `letter` names, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|known| known.letter() == letter.to_ascii_uppercase())
    }

    /// Where it goes, unless it waits.
    #[inline]
    pub fn direction(self) -> Option<Direction> {
        Direction::ALL.get(self as usize).copied()
    }
}

/// A letter, or a word such as `up` or `wait`, in either case.
impl FromStr for Move {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let words = ["down", "left", "right", "up", "wait"];
        let is_it = |word: &str| [word, &word[..1]].iter().any(|it| it.eq_ignore_ascii_case(text));
        words.into_iter().position(is_it).map(|place| Self::ALL[place]).ok_or_else(|| {
            ValueError::new(format!(
                "{} is not a move; give U, D, L or R, or W to wait",
                quoted(text)
            ))
        })
    }
}

impl From<Direction> for Move {
    #[inline]
    fn from(direction: Direction) -> Self {
        Self::ALL[direction as usize]
    }
}

/// A list of moves, written as letters: `RRDL`.
///
/// ```
/// use keymaze_engine::level::{Move, Route};
///
/// let route: Route = "r w, d".parse()?;
/// assert_eq!(route.moves(), [Move::Right, Move::Wait, Move::Down]);
/// assert_eq!(route.to_string(), "RWD");
/// # Ok::<(), keymaze_engine::ValueError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash, Default)]
pub struct Route(Buffer<Move>);

impl Route {
    /// The moves, in order.
    pub fn moves(&self) -> &[Move] {
        &self.0
    }
}

impl<M: Into<Move>> FromIterator<M> for Route {
    #[inline]
    fn from_iter<I: IntoIterator<Item = M>>(moves: I) -> Self {
        Self(moves.into_iter().map(M::into).collect())
    }
}

impl<M: Into<Move>> From<Vec<M>> for Route {
    fn from(moves: Vec<M>) -> Self {
        moves.into_iter().collect()
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|one| f.write_char(one.letter()))
    }
}

/// Letters may be in either case; white space and commas between them are ignored.
impl FromStr for Route {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let letters = text.chars().filter(|&c| !c.is_whitespace() && c != ',');
        let read = |(number, found): (usize, char)| {
            Move::from_letter(found).ok_or_else(|| {
                ValueError::new(format!(
                    "move {number} is {found:?}; a route is made of U, D, L and R, and W to wait"
                ))
            })
        };
        (1..).zip(letters).map(read).collect()
    }
}
