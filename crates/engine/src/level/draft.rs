//! A grid and its rules, which may not be a valid level yet.

use super::barriers::ClosedDoor;
use super::labels::Labels;
use super::ruleset::{ChaserSpeed, KeysNeeded, Mechanic, Mechanics};
use super::tile::{Cost, Tile};
use crate::buffer::Buffer;
use crate::grid::{Pos, Size};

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
    /// The mechanics that it declares. A second door needs [`Mechanic::Exits`], since it is more
    /// often a mistake. Building a level adds those that its tiles belong to.
    pub mechanics: Mechanics,
    /// How many keys open the door.
    pub keys_needed: KeysNeeded,
    /// How fast its chasers are.
    pub chaser_speed: ChaserSpeed,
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
            mechanics: Mechanics::NONE,
            keys_needed: KeysNeeded::All,
            chaser_speed: ChaserSpeed::default(),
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

    /// The squares whose tiles are `wanted`, in reading order.
    pub fn squares(
        &self,
        wanted: impl Fn(Tile) -> bool + Clone,
    ) -> impl Iterator<Item = Pos> + Clone {
        let found = self.tiles.iter().enumerate().filter(move |&(_, &tile)| wanted(tile));
        found.map(|(index, _)| self.size.pos(index))
    }

    /// The mechanics that its tiles belong to, and exits if it has several doors.
    pub fn mechanics_drawn(&self) -> Mechanics {
        let has_exits = self.squares(|tile| tile == Tile::Door).nth(1).is_some();
        let of_tiles = self.tiles.iter().filter_map(|&tile| Mechanic::of(tile));
        of_tiles.chain(has_exits.then_some(Mechanic::Exits)).collect()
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
}

/// A position that is not on the grid.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{pos} is outside the {size} grid; x and y count from 0")]
pub struct OutsideGrid {
    pos: Pos,
    size: Size,
}
