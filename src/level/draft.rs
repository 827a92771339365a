//! A level under construction, and the checks that make it a [`Level`].

use std::fmt;

use arrayvec::ArrayVec;

use super::{ClosedDoor, Colour, Cost, Labels, Level, Tile};
use crate::grid::{Pos, Size};
use crate::words::short_list;

/// A grid that may not be a valid level yet.
///
/// ```
/// use keymaze::{Draft, Pos, Size, Tile};
///
/// let mut draft = Draft::new(Size::new(4, 1)?);
/// draft.set(Pos::new(0, 0), Tile::Start)?;
/// draft.set(Pos::new(2, 0), Tile::Key)?;
/// assert!(draft.clone().build().is_err());
///
/// draft.set(Pos::new(3, 0), Tile::Door)?;
/// assert_eq!(draft.build()?.to_string(), "S.KD\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Draft {
    pub(crate) size: Size,
    /// One tile a square, in reading order.
    pub(crate) tiles: Vec<Tile>,
    /// One cost a square, or none at all where every square costs 1.
    pub(crate) costs: Vec<Cost>,
    /// Whether the closed door blocks the way.
    pub closed_door: ClosedDoor,
    /// The name and other labels.
    pub labels: Labels,
}

/// A position that is not on the grid.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{pos} is outside the {size} grid; x and y count from 0")]
pub struct OutsideGrid {
    pos: Pos,
    size: Size,
}

impl Draft {
    /// A grid of plain floor.
    pub fn new(size: Size) -> Self {
        Self::from_tiles(size, vec![Tile::Floor; size.squares()])
    }

    pub(crate) fn from_tiles(size: Size, tiles: Vec<Tile>) -> Self {
        debug_assert_eq!(tiles.len(), size.squares());
        let (closed_door, labels) = Default::default();
        Self { size, tiles, costs: Vec::new(), closed_door, labels }
    }

    /// The width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tile at `pos`. Beyond the edge all is wall.
    #[inline]
    pub fn tile(&self, pos: Pos) -> Tile {
        if self.size.contains(pos) { self.tiles[self.size.index(pos)] } else { Tile::Wall }
    }

    /// The cost of entering `pos`.
    #[inline]
    pub fn cost(&self, pos: Pos) -> Cost {
        let listed = self.costs.get(self.size.index(pos));
        listed.filter(|_| self.size.contains(pos)).copied().unwrap_or(Cost::ONE)
    }

    /// Puts `tile` at `pos`, in place of what was there. The square keeps its cost.
    pub fn set(&mut self, pos: Pos, tile: Tile) -> Result<(), OutsideGrid> {
        let index = self.checked_index(pos)?;
        self.tiles[index] = tile;
        Ok(())
    }

    /// Sets the cost of entering `pos`.
    pub fn set_cost(&mut self, pos: Pos, cost: Cost) -> Result<(), OutsideGrid> {
        let index = self.checked_index(pos)?;
        if cost != Cost::ONE || !self.costs.is_empty() {
            self.costs.resize(self.tiles.len(), Cost::ONE);
            self.costs[index] = cost;
        }
        Ok(())
    }

    fn checked_index(&self, pos: Pos) -> Result<usize, OutsideGrid> {
        let size = self.size;
        size.contains(pos).then(|| size.index(pos)).ok_or(OutsideGrid { pos, size })
    }

    /// The valid level, or everything that is wrong with the draft.
    #[inline]
    pub fn build(mut self) -> Result<Level, InvalidLevel> {
        let Some(Landmarks { start, door, keys, gate_colours }) = self.landmarks() else {
            return Err(InvalidLevel(self.violations()));
        };
        // Equal levels must compare and hash as equal, however they were built.
        if self.costs.iter().all(|&cost| cost == Cost::ONE) {
            self.costs.clear();
        }
        Ok(Level { draft: self, start, door, keys, gate_colours })
    }

    /// One quick pass that finds the things on a valid draft.
    fn landmarks(&self) -> Option<Landmarks> {
        // Which thing comes next cannot be foreseen, so nothing branches on it.
        let mut places = [Pos::default(); Tile::ALL.len()];
        let (mut keys, mut key_count) = ([Pos::default(); Level::MAX_KEYS + 1], 0);
        let (mut seen, mut seen_twice) = (0_u32, 0_u32);
        let codes = bytemuck::cast_slice(&self.tiles);
        for index in crate::grid::find_codes(codes, Tile::Start as u8..=Tile::PurpleGate as u8) {
            let (tile, pos) = (self.tiles[index], self.size.pos(index));
            seen_twice |= seen & 1 << tile as u8;
            seen |= 1 << tile as u8;
            (places[tile as usize], *keys.get_mut(key_count)?) = (pos, pos);
            key_count += usize::from(tile.is_key());
        }
        let (start, door) = (places[Tile::Start as usize], places[Tile::Door as usize]);
        let mut keys =
            ArrayVec::from(*keys.first_chunk().filter(|_| key_count <= Level::MAX_KEYS)?);
        keys.truncate(key_count);
        let required = 1 << Tile::Start as u8 | 1 << Tile::Door as u8;
        let single = required | 0b11111 << Tile::RedKey as u8;
        let gate_colours = super::Colours((seen >> Tile::RedGate as u8) as u8);
        (seen & required == required && seen_twice & single == 0).then_some(Landmarks {
            start,
            door,
            keys,
            gate_colours,
        })
    }

    fn violations(&self) -> Vec<Violation> {
        let mut violations = Vec::new();
        for tile in [Tile::Start, Tile::Door].into_iter().chain(Colour::ALL.map(Colour::key)) {
            let places: Vec<_> = self.size.positions().filter(|&p| self.tile(p) == tile).collect();
            match places.len() {
                0 if !tile.is_key() => violations.push(Violation::Missing(tile)),
                0 | 1 => {}
                _ => violations.push(Violation::Repeated(tile, places)),
            }
        }
        let keys = self.size.positions().filter(|&pos| self.tile(pos).is_key());
        if let Some(first_extra) = keys.clone().nth(Level::MAX_KEYS) {
            violations.push(Violation::TooManyKeys(keys.count(), first_extra));
        }
        violations
    }
}

struct Landmarks {
    start: Pos,
    door: Pos,
    keys: ArrayVec<Pos, { Level::MAX_KEYS }>,
    gate_colours: super::Colours,
}

/// One rule that a draft breaks.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Violation {
    /// There is no start, or no door.
    #[error("the level has no {0}; draw one with `{symbol}`", symbol = .0.symbol())]
    Missing(Tile),
    /// The start, the door or a coloured key stands on all of these squares.
    #[error("the level has more than one {0}, at {places}; keep one", places = short_list(.1, 4))]
    Repeated(Tile, Vec<Pos>),
    /// There are this many keys, and the first past the limit is here.
    #[error("the level has {0} keys and the limit is 16; remove some")]
    TooManyKeys(usize, Pos),
}

impl Violation {
    /// The square to look at, if there is one.
    pub fn place(&self) -> Option<Pos> {
        match self {
            Self::Missing(_) => None,
            Self::Repeated(_, places) => places.get(1).copied(),
            Self::TooManyKeys(_, pos) => Some(*pos),
        }
    }
}

/// Everything that keeps a [`Draft`] from being a [`Level`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct InvalidLevel(Vec<Violation>);

impl InvalidLevel {
    /// The broken rules: at least one.
    pub fn violations(&self) -> &[Violation] {
        &self.0
    }
}

impl fmt::Display for InvalidLevel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sentences: Vec<_> = self.0.iter().map(Violation::to_string).collect();
        f.write_str(&sentences.join("; also, "))
    }
}
