//! Layouts of rectangular rooms: `rooms` and `chambers`.

use super::floor::connect;
use crate::buffer::Buffer;
use crate::generate::board::Board;
use crate::generate::canvas::{Area, Canvas, Lines, Square};
use crate::generate::settings::Symmetry;
use crate::generate::union_find::UnionFind;
use crate::level::Tile;
use crate::rng::Rng;

/// The usual width and height of a sector, with the line of wall that separates it from the next.
const SECTOR: (usize, usize) = (7, 5);

/// Rooms and corridors: a room in each sector of a rough grid, and corridors between neighbours.
///
/// Connected rooms. Without `loops` there is one path from any room to another, as gates need.
pub(crate) fn rooms<'a>(canvas: &'a Canvas, loops: bool, rng: &mut Rng) -> Board<'a> {
    let area = canvas.original();
    let (columns, rows) = (sectors(area.columns, SECTOR.0, rng), sectors(area.rows, SECTOR.1, rng));
    let (across, count) = (columns.len(), columns.len() * rows.len());
    let mut rooms: Buffer<Area> = (0..count)
        .map(|sector| {
            let is_junction = count >= 6 && rng.chance(1, 10);
            let mut extent = |sector| extent(sector, is_junction, rng);
            Area { columns: extent(columns[sector % across]), rows: extent(rows[sector / across]) }
        })
        .collect();
    // One room reaches each edge, so that the level fills its grid.
    rooms[rng.below(across)].rows.start = area.rows.start;
    rooms[count - 1 - rng.below(across)].rows.end = area.rows.end;
    rooms[rng.below(rows.len()) * across].columns.start = area.columns.start;
    rooms[count - 1 - rng.below(rows.len()) * across].columns.end = area.columns.end;

    let mut board = Board::solid(canvas);
    for room in &rooms {
        clear(&mut board, room);
    }
    let beside = (0..count).filter(|room| room % across > 0).map(|room| [room - 1, room]);
    let mut pairs: Buffer<[usize; 2]> =
        beside.chain((across..count).map(|room| [room - across, room])).collect();
    rng.shuffle(&mut pairs);
    let mut joined = UnionFind::new(count);
    for &[a, b] in &pairs {
        if joined.join(a, b) || (loops && rng.chance(1, 3)) {
            clear(&mut board, &corridor(&rooms[a], &rooms[b], rng));
        }
    }
    if canvas.has_template || canvas.symmetry != Symmetry::None {
        connect(&mut board, rng);
    }
    board
}

/// Cuts `side` into parts about `usual` long, one line apart.
fn sectors(side: Lines, usual: usize, rng: &mut Rng) -> Buffer<Lines> {
    let length = side.len() + 1;
    let count = ((length + 1 + rng.below(usual / 2 + 1)) / usual).max(1);
    let mut start = side.start;
    let sector = |number| {
        let even = side.start + number * length / count;
        let next = if number < count { even + rng.below(2) } else { even };
        Lines::new(std::mem::replace(&mut start, next), next - 1)
    };
    (1..=count).map(sector).collect()
}

/// A room's extent along one axis. It covers the middle of its sector, so neighbours always face
/// each other somewhere, and corridors can be straight.
fn extent(sector: Lines, is_junction: bool, rng: &mut Rng) -> Lines {
    let room = sector.len();
    let middle = sector.start + sector.len() / 2;
    let length = if is_junction { 1 } else { rng.between(room.min(3), room) };
    let earliest = sector.start.max((middle + 1).saturating_sub(length));
    let start = rng.between(earliest, middle.min(sector.end - length));
    Lines::new(start, start + length)
}

/// A corridor from room `a` to room `b`, which is to its right or below it.
fn corridor(a: &Area, b: &Area, rng: &mut Rng) -> Area {
    let mut shared = |a: Lines, b: Lines| {
        let line = rng.between(a.start.max(b.start), a.end.min(b.end) - 1);
        Lines::new(line, line + 1)
    };
    if a.columns.end < b.columns.start {
        Area { columns: Lines::new(a.columns.end, b.columns.start), rows: shared(a.rows, b.rows) }
    } else {
        Area { columns: shared(a.columns, b.columns), rows: Lines::new(a.rows.end, b.rows.start) }
    }
}

fn clear(board: &mut Board, area: &Area) {
    let canvas = board.canvas;
    for y in area.rows.all() {
        let row = area.columns.all().map(|x| canvas.square(x, y));
        for square in row.filter(|&square| canvas.open[square]) {
            board.paint(square, Tile::Floor);
        }
    }
}

/// The most squares of a room, and the longest corridor.
const LARGEST_ROOM: usize = 15;
const LONGEST_CORRIDOR: usize = 7;
/// One dead end in so many is left as it is.
const DEAD_END_ONE_IN: usize = 6;

/// A floor plan: thin walls divide the grid into corridors and small rooms, and doorways join them.
///
/// Chambers are an odd number of squares wide where they can be, which keeps the walls in line. An
/// even side leaves one chamber of each row two squares wide, so no wall is ever doubled.
///
/// Connected chambers. Without `loops` there is one path from any to another, as gates need.
pub(crate) fn chambers<'a>(canvas: &'a Canvas, loops: bool, rng: &mut Rng) -> Board<'a> {
    let mut board = Board::solid(canvas);
    let chambers = divide(canvas.original(), rng);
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
    let mut joined = UnionFind::new(chambers.len());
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

/// Gives most dead ends a second way out, except where that would lead round a gate.
pub(crate) fn add_doorways(board: &mut Board, rng: &mut Rng) {
    let canvas = board.canvas;
    let mut dead_ends = board.list(|square| !board.is_wall(square) && board.exits(square) == 1);
    while let Some(square) = rng.take(&mut dead_ends) {
        if board.exits(square as Square) != 1 || rng.chance(1, DEAD_END_ONE_IN) {
            continue;
        }
        let mut sides = canvas.sides(square as Square);
        rng.shuffle(&mut sides);
        for side in sides {
            if board.has_placed(side, Tile::Wall)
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
    let mut pending = Buffer::filled(whole, 1);
    let mut chambers = Buffer::new();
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
