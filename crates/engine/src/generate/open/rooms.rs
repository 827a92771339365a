//! Rooms and corridors: a room in each sector of a rough grid, and corridors between neighbours.

use super::connect;
use crate::buffer::Buffer;
use crate::generate::board::Board;
use crate::generate::canvas::{Area, Canvas, Lines};
use crate::generate::sets::Sets;
use crate::generate::settings::Symmetry;
use crate::level::Tile;
use crate::rng::Rng;

/// The usual width and height of a sector, with the line of wall that parts it from the next.
const SECTOR: (usize, usize) = (7, 5);

/// Connected rooms. Without `loops` there is one way from any room to another, as gates need.
pub(in crate::generate) fn rooms<'a>(canvas: &'a Canvas, loops: bool, rng: &mut Rng) -> Board<'a> {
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
    let mut joined = Sets::new(count);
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

/// A room's extent one way. It covers the middle of its sector, so neighbours always face each
/// other somewhere, and corridors can be straight.
fn extent(sector: Lines, is_junction: bool, rng: &mut Rng) -> Lines {
    let (room, middle) = (sector.len(), sector.start + sector.len() / 2);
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
