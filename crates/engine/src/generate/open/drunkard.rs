//! The drunkard's walk: floor wherever a walker has staggered.

use super::{connect, rim};
use crate::buffer::Buffer;
use crate::generate::board::Board;
use crate::generate::canvas::{Area, Canvas};
use crate::level::Tile;
use crate::rng::Rng;

/// A walker that has dug nothing for so many steps gives way to a new one, on the rim. That keeps
/// the time in proportion to the floor.
const PATIENCE: usize = 4;

/// One connected floor that leaves exactly `walls`.
pub(in crate::generate) fn drunkard<'a>(
    canvas: &'a Canvas,
    walls: usize,
    rng: &mut Rng,
) -> Option<Board<'a>> {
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
        let (mut square, mut heading, mut idle) = (first as usize, rng.below(4), 0);
        while to_dig > 0 && idle < PATIENCE {
            idle += 1;
            if board.is_wall(square) {
                if canvas.images(square).len() > to_dig {
                    break;
                }
                to_dig -= board.paint(square, Tile::Floor);
                idle = 0;
                let rock =
                    canvas.sides(square).into_iter().filter(|&s| board.has_laid(s, Tile::Wall));
                rim.extend(rock.map(|side| side as u32));
            }
            // Mostly straight on, or the floor would be one blot.
            heading = (heading + [0, 0, 0, 1, 3][rng.below(5)]) % 4;
            let ahead = canvas.sides(square)[heading];
            if canvas.open[ahead] { square = ahead } else { heading ^= 2 }
        }
    }
    connect(&mut board, rng);
    if rim::settle(&mut board, walls, rng) { Some(board) } else { None }
}
