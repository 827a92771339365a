//! A [`Level`]: a draft that is valid, with its pieces found.

use std::borrow::Cow;
use std::ops::Deref;
use std::sync::Arc;

use arrayvec::ArrayVec;

use super::barriers::{ClosedDoor, Colours};
use super::draft::Draft;
use super::labels::{Label, Labels};
use super::mechanics::Pieces;
use super::ruleset::{KeysNeeded, Mechanic, Mechanics};
use super::tile::{Cost, Tile, TileSet};
use super::validity::{InvalidLevel, MAX_KEYS};
use crate::grid::{Bitboard, Codes, Kernel, Pos, Size, Wideboard, find_codes};

/// A valid level. Unless its rules allow more, it has one start, one door, at most 16 keys and at
/// most one key of each colour.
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
    /// None on a plain level.
    pub(super) pieces: Option<Arc<Pieces>>,
}

/// A level of the plain game: it has no mechanic, and its door needs every key.
///
/// Every move on it is one square and can be walked back. The flood kernels and the simulated
/// players are right only then, so they take this type.
#[derive(Debug, Clone, Copy)]
pub struct PlainLevel<'a>(&'a Level);

impl<'a> PlainLevel<'a> {
    /// `level`, if it is plain.
    #[inline]
    pub fn of(level: &'a Level) -> Option<Self> {
        level.is_plain().then_some(Self(level))
    }

    /// The level.
    #[inline]
    pub fn get(self) -> &'a Level {
        self.0
    }
}

impl Deref for PlainLevel<'_> {
    type Target = Level;

    #[inline]
    fn deref(&self) -> &Level {
        self.0
    }
}

impl Level {
    /// The most keys that a level can hold, unless its door needs none.
    pub const MAX_KEYS: usize = MAX_KEYS;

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

    /// Where the player leaves. Of several [doors](Self::doors), the first.
    pub fn door(&self) -> Pos {
        self.door
    }

    /// Every door, in reading order.
    pub fn doors(&self) -> &[Pos] {
        self.pieces.as_ref().map_or(std::slice::from_ref(&self.door), |pieces| &pieces.doors)
    }

    /// Where the keys lie, in reading order. If the door needs none, only colours matter, and the
    /// first key of each colour stands for them all.
    pub fn keys(&self) -> &[Pos] {
        &self.keys
    }

    /// How many keys open the door.
    #[inline]
    pub fn keys_needed(&self) -> usize {
        match self.draft.keys_needed {
            KeysNeeded::All => self.keys.len(),
            KeysNeeded::Any(keys) => keys.into(),
        }
    }

    /// Whether it is a [`PlainLevel`].
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.pieces.is_none()
    }

    /// The mechanics that it uses.
    pub fn mechanics(&self) -> Mechanics {
        self.pieces.as_ref().map_or(Mechanics::NONE, |pieces| pieces.mechanics)
    }

    /// Whether it has patrols or chasers, and so lets the player wait.
    #[inline]
    pub fn has_movers(&self) -> bool {
        self.mechanics().has(Mechanic::Patrols) || self.mechanics().has(Mechanic::Chasers)
    }

    /// The squares of the pieces of `mechanic`, in reading order.
    pub fn squares_of(&self, mechanic: Mechanic) -> Vec<Pos> {
        match mechanic {
            Mechanic::Exits => self.doors().to_vec(),
            _ => self.draft.squares(|tile| Mechanic::of(tile) == Some(mechanic)).collect(),
        }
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
        if !self.mechanics().is_empty() {
            // A mechanic is no longer declared once its last piece has gone.
            let gone = self.mechanics().without(draft.mechanics_drawn());
            draft.mechanics = draft.mechanics.without(gone);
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

    /// The squares that hold one of `tiles`, in reading order.
    #[inline]
    pub(crate) fn find(&self, tiles: TileSet) -> impl Iterator<Item = Pos> {
        let found = find_codes(self.codes(), tiles.code_span());
        found.filter(move |&at| tiles.has(self.tiles()[at])).map(|at| self.size().pos(at))
    }

    /// The same, on a grid that a [`Bitboard`] holds.
    #[inline(always)]
    pub(crate) fn squares_with(&self, tiles: TileSet, kernel: Kernel) -> Bitboard {
        let mut squares = Bitboard::EMPTY;
        for codes in tiles.code_ranges() {
            squares = squares | kernel.select(self.size(), self.codes(), codes);
        }
        squares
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

impl Draft {
    /// The valid level, or everything that is wrong with the draft.
    #[inline]
    pub fn build(mut self) -> Result<Level, InvalidLevel> {
        // Equal levels must compare and hash as equal, however they were built.
        if self.costs.iter().all(|&cost| cost == Cost::ONE) {
            self.costs.clear();
        }
        match self.plain_landmarks() {
            Some(Landmarks { start, door, keys, gate_colours }) => {
                Ok(Level { draft: self, start, door, keys, gate_colours, pieces: None })
            }
            None => self.check().map(|()| self.with_mechanics()),
        }
    }

    /// Whether [`build`](Self::build) would succeed.
    pub fn is_valid(&self) -> bool {
        self.plain_landmarks().is_some() || self.check().is_ok()
    }

    /// One quick pass that finds the pieces, if the draft is a valid plain level.
    fn plain_landmarks(&self) -> Option<Landmarks> {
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
        let needs_all = [KeysNeeded::All, KeysNeeded::Any(key_count as u8)];
        let is_plain = needs_all.contains(&self.keys_needed)
            && seen.intersection(TileSet::MECHANICS) == TileSet::NONE;
        if !has_ends || has_twins || key_count > Level::MAX_KEYS || !is_plain {
            return None;
        }
        let (start, door) = (places[Tile::Start as usize], places[Tile::Door as usize]);
        let mut keys = ArrayVec::from(*keys.first_chunk()?);
        keys.truncate(key_count);
        Some(Landmarks { start, door, keys, gate_colours: Colours::of_gates(seen) })
    }

    /// The level of a valid draft that is not plain.
    pub(super) fn with_mechanics(mut self) -> Level {
        let mut start = Pos::default();
        let mut keys = ArrayVec::new();
        let mut seen = TileSet::NONE;
        let colours_only = self.keys_needed == KeysNeeded::Any(0);
        for pos in self.squares(|tile| tile.is_landmark() || tile.is_gate()) {
            let tile = self.tile(pos);
            let is_new_colour = tile.key_colour().is_some() && !seen.has(tile);
            if tile == Tile::Start {
                start = pos;
            } else if tile.is_key() && (is_new_colour || !colours_only) {
                keys.push(pos);
            }
            seen = seen.with(tile);
        }
        let pieces = Pieces::of(&self);
        self.mechanics = pieces.mechanics;
        let door = pieces.doors[0];
        let gate_colours = Colours::of_gates(seen);
        Level { draft: self, start, door, keys, gate_colours, pieces: Some(Arc::new(pieces)) }
    }
}

struct Landmarks {
    start: Pos,
    door: Pos,
    keys: ArrayVec<Pos, { Level::MAX_KEYS }>,
    gate_colours: Colours,
}
