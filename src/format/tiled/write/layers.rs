//! Which tiles and objects a level becomes.

use engine::grid::Pos;
use engine::level::{Cost, Level, Tile, TileKind};

use crate::format::editor::tileset::{self, SIDE};
use crate::format::tiled::Tileset;
use crate::format::tiled::tileset::{Pixels, Sprite};
use crate::format::{ExportError, Square};

/// What a map holds. Tiles are global IDs, row by row, and 0 is none.
pub struct Layers {
    pub tile_size: Pixels,
    /// Floor on every square, for tiles that let it show through.
    pub ground: Option<Vec<u32>>,
    pub tiles: Vec<u32>,
    /// The squares that cost more than their tiles show.
    pub costs: Vec<Pos>,
    /// Unless the pieces are among the tiles.
    pub pieces: Option<Vec<(Tile, Sprite)>>,
}

pub fn tile_size(tileset: Option<&Tileset>) -> Pixels {
    tileset.map_or((SIDE as f64, SIDE as f64), Tileset::tile_size)
}

/// Whether a game needs the tile as a thing of its own, because it moves, opens or is taken.
fn is_piece(tile: Tile) -> bool {
    use TileKind::{Arrow, Floor, Hazard, Ice, Wall};
    !matches!(tile.kind(), Floor | Wall | Hazard | Ice | Arrow)
}

/// What a game has to know of a piece beyond its kind.
pub fn properties_of(piece: Tile) -> impl Iterator<Item = (&'static str, &'static str)> {
    let facts = piece.facts();
    let colour = facts.colour.map(|colour| ("colour", colour.name()));
    // The name of a piece that faces some way begins with that way.
    let direction = facts.facing.and(facts.name.split(' ').next()).map(|way| ("direction", way));
    colour.into_iter().chain(direction)
}

/// `key` for any key, `small-key`, `patrol` and so on.
pub fn class_of(piece: Tile) -> String {
    piece.kind().name().replace(' ', "-")
}

impl Layers {
    /// In keymaze's own tiles, which all lie on one layer.
    pub fn to_paint_on(level: &Level) -> Self {
        let gid = |pos| 1 + tileset::picture(level, pos) as u32;
        Self {
            tile_size: tile_size(None),
            ground: None,
            tiles: level.size().positions().map(gid).collect(),
            costs: tileset::hidden_costs(level).collect(),
            pieces: None,
        }
    }

    /// In keymaze's own tiles, with the pieces as objects.
    pub fn for_a_game(level: &Level) -> Self {
        let gid = |square| Some(1 + tileset::picture_of_square(square)? as u32);
        let size = tile_size(None);
        let sprite = |piece, Pos { x, y }| {
            // The position of a tile object is its bottom left corner.
            let position = (f64::from(x) * size.0, (f64::from(y) + 1.0) * size.1);
            Some(Sprite { gid: gid(Square::of(piece))?, position, size })
        };
        Self::with_pieces_apart(level, size, gid, sprite)
    }

    /// In the user's tiles, with the pieces as objects, and floor beneath everything.
    pub fn drawn_with(tileset: &Tileset, level: &Level) -> Result<Self, ExportError> {
        tileset.check_has_tiles_of(level)?;
        let gid = |square| if square == Square::FLOOR { Some(0) } else { tileset.gid(square) };
        let sprite = |piece, pos| tileset.sprite(piece, pos);
        let ground = tileset.gid(Square::FLOOR).map(|floor| vec![floor; level.size().squares()]);
        Ok(Self { ground, ..Self::with_pieces_apart(level, tileset.tile_size(), gid, sprite) })
    }

    /// There has to be a `gid` or a `sprite` for each of the level's tiles, but not for each cost.
    fn with_pieces_apart(
        level: &Level,
        tile_size: Pixels,
        gid: impl Fn(Square) -> Option<u32>,
        sprite: impl Fn(Tile, Pos) -> Option<Sprite>,
    ) -> Self {
        let (mut tiles, mut costs, mut pieces) = (Vec::new(), Vec::new(), Vec::new());
        for pos in level.size().positions() {
            let (mut tile, cost) = (level.tile(pos), level.cost(pos));
            if is_piece(tile) {
                pieces.extend(sprite(tile, pos).map(|sprite| (tile, sprite)));
                tile = Tile::Floor;
            }
            let with_cost = gid(Square { tile, cost });
            if with_cost.is_none() && cost != Cost::ONE {
                costs.push(pos);
            }
            tiles.push(with_cost.or_else(|| gid(Square::of(tile))).unwrap_or(0));
        }
        Self { tile_size, ground: None, tiles, costs, pieces: Some(pieces) }
    }

    /// The top left corner of a square.
    pub fn corner(&self, Pos { x, y }: Pos) -> Pixels {
        (f64::from(x) * self.tile_size.0, f64::from(y) * self.tile_size.1)
    }

    /// The costs are numbered from 1, and the pieces from here.
    pub fn first_piece_id(&self) -> u64 {
        self.costs.len() as u64 + 1
    }

    pub fn next_object_id(&self) -> u64 {
        self.first_piece_id() + self.pieces.as_ref().map_or(0, Vec::len) as u64
    }
}
