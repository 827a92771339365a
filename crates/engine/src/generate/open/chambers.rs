//! A floor plan: thin walls part the grid into corridors and small rooms, and doorways join them.
//!
//! Chambers are an odd number of squares wide where they can be, which keeps the walls in line. An
//! even side leaves one chamber of each row two squares wide, so no wall is ever doubled.

use super::connect;
use crate::buffer::Buffer;
use crate::generate::board::Board;
use crate::generate::canvas::{Area, Canvas, Lines, Square};
use crate::generate::sets::Sets;
use crate::level::Tile;
use crate::rng::Rng;

/// The most squares of a room, and the longest corridor.
const LARGEST_ROOM: usize = 15;
const LONGEST_CORRIDOR: usize = 7;
/// One dead end in so many is left as it is.
const DEAD_END_ONE_IN: usize = 6;

/// Connected chambers. Without `loops` there is one way from any to another, as gates need.
pub(in crate::generate) fn chambers<'a>(
    canvas: &'a Canvas,
    loops: bool,
    rng: &mut Rng,
) -> Board<'a> {
    let (mut board, chambers) = (Board::solid(canvas), divide(canvas.original(), rng));
    let mut owners = Buffer::filled(None, board.tiles.len());
    let mut is_in_line = Buffer::filled(false, board.tiles.len());
    for (number, &Area { columns, rows }) in (0_u32..).zip(&chambers) {
        for (x, y) in rows.all().flat_map(|y| columns.all().map(move |x| (x, y))) {
            let square = canvas.square(x, y);
            if canvas.open[square] {
                board.paint(square, Tile::Floor);
                owners[square] = Some(number);
                is_in_line[square] = may_face_a_doorway(x, columns) && may_face_a_doorway(y, rows);
            }
        }
    }
    let mut doorways = board.list(|square| {
        let facing = canvas.sides(square).into_iter().filter(|&side| is_in_line[side]);
        board.is_wall(square) && facing.count() == 2
    });
    rng.shuffle(&mut doorways);
    let mut joined = Sets::new(chambers.len());
    for square in doorways.iter().map(|&square| square as Square) {
        let mut sides = canvas.sides(square).into_iter().filter_map(|side| owners[side]);
        if let (Some(a), Some(b)) = (sides.next(), sides.next())
            && board.is_gap(square)
            && joined.join(a as usize, b as usize)
        {
            board.paint(square, Tile::Floor);
        }
    }
    connect(&mut board, rng);
    if loops {
        add_doorways(&mut board, rng);
    }
    board
}

/// Gives most dead ends a second way out, save where that would lead round a gate.
pub(in crate::generate) fn add_doorways(board: &mut Board, rng: &mut Rng) {
    let canvas = board.canvas;
    let mut dead_ends = board.list(|square| !board.is_wall(square) && board.exits(square) == 1);
    while let Some(square) = rng.take(&mut dead_ends) {
        if board.exits(square as Square) != 1 || rng.chance(1, DEAD_END_ONE_IN) {
            continue;
        }
        let mut sides = canvas.sides(square as Square);
        rng.shuffle(&mut sides);
        for side in sides {
            if board.has_laid(side, Tile::Wall)
                && board.is_gap(side)
                && board.dig([side].into_iter())
            {
                break;
            }
        }
    }
}

/// Doorways keep to every other square along a chamber's side, and to its ends.
fn may_face_a_doorway(at: usize, side: Lines) -> bool {
    (at - side.start).is_multiple_of(2) || at + 1 == side.end
}

/// Cuts `whole` in two by a line of wall, again and again, down to rooms and corridors.
fn divide(whole: Area, rng: &mut Rng) -> Buffer<Area> {
    let (mut pending, mut chambers) = (Buffer::filled(whole, 1), Buffer::new());
    while let Some(area) = pending.pop() {
        let (width, height) = (area.columns.len(), area.rows.len());
        let (short, long) = (width.min(height), width.max(height));
        let is_done = match short {
            1 => long <= LONGEST_CORRIDOR && (long < 5 || rng.chance(1, 2)),
            2 => long <= 3,
            _ => width * height <= LARGEST_ROOM && rng.chance(1, 3),
        };
        if is_done {
            chambers.push(area);
        } else if height < 3
            || width >= 3 && rng.chance(width * width, width * width + height * height)
        {
            pending.extend(cut(area.columns, rng).map(|columns| Area { columns, ..area }));
        } else {
            pending.extend(cut(area.rows, rng).map(|rows| Area { rows, ..area }));
        }
    }
    chambers
}

/// Two parts with a line between them. Both are odd, unless `side` is even, and then one is.
fn cut(side: Lines, rng: &mut Rng) -> [Lines; 2] {
    let length = side.len();
    let odd = 1 + 2 * rng.below((length - 1) / 2);
    let first = if rng.chance(1, 2) { odd } else { length - 1 - odd };
    [Lines::new(side.start, side.start + first), Lines::new(side.start + first + 1, side.end)]
}
