//! Moving, adding and removing things. All that is drawn stays.

use super::edit::Edit;
use crate::buffer::Buffer;
use crate::generate::canvas::Square;
use crate::generate::settings::{Bounds, PlaceEnds, PlaceEnemies, PlaceKeys};
use crate::grid::find_codes;
use crate::level::{Tile, TileSet};

impl Edit<'_> {
    pub(super) fn move_thing(&mut self) -> Option<()> {
        let has_hazards = self.plan.traps.high + self.plan.enemies.high > 0;
        if has_hazards && self.rng.chance(2, 5) {
            let hazard = self.any_of(TileSet::HAZARDS)?;
            self.move_from(hazard)
        } else {
            self.move_landmark()
        }
    }

    pub(super) fn move_landmark(&mut self) -> Option<()> {
        let (level, canvas) = (self.level, self.board.canvas);
        let (ends, chosen) =
            ([level.start(), level.door()], self.rng.below(level.keys().len() + 2));
        let from = canvas.square_at(*ends.iter().chain(level.keys()).nth(chosen)?);
        if canvas.open[from] { self.move_from(from) } else { None }
    }

    fn move_from(&mut self, from: Square) -> Option<()> {
        let tile = self.board.tiles[from];
        let to = if self.rng.chance(1, 3) { self.bare_beside(from) } else { self.place_for(tile) }?;
        self.board.tiles.swap(from, to);
        Some(())
    }

    /// Moves a gate to another gap between walls, or lets its key change places with another.
    pub(super) fn move_gate(&mut self) -> Option<()> {
        let (from, to) = if self.rng.chance(1, 3) {
            (self.any_of(TileSet::KEYS)?, self.any_of(TileSet::KEYS)?)
        } else {
            let gap = self.anywhere(|edit, at| edit.is_bare(at) && edit.board.is_gap(at))?;
            (self.any_of(TileSet::GATES)?, gap)
        };
        self.board.tiles.swap(from, to);
        Some(())
    }

    pub(super) fn add_or_remove_key(&mut self) -> Option<()> {
        self.add_or_remove(Tile::Key, self.plan.keys)
    }

    pub(super) fn add_or_remove_thing(&mut self) -> Option<()> {
        let plan = self.plan;
        let kinds = [(Tile::Key, plan.keys), (Tile::Trap, plan.traps), (Tile::Enemy, plan.enemies)];
        let mut ranged = kinds.into_iter().filter(|(_, amount)| amount.low < amount.high);
        let (tile, amount) = ranged.nth(self.rng.below(ranged.clone().count()))?;
        self.add_or_remove(tile, amount)
    }

    fn add_or_remove(&mut self, tile: Tile, amount: Bounds) -> Option<()> {
        let plan = self.plan;
        let count = match tile {
            Tile::Key => self.level.keys().len().saturating_sub(plan.canvas.drawn.keys.len()),
            _ => self.board.laid(tile),
        };
        let adds = self.rng.chance(1, 2);
        let (square, tile) = if adds && count < amount.high {
            (self.place_for(tile)?, tile)
        } else if !adds && count > amount.low {
            (self.any_of(TileSet::NONE.with(tile))?, Tile::Floor)
        } else {
            return None;
        };
        self.board.tiles[square] = tile;
        Some(())
    }

    /// A random square on which the generator laid one of `tiles`.
    fn any_of(&mut self, tiles: TileSet) -> Option<Square> {
        let board = &self.board;
        let found = find_codes(bytemuck::cast_slice(&board.tiles), tiles.code_span());
        let laid = found.filter(|&at| board.canvas.open[at] && tiles.has(board.tiles[at]));
        self.rng.pick(&Buffer::from_iter(laid))
    }

    /// A bare square that is likely to suit the way in which the recipe places `tile`.
    fn place_for(&mut self, tile: Tile) -> Option<Square> {
        let (placement, canvas) = (self.plan.placement, self.board.canvas);
        match tile {
            Tile::Start | Tile::Door if placement.ends == PlaceEnds::Edge => {
                self.anywhere(|edit, square| edit.is_bare(square) && canvas.depth(square) == 0)
            }
            Tile::Enemy if placement.enemies == PlaceEnemies::Guard => {
                let thing = self.rng.pick(self.level.keys()).unwrap_or(self.level.door());
                self.bare_beside(canvas.square_at(thing))
            }
            _ if tile.is_key() && placement.keys == PlaceKeys::DeadEnds => {
                self.anywhere(|edit, square| edit.is_bare(square) && edit.board.exits(square) == 1)
            }
            _ => self.anywhere(Self::is_bare),
        }
    }
}
