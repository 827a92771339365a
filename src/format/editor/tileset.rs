//! The picture of keymaze's tiles that is written beside a map.

use std::ops::RangeInclusive;

use engine::grid::Pos;
use engine::level::{Cost, Level, Tile};

pub const FILE: &str = "keymaze.png";
/// One row of tiles: every tile by its code, then floor of each of the `COSTS`.
pub const IMAGE: &[u8] = include_bytes!("keymaze.png");
/// The side of a tile in pixels.
pub const SIDE: usize = 32;
pub const COSTS: RangeInclusive<u16> = 2..=9;
pub const COUNT: usize = Tile::ALL.len() + (*COSTS.end() - *COSTS.start() + 1) as usize;

/// The place in the row of the picture for the square at `pos`.
pub fn picture(level: &Level, pos: Pos) -> usize {
    let (tile, cost) = (level.tile(pos), level.cost(pos).get());
    if tile == Tile::Floor && COSTS.contains(&cost) {
        Tile::ALL.len() + usize::from(cost - COSTS.start())
    } else {
        tile as usize
    }
}

/// The squares that cost more than their pictures show.
pub fn hidden_costs(level: &Level) -> impl Iterator<Item = Pos> {
    let is_hidden =
        |&pos: &Pos| level.cost(pos) != Cost::ONE && picture(level, pos) < Tile::ALL.len();
    level.size().positions().filter(is_hidden)
}

/// `numbers` with commas between them, in rows of this `width` that a `line_break` sets apart.
pub fn csv(numbers: &[u32], width: usize, line_break: &str) -> String {
    let row = |row: &[u32]| Vec::from_iter(row.iter().map(u32::to_string)).join(",");
    Vec::from_iter(numbers.chunks(width).map(row)).join(&format!(",{line_break}"))
}
