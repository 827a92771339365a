//! Walls on random squares.

use crate::buffer::Buffer;
use crate::generate::board::Board;
use crate::generate::canvas::Square;
use crate::generate::settings::Symmetry;
use crate::level::Tile;
use crate::rng::Rng;

/// Lays `count` more walls on free squares that are `allowed`, if exactly so many fit.
pub(in crate::generate) fn scatter(
    board: &mut Board,
    mut count: usize,
    allowed: impl Fn(Square) -> bool,
    rng: &mut Rng,
) -> bool {
    let canvas = board.canvas;
    if canvas.symmetry == Symmetry::None {
        return board.sprinkle(Tile::Wall, count, allowed, rng);
    }
    let mut squares = board.list(|square| {
        let fits = |&image: &Square| image >= square && board.is_free(image) && allowed(image);
        canvas.images(square).iter().all(fits)
    });
    while count > 0
        && let Some(square) = rng.take(&mut squares)
    {
        if canvas.images(square as usize).len() <= count {
            count -= board.paint(square as usize, Tile::Wall);
        }
    }
    count == 0
}

/// `squares` tiles in random order: the `counts` of some, and floor for the rest.
///
/// This is a shuffle that inserts one tile at a time. Shuffling the floor would change nothing, so
/// it starts after that, and costs one draw for each other tile.
#[inline]
pub(in crate::generate) fn deal(
    squares: usize,
    counts: &[(Tile, usize)],
    rng: &mut Rng,
) -> Buffer<Tile> {
    let mut tiles = Buffer::filled(Tile::Floor, squares);
    let mut dealt = squares - counts.iter().map(|&(_, count)| count).sum::<usize>();
    for &(tile, count) in counts {
        for last in dealt..dealt + count {
            let place = rng.below(last + 1);
            tiles[last] = tiles[place];
            tiles[place] = tile;
        }
        dealt += count;
    }
    tiles
}
