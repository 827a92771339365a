//! The layout `halls`: a few rooms that share thin walls, with doorways between them.

use super::bars::is_lone;
use super::floor::connect;
use crate::buffer::Buffer;
use crate::generate::board::Board;
use crate::generate::canvas::{Area, Canvas, Lines, Square};
use crate::generate::union_find::UnionFind;
use crate::level::Tile;
use crate::rng::Rng;

/// A room is at least this wide, and a side that has room for two is cut unless the room is this small.
const NARROWEST: usize = 2;
const SMALL_ROOM: usize = 10;

/// Connected rooms. Without `loops` there is one path from any to another, as gates need.
pub(crate) fn halls<'a>(canvas: &'a Canvas, loops: bool, rng: &mut Rng) -> Board<'a> {
    let mut board = Board::solid(canvas);
    let rooms = divide(canvas.original(), rng);
    let mut owners = Buffer::filled(None, board.tiles.len());
    for (number, &Area { columns, rows }) in (0_u32..).zip(&rooms) {
        let squares = rows.all().flat_map(|y| columns.all().map(move |x| canvas.square(x, y)));
        for square in squares.filter(|&square| canvas.open[square]) {
            board.paint(square, Tile::Floor);
            owners[square] = Some(number);
        }
    }
    let mut walls = board.list(|square| board.is_wall(square));
    rng.shuffle(&mut walls);
    let mut joined = UnionFind::new(rooms.len());
    for square in walls.iter().map(|&square| square as Square) {
        let mut sides = canvas.sides(square).into_iter().filter_map(|side| owners[side]);
        let (Some(a), Some(b)) = (sides.next(), sides.next()) else { continue };
        if (loops && rng.chance(1, 2) || !joined.are_joined(a as usize, b as usize))
            && open_doorway(&mut board, square)
        {
            joined.join(a as usize, b as usize);
        }
    }
    connect(&mut board, rng);
    board
}

/// Opens the wall at `square`, if it is the only doorway in its stretch and leaves no wall alone.
pub(crate) fn open_doorway(board: &mut Board, square: Square) -> bool {
    if !board.has_placed(square, Tile::Wall)
        || !board.is_gap(square)
        || has_a_doorway(board, square)
    {
        return false;
    }
    board.paint(square, Tile::Floor);
    let fits = !board
        .canvas
        .sides(square)
        .iter()
        .any(|&side| board.canvas.open[side] && is_lone(board, side));
    if !fits {
        board.paint(square, Tile::Wall);
    }
    fits
}

/// Whether the two rooms that the wall at `square` parts have a doorway between them already.
fn has_a_doorway(board: &Board, square: Square) -> bool {
    let canvas = board.canvas;
    let along = (0..4).filter(|&side| board.is_wall(canvas.sides(square)[side]));
    along.into_iter().any(|side| {
        let parts_them = |&at: &Square| {
            let sides = canvas.is_on_grid(at).then(|| canvas.sides(at));
            sides.is_some_and(|sides| {
                !board.is_wall(sides[(side + 1) % 4]) && !board.is_wall(sides[(side + 3) % 4])
            })
        };
        let next = |&at: &Square| Some(canvas.sides(at)[side]).filter(parts_them);
        std::iter::successors(Some(square), next).any(|at| !board.is_wall(at))
    })
}

/// Cuts `whole` in two by a line of wall, again and again, down to small rooms.
fn divide(whole: Area, rng: &mut Rng) -> Buffer<Area> {
    let mut pending = Buffer::filled(whole, 1);
    let mut rooms = Buffer::new();
    while let Some(area) = pending.pop() {
        let Area { columns, rows } = area;
        let longer = columns.len().max(rows.len());
        if longer <= 2 * NARROWEST || columns.len() * rows.len() <= SMALL_ROOM {
            rooms.push(area);
        } else if columns.len() == longer {
            pending.extend(cut(columns, rng).map(|columns| Area { columns, rows }));
        } else {
            pending.extend(cut(rows, rng).map(|rows| Area { columns, rows }));
        }
    }
    rooms
}

fn cut(side: Lines, rng: &mut Rng) -> [Lines; 2] {
    let wall = rng.between(side.start + NARROWEST, side.end - 1 - NARROWEST);
    [Lines::new(side.start, wall), Lines::new(wall + 1, side.end)]
}
