//! Mirrorings and rotations, the canonical orientation, and the ids that are hashed from it.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{ClosedDoor, Cost, Draft, Level, Tile};
use crate::buffer::{Buffer, Item};
use crate::grid::{Direction, Pos, Size};
use crate::words::ValueError;

/// One of the eight symmetries of a grid: mirrored along either axis, then transposed or not.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Orientation {
    flip_x: bool,
    flip_y: bool,
    transpose: bool,
}

impl Orientation {
    const AS_IS: Self = Self { flip_x: false, flip_y: false, transpose: false };

    /// The orientations that leave a grid of `size` no taller than wide.
    pub fn landscape(size: Size) -> impl Iterator<Item = Self> {
        let choices = match size.width().cmp(&size.height()) {
            Ordering::Greater => 0..4,
            Ordering::Equal => 0..8,
            Ordering::Less => 4..8,
        };
        choices.map(|n| Self { flip_x: n & 1 != 0, flip_y: n & 2 != 0, transpose: n & 4 != 0 })
    }

    /// The landscape orientation in which `tiles`, and then `costs`, come first in reading order.
    pub(crate) fn least<T: Ord + Copy>(size: Size, tiles: &[T], costs: &[Cost]) -> Self {
        let by_content = |a: &Self, b: &Self| {
            a.compare(*b, size, tiles).then_with(|| a.compare(*b, size, costs))
        };
        Self::landscape(size).min_by(by_content).unwrap_or(Self::AS_IS)
    }

    pub(crate) fn size(self, size: Size) -> Size {
        if self.transpose { size.transposed() } else { size }
    }

    /// Where `pos` of a grid of `size` ends up.
    #[inline]
    pub fn pos(self, size: Size, pos: Pos) -> Pos {
        let Pos { x, y } = self.mirrored(size, pos);
        if self.transpose { Pos::new(y, x) } else { Pos::new(x, y) }
    }

    /// The square of a grid of `size` that ends up at `pos`.
    #[inline]
    pub(crate) fn original_pos(self, size: Size, pos: Pos) -> Pos {
        self.mirrored(size, if self.transpose { Pos::new(pos.y, pos.x) } else { pos })
    }

    /// The move on the original grid that ends up as `direction`.
    pub fn original_direction(self, direction: Direction) -> Direction {
        use Direction::{Down, Left, Right, Up};
        let direction =
            if self.transpose { [Right, Up, Down, Left][direction as usize] } else { direction };
        let flipped = if matches!(direction, Left | Right) { self.flip_x } else { self.flip_y };
        if flipped { direction.opposite() } else { direction }
    }

    /// The `squares` of a grid of `size`, in reading order once it is turned.
    pub(crate) fn apply<T: Item>(self, size: Size, squares: &[T]) -> Buffer<T> {
        if squares.is_empty() {
            return Buffer::default();
        }
        if self.transpose {
            let original = |pos| squares[size.index(self.original_pos(size, pos))];
            return size.transposed().positions().map(original).collect();
        }
        // Whole rows and whole grids are quick to turn over, where the squares of one row are not.
        let mut turned = Buffer::new();
        turned.reserve(squares.len());
        if self.flip_x == self.flip_y {
            turned.extend_from_slice(squares);
        } else {
            let rows = squares.chunks_exact(size.width().into());
            for row in rows.rev() {
                turned.extend_from_slice(row);
            }
        }
        if self.flip_x {
            turned.reverse();
        }
        turned
    }

    #[inline]
    fn mirrored(self, size: Size, pos: Pos) -> Pos {
        let x = if self.flip_x { (size.width() - 1).wrapping_sub(pos.x) } else { pos.x };
        let y = if self.flip_y { (size.height() - 1).wrapping_sub(pos.y) } else { pos.y };
        Pos::new(x, y)
    }

    /// The index of the square that comes first once a grid of `size` is turned, and what a step
    /// to the right and a step down then add to an index.
    #[inline]
    fn scan(self, size: Size) -> [isize; 3] {
        let first = size.index(self.mirrored(size, Pos::new(0, 0))) as isize;
        let across = if self.flip_x { -1 } else { 1 };
        let down = size.width() as isize * if self.flip_y { -1 } else { 1 };
        if self.transpose { [first, down, across] } else { [first, across, down] }
    }

    fn compare<T: Ord + Copy>(self, other: Self, size: Size, squares: &[T]) -> Ordering {
        if squares.is_empty() {
            return Ordering::Equal;
        }
        let ([mut ours, mut theirs], turned) =
            ([self, other].map(|turn| turn.scan(size)), self.size(size));
        for _ in 0..turned.height() {
            for x in 0..turned.width() as isize {
                let seen = |[first, across, _]: [isize; 3]| squares[(first + x * across) as usize];
                if seen(ours) != seen(theirs) {
                    return seen(ours).cmp(&seen(theirs));
                }
            }
            (ours[0], theirs[0]) = (ours[0] + ours[2], theirs[0] + theirs[2]);
        }
        Ordering::Equal
    }
}

/// A level in the orientation that all its mirrorings and rotations share.
///
/// Whatever is worked out here is the same for all of them, ties included.
pub struct Canonical<'a> {
    /// The level, turned. It lacks its labels unless it was in this orientation already.
    pub level: Cow<'a, Level>,
    /// What turned the original into `level`.
    pub orientation: Orientation,
}

impl Level {
    /// The level in the orientation that all its mirrorings and rotations share.
    pub fn canonical(&self) -> Canonical<'_> {
        let orientation = Orientation::least(self.size(), self.tiles(), self.costs());
        let level = match orientation {
            Orientation::AS_IS => Cow::Borrowed(self),
            _ => Cow::Owned(self.turned(orientation)),
        };
        Canonical { level, orientation }
    }

    /// The level in another orientation, without its labels.
    pub(crate) fn turned(&self, turn: Orientation) -> Self {
        let size = self.size();
        let mut draft = Draft::from_tiles(turn.size(size), turn.apply(size, self.tiles()));
        draft.costs = turn.apply(size, self.costs());
        draft.closed_door = self.closed_door();
        let mut keys = self.keys.clone();
        for key in &mut keys {
            *key = turn.pos(size, *key);
        }
        keys.sort_unstable_by_key(|&key| draft.size.index(key));
        let (start, door) = (turn.pos(size, self.start), turn.pos(size, self.door));
        Self { draft, start, door, keys, gate_colours: self.gate_colours }
    }
}

/// A hash of a level or of its layout, written as `m` and 16 hex digits.
///
/// The letter keeps spreadsheets from taking an id for a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct LevelId(pub(crate) u64);

impl LevelId {
    fn of(size: Size, rule: ClosedDoor, codes: &[u8]) -> Self {
        let shape = u64::from(size.width()) | u64::from(size.height()) << 16 | (rule as u64) << 32;
        Self(xxh3_64_with_seed(codes, shape))
    }
}

impl fmt::Display for LevelId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // By hand, as `{:016x}` is a few percent of a whole batch's time.
        let symbol = |place: usize| match place {
            0 => b'm',
            _ => b"0123456789abcdef"[(self.0 >> (64 - 4 * place)) as usize % 16],
        };
        f.pad(str::from_utf8(&std::array::from_fn::<_, 17, _>(symbol)).map_err(|_| fmt::Error)?)
    }
}

impl FromStr for LevelId {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let digits = text.strip_prefix('m').filter(|digits| digits.len() == 16);
        let hash = digits.and_then(|digits| u64::from_str_radix(digits, 16).ok());
        hash.map(Self).ok_or_else(|| {
            ValueError::new(format!("{text:?} is not an id; write `m` and 16 hex digits"))
        })
    }
}

impl Canonical<'_> {
    /// The same as [`Level::id`], without turning the level again.
    pub fn id(&self) -> LevelId {
        let level = &*self.level;
        let of_tiles = LevelId::of(level.size(), level.closed_door(), level.codes());
        if level.costs().is_empty() {
            return of_tiles;
        }
        let costs: Buffer<u16> = level.costs().iter().map(|cost| cost.get().to_le()).collect();
        LevelId(xxh3_64_with_seed(bytemuck::cast_slice(&costs), of_tiles.0))
    }
}

impl Level {
    /// A hash of size, tiles, costs and door rule. Mirroring, rotating or renaming leaves it be.
    ///
    /// ```
    /// use keymaze_engine::level::Level;
    ///
    /// let (row, column): (Level, Level) = ("S.KD".parse()?, "D\nK\n.\nS".parse()?);
    /// assert_eq!(row.id(), column.id());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn id(&self) -> LevelId {
        self.canonical().id()
    }

    /// Like [`id`](Self::id), of the size and the walls alone.
    pub fn layout_id(&self) -> LevelId {
        let size = self.size();
        let walls: Buffer<u8> =
            self.tiles().iter().map(|&tile| u8::from(tile == Tile::Wall)).collect();
        let turn = Orientation::least(size, &walls, &[]);
        LevelId::of(turn.size(size), ClosedDoor::Blocks, &turn.apply(size, &walls))
    }
}
