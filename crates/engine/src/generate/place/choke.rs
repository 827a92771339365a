//! Choke points: squares without which the floor falls apart. Finding one, and building one.
//!
//! Only walls count here. A gate that a trap helps to seal would look like a mistake.

use super::squeeze::FENCE;
use crate::buffer::Buffer;
use crate::generate::board::Board;
use crate::generate::canvas::Square;
use crate::generate::step_map::StepMap;
use crate::grid::set_bits;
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

/// In place of the time at which the search arrived.
const NOT_YET: u32 = 0;
const NEVER: u32 = u32::MAX;

/// All the chokes of some walls, by a depth-first search from the start. What lies behind a side of
/// a choke is found in one stretch of time.
pub(super) struct Chokes {
    /// By square, counted from 1.
    arrivals: Buffer<u32>,
    /// By arrival.
    squares: Buffer<u32>,
    /// A choke, and the arrivals from which and up to which lie behind one of its sides. Chokes are
    /// in the order that the search left them.
    cuts: Buffer<[u32; 3]>,
}

impl Chokes {
    pub fn of(board: &Board, start: Square) -> Self {
        let untouched = |&tile: &Tile| if tile == Tile::Wall { NEVER } else { NOT_YET };
        let mut arrivals: Buffer<u32> = board.tiles.iter().map(untouched).collect();
        let mut squares = Buffer::copy_of(&[0, start as u32]);
        let (mut trail, mut open_cuts, mut cuts) = (Buffer::new(), Buffer::new(), Buffer::new());
        // Where the search stands, and the earliest arrival that it has touched from there.
        let (mut square, mut earliest) = (start, NEVER);
        arrivals[start] = 1;
        loop {
            let sides = board.canvas.sides(square);
            let times = sides.map(|side| arrivals[side]);
            let untried = times.iter().rfold(0, |set, &time| set << 1 | u8::from(time == NOT_YET));
            if let Some(way) = set_bits(untried).next() {
                trail.push([square as u32, earliest]);
                (square, earliest) = (sides[way % 4], NEVER);
                arrivals[square] = squares.len() as u32;
                squares.push(square as u32);
                continue;
            }
            while let Some(cut) = open_cuts.pop_if(|cut: &mut [u32; 3]| cut[0] == square as u32) {
                cuts.push(cut);
            }
            let Some([parent, earliest_before]) = trail.pop() else { break };
            earliest = times.into_iter().fold(earliest, u32::min);
            if earliest >= arrivals[parent as usize] {
                open_cuts.push([parent, arrivals[square], squares.len() as u32]);
            }
            (square, earliest) = (parent as Square, earliest.min(earliest_before));
        }
        Self { arrivals, squares, cuts }
    }

    /// The `counted` square that best parts what is `wanted` from the start.
    pub fn find(&self, board: &Board, counted: &[bool], wanted: Wanted) -> Option<Choke> {
        let mut sum = 0;
        let add = |&square: &u32| {
            sum += u32::from(counted[square as usize]);
            sum
        };
        let counted_by: Buffer<u32> = self.squares.iter().map(add).collect();
        let mut best = None;
        for cuts in self.cuts.chunk_by(|a, b| a[0] == b[0]) {
            let (square, mut behind, mut has_door) = (cuts[0][0] as Square, 0, false);
            for &[_, first, end] in cuts {
                behind += (counted_by[end as usize - 1] - counted_by[first as usize - 1]) as usize;
                has_door |= wanted.door.is_some_and(|at| (first..end).contains(&self.arrivals[at]));
            }
            let has_prize = if wanted.door.is_some() { has_door } else { behind > 0 };
            if counted[square] & has_prize & (behind <= wanted.most) {
                let flaw =
                    behind.abs_diff(wanted.wish) + awkwardness(board, square) * wanted.wish / 4;
                if best.is_none_or(|(least, _)| flaw < least) {
                    best = Some((flaw, Choke { square, behind }));
                }
            }
        }
        best.map(|(_, choke)| choke)
    }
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
    let before = board.tiles.clone();
    for &square in ring {
        board.tiles[square as usize] = Tile::Wall;
    }
    let outside = board.reached(start, TileSet::WALLS);
    board.tiles = before;
    let faces_outside = |&at: &Square| board.canvas.sides(at).iter().any(|&side| outside[side]);
    let mut wall: Buffer<_> = ring.iter().map(|&at| at as Square).filter(faces_outside).collect();

    rng.shuffle(&mut wall);
    let gap =
        wall.iter().copied().min_by_key(|&at| (!board.is_free(at), awkwardness(board, at)))?;
    for &square in wall.iter().filter(|&&square| square != gap) {
        board.paint(square, Tile::Wall);
    }
    Some(())
}

/// Whether `square` and its images hold nothing that must stay.
pub(super) fn can_wall(board: &Board, square: Square) -> bool {
    let is_bare = |&image: &Square| [Tile::Floor, Tile::Wall, FENCE].contains(&board.tiles[image]);
    board.canvas.open[square] && board.canvas.images(square).iter().all(is_bare)
}
