//! Irregular layouts with an exact number of walls: scatter, caves and the drunkard's walk.

use super::floor;
use super::floor::connect;
use crate::buffer::Buffer;
use crate::generate::board::Board;
use crate::generate::canvas::{Area, Canvas, Square};
use crate::generate::settings::Symmetry;
use crate::level::Tile;
use crate::rng::Rng;

/// Places `count` more walls on free squares that are `allowed`, if exactly so many fit.
pub(crate) fn scatter(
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
pub(crate) fn shuffled_tiles(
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

const GENERATIONS: usize = 2;

/// Caves: noise, smoothed by a cellular automaton in which each square sides with the majority.
///
/// One connected cave with exactly `walls`.
pub(crate) fn caves<'a>(canvas: &'a Canvas, walls: usize, rng: &mut Rng) -> Option<Board<'a>> {
    // The automaton makes a majority greater, so the noise starts nearer to even than the goal.
    let goal = (walls as u64 * 256 / canvas.open_count as u64) as u8;
    let density = 72 + goal / 2;
    let mut rock = Buffer::filled(0, canvas.tiles.len().next_multiple_of(8));
    for eight in rock.as_chunks_mut().0 {
        *eight = rng.bits().to_le_bytes();
    }
    for roll in rock.iter_mut() {
        *roll = u8::from(*roll < density);
    }
    for _ in 0..GENERATIONS {
        smooth(&mut rock, canvas.stride);
    }

    let mut board = Board::cleared(canvas);
    for ((tile, &is_open), &rock) in board.tiles.iter_mut().zip(&canvas.open).zip(&rock) {
        *tile = if is_open & (rock == 1) { Tile::Wall } else { *tile };
    }
    if canvas.symmetry != Symmetry::None {
        for square in canvas.open_squares() {
            board.paint(square, [Tile::Floor, Tile::Wall][usize::from(rock[square])]);
        }
    }
    connect(&mut board, rng);
    // With very little floor, the tunnels alone can be too much. Then it is dug from the inside.
    if floor::settle(&mut board, walls, rng) { Some(board) } else { drunkard(canvas, walls, rng) }
}

/// One generation. The margin is noise like the rest, so caves run to the edge.
fn smooth(rock: &mut [u8], stride: usize) {
    let threes: Buffer<u8> = rock.windows(3).map(|three| three.iter().sum::<u8>()).collect();
    let nines = threes.iter().zip(&threes[stride..]).zip(&threes[2 * stride..]);
    for (square, ((above, level), below)) in rock[stride + 1..].iter_mut().zip(nines) {
        *square = u8::from(above + level + below >= 5);
    }
}

/// A walker that has dug nothing for so many steps gives way to a new one, on the rim. That keeps
/// the time in proportion to the floor.
const PATIENCE: usize = 4;

/// The drunkard's walk: floor wherever a walker has staggered.
///
/// One connected floor that leaves exactly `walls`.
pub(crate) fn drunkard<'a>(canvas: &'a Canvas, walls: usize, rng: &mut Rng) -> Option<Board<'a>> {
    let mut board = Board::solid(canvas);
    let mut to_dig = canvas.open_count - walls;
    let Area { columns, rows } = &canvas.area;
    let centre = canvas.square(columns.start + columns.len() / 2, rows.start + rows.len() / 2);
    let mut rim = Buffer::filled(centre as u32, 1);
    if canvas.has_template {
        rim = board.list(|square| square == centre || board.exits(square) > 0);
        rim.extend(rng.pick(&board.list(|_| true)));
    }

    while to_dig > 0
        && let Some(first) = rng.take(&mut rim)
    {
        let mut square = first as usize;
        let mut heading = rng.below(4);
        let mut idle = 0;
        while to_dig > 0 && idle < PATIENCE {
            idle += 1;
            if board.is_wall(square) {
                if canvas.images(square).len() > to_dig {
                    break;
                }
                to_dig -= board.paint(square, Tile::Floor);
                idle = 0;
                let rock =
                    canvas.sides(square).into_iter().filter(|&s| board.has_placed(s, Tile::Wall));
                rim.extend(rock.map(|side| side as u32));
            }
            // Mostly straight on, or the floor would be one blot.
            heading = (heading + [0, 0, 0, 1, 3][rng.below(5)]) % 4;
            let ahead = canvas.sides(square)[heading];
            if canvas.open[ahead] { square = ahead } else { heading ^= 2 }
        }
    }
    connect(&mut board, rng);
    if floor::settle(&mut board, walls, rng) { Some(board) } else { None }
}
