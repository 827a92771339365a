//! Small changes to a designer's own level, which has no recipe to keep to.

use crate::generate::board::{is_doorway, is_gap};
use crate::grid::Pos;
use crate::level::{Cost, Level, Tile};
use crate::rng::Rng;
use crate::solve::{Problem, Region, Solver};

/// Random squares tried in search of one of some kind.
const RANDOM_TRIES: usize = 48;

/// One small random change to `level`: a piece moves or, unless `keep_walls`, a wall does.
///
/// Two squares only ever change places, so the size and the number of each tile stay. So do the
/// costs, the labels and the walls along the edge, and no floor is cut off. The result may be
/// unsolvable. `None` means that this attempt did not apply, and another may.
pub fn mutate_freely(level: &Level, keep_walls: bool, rng: &mut Rng) -> Option<Level> {
    let moves_a_wall = !keep_walls && rng.chance(2, 5);
    let (from, to) = if moves_a_wall { wall_move(level, rng) } else { piece_move(level, rng) }?;
    let mut draft = level.to_draft();
    draft.tiles.swap(level.size().index(from), level.size().index(to));
    let changed = draft.build().ok()?;
    if reachable(&changed) < reachable(level)
        || moves_a_wall && corner_touches(&changed) > corner_touches(level)
    {
        return None;
    }
    Some(changed)
}

/// A wall more or fewer, where that keeps the level's look and cuts no floor off.
pub fn add_or_remove_wall(level: &Level, rng: &mut Rng) -> Option<Level> {
    let is_open = |pos| {
        level.size().neighbours(pos).filter(|&side| level.tile(side) == Tile::Wall).count() < 2
    };
    let is_by_a_gate = |pos| level.size().neighbours(pos).any(|side| level.tile(side).is_gate());
    let suits = |pos| {
        let is_in_a_line = is_doorway(seen_from(level, pos));
        let is_wall = level.tile(pos) == Tile::Wall;
        !is_by_a_gate(pos)
            && (is_wall && is_in_a_line || is_bare(level, pos) && (is_in_a_line || is_open(pos)))
    };
    let pos = random_square(level, rng, suits)?;
    let tile = if level.tile(pos) == Tile::Wall { Tile::Floor } else { Tile::Wall };
    level.with_tiles(&[pos], tile).filter(|changed| {
        reachable(changed) + 1 >= reachable(level)
            && corner_touches(changed) <= corner_touches(level)
    })
}

/// Whether `pos` has walls on two opposite sides, and can be walked onto from both others.
pub fn is_gap_at(level: &Level, pos: Pos) -> bool {
    is_gap(seen_from(level, pos))
}

fn reachable(level: &Level) -> u64 {
    match Problem::of(level) {
        Some(problem) => Solver::new().reach(&problem).with_door(),
        None => Region::of(level).map_or(0, |region| {
            level.size().positions().filter(|&pos| region.contains(pos)).count() as u64
        }),
    }
}

/// A gate that stands between two walls goes on doing so.
fn piece_move(level: &Level, rng: &mut Rng) -> Option<(Pos, Pos)> {
    let is_piece = |&pos: &Pos| !matches!(level.tile(pos), Tile::Floor | Tile::Wall);
    let pieces: Vec<_> = level.size().positions().filter(is_piece).collect();
    let from = rng.pick(&pieces)?;
    let needs_a_gap = level.tile(from).is_gate() && is_gap_at(level, from);
    let to = if needs_a_gap {
        random_square(level, rng, |pos| is_bare(level, pos) && is_gap_at(level, pos))
    } else if rng.chance(1, 3) {
        bare_beside(level, from, rng)
    } else {
        random_square(level, rng, |pos| is_bare(level, pos))
    };
    Some((from, to?))
}

/// A square out of a line of wall shuts a doorway elsewhere, which keeps a maze a maze. A lone wall
/// or the edge of a thick one slides by a square.
fn wall_move(level: &Level, rng: &mut Rng) -> Option<(Pos, Pos)> {
    let size = level.size();
    let is_inside = |pos| size.neighbours(pos).count() == 4;
    let from = random_square(level, rng, |pos| level.tile(pos) == Tile::Wall && is_inside(pos))?;
    let is_lone = size.neighbours(from).all(|side| level.tile(side) != Tile::Wall);
    let to = if size.neighbours(from).any(|side| level.tile(side).is_gate()) {
        None
    } else if is_doorway(seen_from(level, from)) {
        random_square(level, rng, |pos| is_bare(level, pos) && is_doorway(seen_from(level, pos)))
    } else if is_lone || is_in_a_block(level, from) {
        bare_beside(level, from, rng).filter(|&to| is_inside(to) && !is_gap_at(level, to))
    } else {
        // The rest of a thin wall holds the drawing together.
        None
    };
    Some((from, to?))
}

/// Whether `pos` is one of four walls that form a square.
fn is_in_a_block(level: &Level, pos: Pos) -> bool {
    let at = seen_from(level, pos);
    let is_block = |(x, y)| [at(x, 0), at(0, y), at(x, y)] == [Tile::Wall; 3];
    [(-1, -1), (-1, 1), (1, -1), (1, 1)].into_iter().any(is_block)
}

/// The places where two walls meet at a corner alone, which look like a way through and are none.
fn corner_touches(level: &Level) -> usize {
    let touches = |&pos: &Pos| {
        let at = seen_from(level, pos);
        let [a, b, c, d] = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| at(x, y) == Tile::Wall);
        a == d && b == c && a != b
    };
    level.size().positions().filter(touches).count()
}

fn seen_from(level: &Level, pos: Pos) -> impl Fn(i16, i16) -> Tile {
    move |x, y| level.tile(Pos::new(pos.x.wrapping_add_signed(x), pos.y.wrapping_add_signed(y)))
}

fn is_bare(level: &Level, pos: Pos) -> bool {
    level.tile(pos) == Tile::Floor && level.cost(pos) == Cost::ONE
}

fn bare_beside(level: &Level, pos: Pos, rng: &mut Rng) -> Option<Pos> {
    let bare: Vec<_> = level.size().neighbours(pos).filter(|&at| is_bare(level, at)).collect();
    rng.pick(&bare)
}

fn random_square(level: &Level, rng: &mut Rng, wanted: impl Fn(Pos) -> bool) -> Option<Pos> {
    let size = level.size();
    (0..RANDOM_TRIES).map(|_| size.pos(rng.below(size.squares()))).find(|&pos| wanted(pos))
}
