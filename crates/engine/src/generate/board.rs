//! One level's tiles while they are being placed.

use std::hint::select_unpredictable;

use super::canvas::{Canvas, Square};
use super::settings::Symmetry;
use crate::buffer::{BranchlessVec, Buffer};
use crate::level::{Draft, Level, Tile};
use crate::rng::Rng;

pub(super) struct Board<'a> {
    pub canvas: &'a Canvas,
    pub tiles: Buffer<Tile>,
    /// For each square, which gate it lies behind. Empty on a level without gates.
    pub zones: Buffer<u8>,
}

impl<'a> Board<'a> {
    /// The canvas with floor on its open squares.
    pub fn cleared(canvas: &'a Canvas) -> Self {
        Self { canvas, tiles: Buffer::copy_of(&canvas.tiles), zones: Buffer::default() }
    }

    /// The canvas with wall on its open squares.
    pub fn solid(canvas: &'a Canvas) -> Self {
        let fill = |(&tile, &open)| if open { Tile::Wall } else { tile };
        let tiles = if canvas.has_template {
            canvas.tiles.iter().zip(&canvas.open).map(fill).collect()
        } else {
            // All that is drawn then is the margin and the border, which are wall too.
            Buffer::filled(Tile::Wall, canvas.tiles.len())
        };
        Self { canvas, tiles, zones: Buffer::default() }
    }

    /// The tiles of a `level` of the canvas's size.
    pub fn of(level: &Level, canvas: &'a Canvas) -> Self {
        let mut board = Self::cleared(canvas);
        for (y, row) in level.tiles().chunks_exact(canvas.size.width().into()).enumerate() {
            board.tiles[canvas.square(0, y)..][..row.len()].copy_from_slice(row);
        }
        board
    }

    pub fn into_draft(self) -> Draft {
        let (size, mut tiles) = (self.canvas.size, self.tiles);
        let width = usize::from(size.width());
        for y in 0..usize::from(size.height()) {
            let first = self.canvas.square(0, y);
            tiles.copy_within(first..first + width, y * width);
        }
        tiles.truncate(size.squares());
        Draft::from_tiles(size, tiles)
    }

    /// The tiles as a level with the costs, rules and labels of `level`.
    pub fn into_level_like(self, level: &Level) -> Option<Level> {
        let costs = Buffer::copy_of(level.costs());
        let labels = level.labels().clone();
        let Draft { closed_door, chaser_speed, .. } = *level.as_draft();
        Draft { costs, labels, closed_door, chaser_speed, ..self.into_draft() }.build().ok()
    }

    /// Whether the generator placed `tile` on `square`, and so may change it.
    #[inline]
    pub fn has_placed(&self, square: Square, tile: Tile) -> bool {
        (self.tiles[square] == tile) & self.canvas.open[square]
    }

    /// Whether a piece may go on `square`.
    #[inline]
    pub fn is_free(&self, square: Square) -> bool {
        self.has_placed(square, Tile::Floor)
    }

    /// For each square, whether it [is free](Self::is_free).
    pub fn free_squares(&self) -> Buffer<bool> {
        let squares = self.tiles.iter().zip(&self.canvas.open);
        squares.map(|(&tile, &open)| (tile == Tile::Floor) & open).collect()
    }

    #[inline]
    pub fn is_wall(&self, square: Square) -> bool {
        self.tiles[square] == Tile::Wall
    }

    /// How many squares the generator placed `tile` on.
    pub fn placed(&self, tile: Tile) -> usize {
        let placed = |(&found, &open): (&Tile, &bool)| u32::from((found == tile) & open);
        self.tiles.iter().zip(&self.canvas.open).map(placed).sum::<u32>() as usize
    }

    /// How many sides of `square` have no wall.
    #[inline]
    pub fn exits(&self, square: Square) -> usize {
        let stride = self.canvas.stride;
        let around = &self.tiles[square - stride..=square + stride];
        let exit = |side: usize| u8::from(around[side] != Tile::Wall);
        (exit(0) + exit(stride - 1) + exit(stride + 1) + exit(2 * stride)).into()
    }

    /// For each square, its [exits](Self::exits).
    pub fn all_exits(&self) -> Buffer<u8> {
        let (tiles, stride) = (&self.tiles[..], self.canvas.stride);
        let mut all_exits = Buffer::filled(0, tiles.len());
        let length = tiles.len() - 2 * stride;
        let view = |first: usize| &tiles[first..][..length];
        let up = view(0);
        let right = view(stride + 1);
        let down = view(2 * stride);
        let left = view(stride - 1);
        for (at, exits) in all_exits[stride..][..length].iter_mut().enumerate() {
            let exit = |side: &[Tile]| u8::from(side[at] != Tile::Wall);
            *exits = exit(up) + exit(right) + exit(down) + exit(left);
        }
        all_exits
    }

    #[inline]
    pub fn is_gap(&self, square: Square) -> bool {
        is_gap(self.seen_from(square))
    }

    pub fn is_doorway(&self, square: Square) -> bool {
        is_doorway(self.seen_from(square))
    }

    #[inline]
    fn seen_from(&self, square: Square) -> impl Fn(i16, i16) -> Tile {
        let stride = self.canvas.stride as isize;
        move |x, y| self.tiles[square.wrapping_add_signed(isize::from(y) * stride + isize::from(x))]
    }

    #[inline]
    pub fn zone(&self, square: Square) -> u8 {
        self.zones.get(square).copied().unwrap_or(0)
    }

    /// Puts `tile` on `square` and its images, and says how many squares that changed.
    #[inline]
    pub fn paint(&mut self, square: Square, tile: Tile) -> usize {
        if self.canvas.symmetry == Symmetry::None {
            return usize::from(std::mem::replace(&mut self.tiles[square], tile) != tile);
        }
        let change = |&image: &Square| std::mem::replace(&mut self.tiles[image], tile) != tile;
        self.canvas.images(square).iter().map(change).map(usize::from).sum()
    }

    /// Turns `walls` and their images into floor, unless one is drawn or that would make a way
    /// round a gate. Each wall must touch floor or an earlier one.
    #[inline]
    pub fn dig(&mut self, walls: impl Iterator<Item = Square> + Clone) -> bool {
        if !walls.clone().all(|square| self.has_placed(square, Tile::Wall)) {
            return false;
        }
        if self.zones.is_empty() {
            for square in walls {
                self.paint(square, Tile::Floor);
            }
            return true;
        }
        self.dig_within_zones(walls)
    }

    fn dig_within_zones(&mut self, walls: impl Iterator<Item = Square> + Clone) -> bool {
        let keeps_zones = walls.clone().all(|square| {
            self.canvas.images(square).into_iter().all(|image| {
                self.tiles[image] = Tile::Floor;
                self.join_zone(image)
            })
        });
        if !keeps_zones {
            for square in walls {
                self.paint(square, Tile::Wall);
            }
        }
        keeps_zones
    }

    /// Gives `square` the zone of the squares that it touches, if they agree on one.
    fn join_zone(&mut self, square: Square) -> bool {
        let sides = self.canvas.sides(square).into_iter().filter(|&side| !self.is_wall(side));
        let mut zones = sides.map(|side| self.zones[side]);
        let Some(zone) = zones.next().filter(|&first| zones.all(|zone| zone == first)) else {
            return false;
        };
        self.zones[square] = zone;
        true
    }

    /// Puts `tile` on `count` free squares that are `allowed`, all equally likely, if there are so
    /// many.
    #[inline]
    pub fn sprinkle(
        &mut self,
        tile: Tile,
        mut count: usize,
        allowed: impl Fn(Square) -> bool,
        rng: &mut Rng,
    ) -> bool {
        // Trying random squares beats listing the squares, until they are scarce.
        let tiles = &mut self.tiles[..];
        let open = &self.canvas.open[..tiles.len()];
        let mut tries = tiles.len();
        while count > 0 && tries > 0 {
            let square = rng.below(tiles.len());
            let hit = (tiles[square] == Tile::Floor) & open[square] & allowed(square);
            tiles[square] = select_unpredictable(hit, tile, tiles[square]);
            count -= usize::from(hit);
            tries -= 1;
        }
        if count == 0 {
            return true;
        }
        let mut squares = self.list(|square| self.is_free(square) && allowed(square));
        for _ in 0..count {
            let Some(square) = rng.take(&mut squares) else { return false };
            self.tiles[square as usize] = tile;
        }
        true
    }

    /// The open squares that are `wanted`, in reading order. They are narrowed to save memory.
    pub fn list(&self, wanted: impl Fn(Square) -> bool) -> Buffer<u32> {
        let mut listed = BranchlessVec::new(self.canvas.open_count);
        for square in self.canvas.open_squares() {
            listed.push_if(wanted(square), square as u32);
        }
        listed.into_buffer()
    }

    /// The same from a mark for each square, which a vector can work out many of at once.
    #[inline]
    pub fn list_marked(&self, marks: impl Iterator<Item = bool>) -> Buffer<u32> {
        let marks: Buffer<_> =
            marks.zip(&self.canvas.open).map(|(mark, &open)| mark & open).collect();
        let mut listed = BranchlessVec::new(self.canvas.open_count);
        for (square, &mark) in (0..).zip(&marks) {
            listed.push_if(mark, square);
        }
        listed.into_buffer()
    }
}

/// Whether the square has walls on two opposite sides, and can be walked onto from both others.
/// `at` gives the tile at an offset from it, with wall beyond the edge.
#[inline]
pub(super) fn is_gap(at: impl Fn(i16, i16) -> Tile) -> bool {
    leads_across(&at) || leads_across(|x, y| at(y, x))
}

/// Whether the square is a gap where an architect would put a doorway: in a line of wall, and not
/// in the middle of a corridor, and in step with the walls round it.
pub(super) fn is_doorway(at: impl Fn(i16, i16) -> Tile) -> bool {
    is_doorway_across(&at) || is_doorway_across(|x, y| at(y, x))
}

#[inline]
fn leads_across(at: impl Fn(i16, i16) -> Tile) -> bool {
    at(0, -1) == Tile::Wall
        && at(0, 1) == Tile::Wall
        && !at(-1, 0).is_obstacle()
        && !at(1, 0).is_obstacle()
}

fn is_doorway_across(at: impl Fn(i16, i16) -> Tile) -> bool {
    // The floor beside one end of the gap, as far as the nearer corner.
    let to_corner = |x| (0..).find(|&y| at(x, -y - 1).is_obstacle() || at(x, y + 1).is_obstacle());
    let is_in_step = |x| to_corner(x).is_some_and(|squares: i16| squares % 2 == 0);
    let has_a_turning = |x| at(x, -1) != Tile::Wall || at(x, 1) != Tile::Wall;
    leads_across(&at) && (has_a_turning(-1) || has_a_turning(1)) && is_in_step(-1) && is_in_step(1)
}
