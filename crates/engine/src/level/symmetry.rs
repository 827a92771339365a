//! Mirrorings and rotations, the canonical orientation, and the ids that are hashed from it.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{ChaserSpeed, ClosedDoor, Cost, Draft, Level, Mechanic, Move, Tile};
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

    /// Left and right change places.
    pub const MIRRORED: Self = Self::numbered(1);
    /// Top and bottom change places.
    pub const UPSIDE_DOWN: Self = Self::numbered(2);
    /// A quarter turn clockwise.
    pub const QUARTER_TURN: Self = Self::numbered(6);

    const fn numbered(n: u8) -> Self {
        Self { flip_x: n & 1 != 0, flip_y: n & 2 != 0, transpose: n & 4 != 0 }
    }

    /// The orientations that leave a grid of `size` no taller than wide.
    pub fn landscape(size: Size) -> impl Iterator<Item = Self> {
        Self::landscape_numbers(size).map(Self::numbered)
    }

    fn landscape_numbers(size: Size) -> Range<u8> {
        match size.width().cmp(&size.height()) {
            Ordering::Greater => 0..4,
            Ordering::Equal => 0..8,
            Ordering::Less => 4..8,
        }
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

    /// What `tile` ends up as. Arrows and patrols turn with the grid.
    pub fn tile(self, tile: Tile) -> Tile {
        let Some(facing) = tile.facing() else { return tile };
        let is_turned = |&turned: &Direction| self.original_direction(turned) == facing;
        Direction::ALL.into_iter().find(is_turned).map_or(tile, |turned| tile.towards(turned))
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

impl Draft {
    /// The grid and its rules in another orientation, without the labels.
    pub fn turned(&self, turn: Orientation) -> Self {
        let mut turned = self.turned_squares(turn);
        for tile in turned.tiles_mut() {
            *tile = turn.tile(*tile);
        }
        turned
    }

    /// The same, if no tile has a direction.
    fn turned_squares(&self, turn: Orientation) -> Self {
        let Self { size, closed_door, mechanics, keys_needed, chaser_speed, .. } = *self;
        Self {
            costs: turn.apply(size, &self.costs),
            closed_door,
            mechanics,
            keys_needed,
            chaser_speed,
            ..Self::from_tiles(turn.size(size), turn.apply(size, &self.tiles))
        }
    }
}

impl Level {
    /// The orientations in which it plays the same, and from which the canonical one is chosen. A
    /// chaser prefers to go sideways, so a quarter turn makes a level with one another level.
    pub fn orientations(&self) -> impl Iterator<Item = Orientation> {
        let has_chasers = self.mechanics().has(Mechanic::Chasers);
        let numbers = if has_chasers { 0..4 } else { Orientation::landscape_numbers(self.size()) };
        numbers.map(Orientation::numbered)
    }

    /// The level in the orientation that all its mirrorings and rotations share.
    pub fn canonical(&self) -> Canonical<'_> {
        let orientation = self.canonical_orientation();
        let level = match orientation {
            Orientation::AS_IS => Cow::Borrowed(self),
            _ => Cow::Owned(self.turned(orientation)),
        };
        Canonical { level, orientation }
    }

    /// Its moves, in the order of their letters in the canonical orientation. That settles ties.
    pub(crate) fn move_order(&self) -> [Move; 5] {
        let orientation = self.canonical_orientation();
        let original = |direction| orientation.original_direction(direction).into();
        Move::ALL.map(|action| action.direction().map_or(action, original))
    }

    fn canonical_orientation(&self) -> Orientation {
        if self.is_plain() {
            return Orientation::least(self.size(), self.tiles(), self.costs());
        }
        let turned = self.orientations().map(|turn| (turn, self.draft.turned(turn)));
        let least =
            turned.min_by(|(_, a), (_, b)| (a.tiles(), a.costs()).cmp(&(b.tiles(), b.costs())));
        least.map_or(Orientation::AS_IS, |(turn, _)| turn)
    }

    /// The level in another orientation, without its labels.
    pub(crate) fn turned(&self, turn: Orientation) -> Self {
        if !self.is_plain() {
            return self.draft.turned(turn).with_mechanics();
        }
        let size = self.size();
        let draft = self.draft.turned_squares(turn);
        let mut keys = self.keys.clone();
        for key in &mut keys {
            *key = turn.pos(size, *key);
        }
        keys.sort_unstable_by_key(|&key| draft.size.index(key));
        let (start, door) = (turn.pos(size, self.start), turn.pos(size, self.door));
        Self { draft, start, door, keys, gate_colours: self.gate_colours, pieces: None }
    }
}

/// A hash of a level or of its layout, written as `m` and 16 hex digits.
///
/// The letter keeps spreadsheets from taking an id for a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct LevelId(pub(crate) u64);

impl LevelId {
    fn of(size: Size, rules: u64, codes: &[u8]) -> Self {
        let shape = u64::from(size.width()) | u64::from(size.height()) << 16 | rules << 32;
        Self(xxh3_64_with_seed(codes, shape))
    }

    /// The rules of `level` as a number. A setting that makes no difference to it adds nothing.
    fn rules(level: &Level) -> u64 {
        let is_passable = level.closed_door() == ClosedDoor::Passable;
        if level.is_plain() {
            return is_passable.into();
        }
        let has_slow_chasers = level.mechanics().has(Mechanic::Chasers)
            && level.as_draft().chaser_speed == ChaserSpeed::One;
        u64::from(is_passable)
            | u64::from(has_slow_chasers) << 1
            | (level.keys_needed() as u64) << 2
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
        let of_tiles = LevelId::of(level.size(), LevelId::rules(level), level.codes());
        if level.costs().is_empty() {
            return of_tiles;
        }
        let costs: Buffer<u16> = level.costs().iter().map(|cost| cost.get().to_le()).collect();
        LevelId(xxh3_64_with_seed(bytemuck::cast_slice(&costs), of_tiles.0))
    }
}

impl Level {
    /// A hash of size, tiles, costs and rules. Mirroring, rotating or renaming leaves it be.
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
        LevelId::of(turn.size(size), 0, &turn.apply(size, &walls))
    }
}
