//! The level: its tiles, the rules of a move, its text, its symmetries and its id.

mod draft;
mod id;
mod labels;
mod route;
mod rules;
mod symmetry;
pub(crate) mod text;
mod tile;

use arrayvec::ArrayVec;

pub use draft::{Draft, InvalidLevel, OutsideGrid, Violation};
pub use id::{LevelId, LevelIdError};
pub use labels::{Label, Labels};
pub use route::{Route, RouteError};
pub(crate) use rules::Colours;
pub use rules::{BadMove, ClosedDoor, ClosedDoorError, Figures, Player, Replay, Stop};
pub(crate) use symmetry::{Canonical, Orientation};
pub use tile::{Colour, Cost, Tile};
pub(crate) use tile::{Shade, TileKind, TileSet};

use crate::grid::{Pos, Size};

/// A valid level: one start, one door, at most 16 keys and at most one key of each colour.
///
/// Valid does not mean solvable. Parse a level from its text, build it from a [`Draft`], or
/// generate it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Level {
    draft: Draft,
    start: Pos,
    door: Pos,
    keys: ArrayVec<Pos, { Self::MAX_KEYS }>,
    gate_colours: Colours,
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

    /// A copy to edit.
    pub fn to_draft(&self) -> Draft {
        self.draft.clone()
    }

    pub(crate) fn name(&self) -> Option<&str> {
        self.labels().name.as_ref().map(Label::as_str)
    }

    /// The rows of the level's text.
    pub(crate) fn rows(&self) -> impl Iterator<Item = String> {
        let size = self.size();
        (0..size.height())
            .map(move |y| (0..size.width()).map(|x| self.symbol(Pos::new(x, y))).collect())
    }

    /// The level with `tile` on all of `squares`, if that leaves it valid.
    pub(crate) fn with_tiles(&self, squares: &[Pos], tile: Tile) -> Option<Self> {
        let mut draft = self.to_draft();
        squares.iter().try_for_each(|&pos| draft.set(pos, tile)).ok()?;
        draft.build().ok()
    }

    /// The same grid under another door rule.
    pub(crate) fn with_closed_door(mut self, rule: ClosedDoor) -> Self {
        self.draft.closed_door = rule;
        self
    }

    /// The tile codes, in reading order.
    #[inline]
    pub(crate) fn codes(&self) -> &[u8] {
        bytemuck::cast_slice(self.tiles())
    }

    /// Every cost in reading order, or nothing if every square costs 1.
    #[inline]
    pub(crate) fn costs(&self) -> &[Cost] {
        &self.draft.costs
    }

    /// The colours of which at least one gate stands.
    pub(crate) fn gate_colours(&self) -> Colours {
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
