//! The pictures of keymaze's tiles that are written beside a map.
//!
//! Those of mechanics have an image of their own, which only maps with mechanics need. So an image
//! that is in a folder already, and that its owner may have painted, never has to be replaced.

use std::ops::RangeInclusive;
use std::path::Path;

use engine::grid::Pos;
use engine::level::{Cost, Level, Mechanic, Tile};

use crate::format::Square;

/// One row of pictures.
pub struct Image {
    pub file: &'static str,
    pub bytes: &'static [u8],
    pub count: usize,
}

/// Every tile of the plain game by its code, then floor of each of the [`COSTS`].
pub const PLAIN: Image = Image {
    file: "keymaze.png",
    bytes: include_bytes!("keymaze.png"),
    count: PLAIN_TILES + (*COSTS.end() - *COSTS.start() + 1) as usize,
};
/// The [`pieces`] of mechanics.
pub const MECHANICS: Image = Image {
    file: "keymaze-mechanics.png",
    bytes: include_bytes!("keymaze-mechanics.png"),
    count: Tile::ALL.len() - PLAIN_TILES,
};
/// The side of a tile in pixels.
pub const SIDE: usize = 32;
const COSTS: RangeInclusive<u16> = 2..=9;
const PLAIN_TILES: usize = Tile::Ice as usize;

impl Image {
    /// Its name and bytes, unless it lies beside the `map` already.
    pub fn unless_beside(&self, map: &Path) -> Option<(String, Vec<u8>)> {
        let is_missing = map.with_file_name(self.file).symlink_metadata().is_err();
        is_missing.then(|| (self.file.to_owned(), self.bytes.to_vec()))
    }
}

pub fn is_image(name: &str) -> bool {
    name == PLAIN.file || name == MECHANICS.file
}

/// The tiles of the plain game, each of which is at the place of its code.
pub fn plain_tiles() -> impl Iterator<Item = Tile> {
    Tile::ALL.into_iter().take(PLAIN_TILES)
}

/// The place and the cost of each picture of costly floor.
pub fn costs() -> impl Iterator<Item = (usize, u16)> {
    (PLAIN_TILES..).zip(COSTS)
}

/// The tiles of mechanics, in the order of their image.
pub fn pieces() -> impl Iterator<Item = Tile> {
    Tile::ALL.into_iter().skip(PLAIN_TILES)
}

/// Whether `level` has any of those.
pub fn has_pieces(level: &Level) -> bool {
    level.mechanics().iter().any(|mechanic| mechanic != Mechanic::Exits)
}

/// The place of the picture of `tile`, where the two images are counted as one row.
pub fn picture_of(tile: Tile) -> usize {
    let code = tile as usize;
    code.checked_sub(PLAIN_TILES).map_or(code, |place| PLAIN.count + place)
}

/// The same for the square at `pos`.
pub fn picture(level: &Level, pos: Pos) -> usize {
    picture_of_square(Square::at(level.as_draft(), pos)).unwrap_or(picture_of(level.tile(pos)))
}

/// The same for a square, unless no picture shows its cost.
pub fn picture_of_square(Square { tile, cost }: Square) -> Option<usize> {
    if cost == Cost::ONE {
        return Some(picture_of(tile));
    }
    let picture = costs().find(|&(_, shown)| tile == Tile::Floor && shown == cost.get());
    picture.map(|(place, _)| place)
}

fn shows_cost(level: &Level, pos: Pos) -> bool {
    level.tile(pos) == Tile::Floor && COSTS.contains(&level.cost(pos).get())
}

/// The squares that cost more than their pictures show.
pub fn hidden_costs(level: &Level) -> impl Iterator<Item = Pos> {
    level.size().positions().filter(|&pos| level.cost(pos) != Cost::ONE && !shows_cost(level, pos))
}

/// `numbers` with commas between them, in rows of this `width` that a `line_break` sets apart.
pub fn csv(numbers: &[u32], width: usize, line_break: &str) -> String {
    let row = |row: &[u32]| Vec::from_iter(row.iter().map(u32::to_string)).join(",");
    Vec::from_iter(numbers.chunks(width).map(row)).join(&format!(",{line_break}"))
}
