//! A [`Level`], the [`Draft`] that it is built from, and the checks between the two.

use std::borrow::Cow;
use std::fmt;

use arrayvec::ArrayVec;

use super::barriers::{ClosedDoor, Colours};
use super::labels::{Label, Labels};
use super::tile::{Cost, Tile, TileSet};
use crate::buffer::Buffer;
use crate::grid::{Codes, Kernel, Pos, Size, Wideboard, find_codes};
use crate::words::short_list;

/// A valid level: one start, one door, at most 16 keys and at most one key of each colour.
///
/// Valid does not mean solvable. Parse a level from its text, build it from a [`Draft`], or
/// generate it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Level {
    pub(super) draft: Draft,
    pub(super) start: Pos,
    pub(super) door: Pos,
    pub(super) keys: ArrayVec<Pos, { Self::MAX_KEYS }>,
    pub(super) gate_colours: Colours,
}

impl Level {
    /// The most keys that a level can hold.
    pub const MAX_KEYS: usize = 16;

    /// The width and height.
    #[inline]
    pub fn size(&self) -> Size {
        self.draft.size
    }

    /// The tile at `pos`. Beyond the edge all is wall.
    #[inline]
    pub fn tile(&self, pos: Pos) -> Tile {
        self.draft.tile(pos)
    }

    /// Every tile, in reading order.
    #[inline]
    pub fn tiles(&self) -> &[Tile] {
        &self.draft.tiles
    }

    /// The cost of entering `pos`.
    #[inline]
    pub fn cost(&self, pos: Pos) -> Cost {
        self.draft.cost(pos)
    }

    /// Where the player begins.
    pub fn start(&self) -> Pos {
        self.start
    }

    /// Where the player leaves.
    pub fn door(&self) -> Pos {
        self.door
    }

    /// Where the keys lie, in reading order.
    pub fn keys(&self) -> &[Pos] {
        &self.keys
    }

    /// Whether the closed door blocks the way.
    pub fn closed_door(&self) -> ClosedDoor {
        self.draft.closed_door
    }

    /// The name and other labels.
    pub fn labels(&self) -> &Labels {
        &self.draft.labels
    }

    /// The labels, to change. They have no bearing on how the level plays.
    pub fn labels_mut(&mut self) -> &mut Labels {
        &mut self.draft.labels
    }

    /// The level without its comments, which is a copy only if it has any.
    pub fn without_comments(&self) -> Cow<'_, Self> {
        let mut level = Cow::Borrowed(self);
        if self.labels().comments().next().is_some() {
            level.to_mut().labels_mut().clear_comments();
        }
        level
    }

    /// A copy to edit.
    pub fn to_draft(&self) -> Draft {
        self.draft.clone()
    }

    /// Its name, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.labels().name.as_ref().map(Label::as_str)
    }

    /// Its grid and labels, as a draft has them.
    pub fn as_draft(&self) -> &Draft {
        &self.draft
    }

    /// The level with `tile` on all of `squares`, if that leaves it valid.
    pub fn with_tiles(&self, squares: &[Pos], tile: Tile) -> Option<Self> {
        let mut draft = self.to_draft();
        for &pos in squares {
            draft.set(pos, tile).ok()?;
        }
        draft.build().ok()
    }

    /// The same grid under each door rule.
    pub fn with_each_door_rule(&self) -> [Self; 2] {
        ClosedDoor::ALL.map(|rule| self.clone().with_closed_door(rule))
    }

    /// The same grid under another door rule.
    pub fn with_closed_door(mut self, rule: ClosedDoor) -> Self {
        self.draft.closed_door = rule;
        self
    }

    /// The tile codes, in reading order.
    #[inline]
    pub fn codes(&self) -> &[u8] {
        bytemuck::cast_slice(self.tiles())
    }

    /// The squares that hold none of `tiles`, on a grid that a [`Wideboard`] holds.
    pub(crate) fn squares_without(&self, tiles: TileSet, kernel: Kernel) -> Wideboard {
        let size = self.size();
        let codes = Codes { size, bytes: self.codes(), stride: size.width().into() };
        kernel.select_others(&codes, tiles.code_ranges())
    }

    /// Every cost in reading order, or nothing if every square costs 1.
    #[inline]
    pub fn costs(&self) -> &[Cost] {
        &self.draft.costs
    }

    /// The colours of which at least one gate stands.
    pub fn gate_colours(&self) -> Colours {
        self.gate_colours
    }

    /// How many tiles are `counted`.
    #[inline]
    pub(crate) fn count(&self, counted: impl Fn(Tile) -> bool) -> usize {
        // Summing in bytes lets the compiler compare a whole vector of tiles at once.
        let in_chunk = |chunk: &[Tile]| chunk.iter().map(|&t| u8::from(counted(t))).sum::<u8>();
        self.tiles().chunks(128).map(|chunk| usize::from(in_chunk(chunk))).sum()
    }
}

/// A grid that may not be a valid level yet.
///
/// ```
/// use keymaze_engine::grid::{Pos, Size};
/// use keymaze_engine::level::{Draft, Tile};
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
    pub(crate) tiles: Buffer<Tile>,
    /// One cost a square, or none at all where every square costs 1.
    pub(crate) costs: Buffer<Cost>,
    /// Whether the closed door blocks the way.
    pub closed_door: ClosedDoor,
    /// The name and other labels.
    pub labels: Labels,
}

impl Draft {
    /// A grid of plain floor.
    pub fn new(size: Size) -> Self {
        Self::from_tiles(size, Buffer::filled(Tile::Floor, size.squares()))
    }

    pub(crate) fn from_tiles(size: Size, tiles: Buffer<Tile>) -> Self {
        debug_assert_eq!(tiles.len(), size.squares());
        Self {
            size,
            tiles,
            costs: Buffer::default(),
            closed_door: ClosedDoor::default(),
            labels: Labels::default(),
        }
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

    /// Every tile, in reading order.
    #[inline]
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The same, to change.
    #[inline]
    pub fn tiles_mut(&mut self) -> &mut [Tile] {
        &mut self.tiles
    }

    /// Every cost in reading order. It may be empty if every square costs 1.
    #[inline]
    pub fn costs(&self) -> &[Cost] {
        &self.costs
    }

    /// Sets every cost, in reading order. The squares beyond the last of `costs` cost 1.
    pub fn set_costs(&mut self, costs: impl IntoIterator<Item = Cost>) {
        self.costs = costs.into_iter().take(self.tiles.len()).collect();
        if !self.costs.is_empty() {
            self.costs.resize(self.tiles.len(), Cost::ONE);
        }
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
        if cost != Cost::ONE && self.costs.is_empty() {
            self.costs = Buffer::filled(Cost::ONE, self.tiles.len());
        }
        if let Some(listed) = self.costs.get_mut(index) {
            *listed = cost;
        }
        Ok(())
    }

    fn checked_index(&self, pos: Pos) -> Result<usize, OutsideGrid> {
        let size = self.size;
        if size.contains(pos) { Ok(size.index(pos)) } else { Err(OutsideGrid { pos, size }) }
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

    /// Whether [`build`](Self::build) would succeed.
    pub fn is_valid(&self) -> bool {
        self.landmarks().is_some()
    }

    /// One quick pass that finds the pieces on a valid draft.
    fn landmarks(&self) -> Option<Landmarks> {
        // Which piece comes next cannot be foreseen, so nothing branches on it.
        let mut places = [Pos::default(); Tile::ALL.len()];
        let (mut keys, mut key_count) = ([Pos::default(); Level::MAX_KEYS + 1], 0);
        let (mut seen, mut seen_twice) = (TileSet::NONE, TileSet::NONE);
        let codes = bytemuck::cast_slice(&self.tiles);
        for index in find_codes(codes, const { TileSet::LANDMARKS.code_span() }) {
            let (tile, pos) = (self.tiles[index], self.size.pos(index));
            seen_twice = seen_twice.union(seen.intersection(TileSet::NONE.with(tile)));
            seen = seen.with(tile);
            (places[tile as usize], *keys.get_mut(key_count)?) = (pos, pos);
            key_count += usize::from(tile.is_key());
        }
        let has_ends = seen.has(Tile::Start) && seen.has(Tile::Door);
        let has_twins = seen_twice.intersection(TileSet::UNIQUE) != TileSet::NONE;
        if !has_ends || has_twins || key_count > Level::MAX_KEYS {
            return None;
        }
        let (start, door) = (places[Tile::Start as usize], places[Tile::Door as usize]);
        let mut keys = ArrayVec::from(*keys.first_chunk()?);
        keys.truncate(key_count);
        Some(Landmarks { start, door, keys, gate_colours: Colours::of_gates(seen) })
    }

    fn violations(&self) -> Vec<Violation> {
        let mut violations = Vec::new();
        for tile in Tile::ALL.into_iter().filter(|&tile| TileSet::UNIQUE.has(tile)) {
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
    gate_colours: Colours,
}

/// A position that is not on the grid.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{pos} is outside the {size} grid; x and y count from 0")]
pub struct OutsideGrid {
    pos: Pos,
    size: Size,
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
