//! Hashes that name a level whichever way it is turned.

use std::fmt;
use std::str::FromStr;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Canonical, ClosedDoor, Level, Orientation, Tile};
use crate::buffer::Buffer;
use crate::grid::Size;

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

/// Text that is not a [`LevelId`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not an id; write `m` and 16 hex digits")]
pub struct LevelIdError(String);

impl FromStr for LevelId {
    type Err = LevelIdError;

    fn from_str(text: &str) -> Result<Self, LevelIdError> {
        let digits = text.strip_prefix('m').filter(|digits| digits.len() == 16);
        let hash = digits.and_then(|digits| u64::from_str_radix(digits, 16).ok());
        hash.map(Self).ok_or_else(|| LevelIdError(text.to_owned()))
    }
}

impl Canonical<'_> {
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
