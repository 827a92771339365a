//! Choke points: squares without which the floor falls apart. Finding one, and building one.
//!
//! Only walls count here. A gate that a trap helps to seal would look like a mistake.

use super::squeeze::FENCE;
use crate::generate::board::Board;
use crate::generate::canvas::Square;
use crate::generate::step_map::StepMap;
use crate::level::{Tile, TileSet};
use crate::rng::Rng;

/// What is to lie behind a choke.
#[derive(Debug, Clone, Copy)]
pub(super) struct Wanted {
    /// The door; or else at least one square, for a key.
    pub door: Option<Square>,
    /// So many counted squares for choice, and no more than the most.
    pub wish: usize,
    pub most: usize,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Choke {
    pub square: Square,
    pub behind: usize,
}

/// A square on the trail of the depth-first search.
#[derive(Clone, Copy)]
struct Visit {
    square: u32,
    sides_tried: u8,
    /// The earliest arrival that the search from here has touched.
    earliest: u32,
    /// The counted squares found from here, and those of them that have no other way to the start.
    found: u32,
    behind: u32,
    has_door_behind: bool,
}

/// The `counted` square that best parts what is `wanted` from the start.
pub(super) fn find(
    board: &Board,
    start: Square,
    counted: &[bool],
    wanted: Wanted,
) -> Option<Choke> {
    let mut arrivals = vec![0_u32; board.tiles.len()];
    let (mut clock, mut best) = (1, None);
    let visit = |square: Square, earliest| {
        let found = counted[square].into();
        Visit {
            square: square as u32,
            sides_tried: 0,
            earliest,
            found,
            behind: 0,
            has_door_behind: false,
        }
    };
    arrivals[start] = clock;
    let mut trail = vec![visit(start, clock)];
    while let Some(here) = trail.last_mut() {
        let square = here.square as usize;
        if let Some(&side) = board.canvas.sides(square).get(usize::from(here.sides_tried)) {
            here.sides_tried += 1;
            if arrivals[side] != 0 {
                here.earliest = here.earliest.min(arrivals[side]);
            } else if !board.is_wall(side) {
                clock += 1;
                arrivals[side] = clock;
                trail.push(visit(side, clock));
            }
            continue;
        }
        let done = trail.pop()?;
        let behind = done.behind as usize;
        let has_prize = if wanted.door.is_some() { done.has_door_behind } else { behind > 0 };
        if counted[square] && has_prize && behind <= wanted.most {
            let flaw = behind.abs_diff(wanted.wish) + awkwardness(board, square) * wanted.wish / 4;
            if best.is_none_or(|(least, _)| flaw < least) {
                best = Some((flaw, Choke { square, behind }));
            }
        }
        if let Some(parent) = trail.last_mut() {
            parent.earliest = parent.earliest.min(done.earliest);
            parent.found += done.found;
            if done.earliest >= arrivals[parent.square as usize] {
                parent.behind += done.found;
                parent.has_door_behind |=
                    wanted.door.is_some_and(|at| arrivals[at] >= arrivals[square]);
            }
        }
    }
    best.map(|(_, choke)| choke)
}

/// A gate looks best between two walls, then at a bend, and worst at a junction.
fn awkwardness(board: &Board, square: Square) -> usize {
    let [up, _, down, _] = board.canvas.sides(square).map(|side| board.is_wall(side));
    2 * board.exits(square).saturating_sub(2) + usize::from(up != down)
}

/// Walls about `size` squares around `centre` off from the start, but for one gap. The wall goes
/// where the floor is narrowest.
pub(super) fn build(
    board: &mut Board,
    start: Square,
    centre: Square,
    size: usize,
    rng: &mut Rng,
) -> Option<()> {
    let around = StepMap::new(board, centre, TileSet::WALLS);
    let steps = |&square: &u32| around.steps(square as usize);
    let rings = around.order().chunk_by(|a, b| steps(a) == steps(b));
    let sized =
        rings.scan(0, |inside, ring| Some((std::mem::replace(inside, *inside + ring.len()), ring)));
    let (_, ring) = sized
        .take_while(|&(inside, ring)| {
            inside <= size * 3 / 2 + 3 && steps(&ring[0]) < around.steps(start)
        })
        .filter(|&(inside, ring)| inside > 0 && ring.iter().all(|&at| can_wall(board, at as usize)))
        .min_by_key(|&(inside, ring)| ((size / 2).saturating_sub(inside), ring.len()))?;

    // Part of the ring may face only dead ends, which can just as well lie inside.
    let before: Vec<_> = ring.iter().map(|&at| (at as usize, board.tiles[at as usize])).collect();
    for &(square, _) in &before {
        board.tiles[square] = Tile::Wall;
    }
    let outside = StepMap::new(board, start, TileSet::WALLS);
    for &(square, tile) in &before {
        board.tiles[square] = tile;
    }
    let mut wall: Vec<_> =
        before.iter().map(|&(at, _)| at).filter(|&at| outside.touches(at)).collect();

    rng.shuffle(&mut wall);
    let gap =
        wall.iter().copied().min_by_key(|&at| (!board.is_free(at), awkwardness(board, at)))?;
    for square in wall.into_iter().filter(|&square| square != gap) {
        board.paint(square, Tile::Wall);
    }
    Some(())
}

/// Whether `square` and its images hold nothing that must stay.
pub(super) fn can_wall(board: &Board, square: Square) -> bool {
    let is_bare = |&image: &Square| [Tile::Floor, Tile::Wall, FENCE].contains(&board.tiles[image]);
    board.canvas.open[square] && board.canvas.images(square).iter().all(is_bare)
}
