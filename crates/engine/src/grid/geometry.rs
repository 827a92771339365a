//! Positions, directions and sizes.

use std::fmt;
use std::str::FromStr;

use crate::buffer::buffered;
use crate::words::ValueError;

buffered!(Pos, Direction);

/// A square's place, counted from 0 at the top left. Written `x,y`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Pos {
    /// The column.
    pub x: u16,
    /// The row.
    pub y: u16,
}

impl Pos {
    /// The square in column `x` of row `y`.
    pub const fn new(x: u16, y: u16) -> Self {
        Self { x, y }
    }

    /// The square one move on, whether or not a grid has it.
    #[inline]
    pub(crate) const fn moved(self, direction: Direction) -> Self {
        let (dx, dy) = direction.offset();
        Self::new(self.x.wrapping_add_signed(dx), self.y.wrapping_add_signed(dy))
    }

    /// The moves from here to `other` on an empty grid.
    pub(crate) fn manhattan(self, other: Self) -> u32 {
        u32::from(self.x.abs_diff(other.x)) + u32::from(self.y.abs_diff(other.y))
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl FromStr for Pos {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let bare = text.trim().trim_start_matches('(').trim_end_matches(')');
        let parse =
            |(x, y): (&str, &str)| Some(Self::new(x.trim().parse().ok()?, y.trim().parse().ok()?));
        bare.split_once(',').and_then(parse).ok_or_else(|| {
            ValueError::new(format!(
                "{text:?} is not a position; write X,Y counted from 0, such as 3,0"
            ))
        })
    }
}

/// Where a step goes. Directions are ordered as their letters are, which is how tied routes are ranked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// `D`: towards a greater `y`.
    Down,
    /// `L`: towards a lesser `x`.
    Left,
    /// `R`: towards a greater `x`.
    Right,
    /// `U`: towards a lesser `y`.
    Up,
}

impl Direction {
    /// The four directions, in order.
    pub const ALL: [Self; 4] = [Self::Down, Self::Left, Self::Right, Self::Up];

    /// `D`, `L`, `R` or `U`.
    pub const fn letter(self) -> char {
        b"DLRU"[self as usize] as char
    }

    /// The move that undoes this one.
    pub(crate) const fn opposite(self) -> Self {
        Self::ALL[3 - self as usize]
    }

    /// How the move changes `x` and `y`.
    pub(crate) const fn offset(self) -> (i16, i16) {
        let across = matches!(self, Self::Right) as i16;
        let down = matches!(self, Self::Down) as i16;
        (across - matches!(self, Self::Left) as i16, down - matches!(self, Self::Up) as i16)
    }
}

/// The width and height of a grid, each from 1 to [`Size::MAX_SIDE`]. Written `20x15`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Size {
    width: u16,
    height: u16,
}

/// Why there is no such [`Size`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    /// The text is not `WIDTHxHEIGHT`.
    #[error("{0:?} is not a size; write WIDTHxHEIGHT, such as 20x15")]
    Malformed(String),
    /// The width or the height is past the limit.
    #[error("{0}x{1} is past the limit; each side must be 1 to 4,096 squares")]
    PastLimit(usize, usize),
}

impl Size {
    /// The most squares along one side.
    pub const MAX_SIDE: u16 = 4096;

    /// A size within the limit.
    pub fn new(width: usize, height: usize) -> Result<Self, SizeError> {
        let sides = 1..=usize::from(Self::MAX_SIDE);
        if sides.contains(&width) && sides.contains(&height) {
            Ok(Self { width: width as u16, height: height as u16 })
        } else {
            Err(SizeError::PastLimit(width, height))
        }
    }

    /// The squares in a row.
    pub const fn width(self) -> u16 {
        self.width
    }

    /// The number of rows.
    pub const fn height(self) -> u16 {
        self.height
    }

    /// The squares in the whole grid.
    pub const fn squares(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Whether `pos` lies on the grid.
    pub const fn contains(self, pos: Pos) -> bool {
        pos.x < self.width && pos.y < self.height
    }

    /// Every square, in reading order.
    pub fn positions(self) -> impl Iterator<Item = Pos> + Clone {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Pos::new(x, y)))
    }

    /// The square one move from `pos`, unless the edge is in the way.
    #[inline]
    pub(crate) fn neighbour(self, pos: Pos, direction: Direction) -> Option<Pos> {
        Some(pos.moved(direction)).filter(|&next| self.contains(next))
    }

    /// The squares that share a side with `pos`.
    #[inline]
    pub fn neighbours(self, pos: Pos) -> impl Iterator<Item = Pos> + Clone {
        Direction::ALL.into_iter().filter_map(move |direction| self.neighbour(pos, direction))
    }

    /// Where `pos` stands in reading order.
    #[inline]
    pub const fn index(self, pos: Pos) -> usize {
        pos.y as usize * self.width as usize + pos.x as usize
    }

    /// The square at `index` in reading order.
    #[inline]
    pub const fn pos(self, index: usize) -> Pos {
        let (index, width) = (index as u32, self.width as u32);
        Pos::new((index % width) as u16, (index / width) as u16)
    }

    pub(crate) const fn transposed(self) -> Self {
        Self { width: self.height, height: self.width }
    }
}

impl Default for Size {
    fn default() -> Self {
        Self { width: 20, height: 15 }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let parse = |(w, h): (&str, &str)| Some((w.trim().parse().ok()?, h.trim().parse().ok()?));
        let sides = text.split_once(['x', 'X', '×', '*']).and_then(parse);
        let (width, height) = sides.ok_or_else(|| SizeError::Malformed(text.to_owned()))?;
        Self::new(width, height)
    }
}

/// What each of four moves adds to a square's number. They share one register, since a walk would
/// wait on every look into a table.
#[derive(Clone, Copy)]
pub(crate) struct Steps(u64);

impl Steps {
    #[inline]
    pub fn new(steps: [i16; 4]) -> Self {
        Self(steps.iter().rfold(0, |all, &step| all << 16 | u64::from(step as u16)))
    }

    #[inline(always)]
    pub fn after(self, square: usize, direction: usize) -> usize {
        square.wrapping_add_signed(((self.0 >> (16 * direction)) as i16).into())
    }
}
