//! Gates, each on a square that every path to something must cross.
//!
//! They are set from the last to be opened to the first. Each cuts a zone off the part around the
//! start: the first cut holds the door, and each later one will hold the key to the cut before it.
//! So every gate matters, and its key lies on the near side. Zones may nest or lie side by side.

use arrayvec::ArrayVec;

use super::placer::{FENCE, Placer};
use crate::buffer::Buffer;
use crate::generate::board::Board;
use crate::generate::canvas::Square;
use crate::generate::flood::StepMap;
use crate::generate::settings::Algorithm;
use crate::grid::set_bits;
use crate::level::{Colour, Tile, TileSet};
use crate::rng::Rng;

/// The zone of a gate itself, which no dug square may join to another.
const THRESHOLD: u8 = u8::MAX;

/// What is known of the walls. It holds until a new one is built.
struct Survey {
    chokes: Chokes,
    /// Gates that the generator sets never block this: their keys are in reach.
    reached: Buffer<bool>,
}

impl Placer<'_, '_> {
    pub(super) fn place_gates(&mut self) -> Option<()> {
        self.board.zones = Buffer::filled(0, self.board.tiles.len());
        let colours: ArrayVec<Colour, { Colour::ALL.len() }> =
            self.plan.canvas.drawn.spare_colours().take(self.quota.gates).collect();
        let mut survey = self.survey();
        for (earlier, colour) in colours.into_iter().enumerate().rev() {
            let square = self.find_gateway(earlier, &mut survey)?;
            self.board.tiles[square] = colour.gate();
            let near_side = self.board.reached(self.start, TileSet::WALLS.with(colour.gate()));
            for (zone, &is_near) in self.board.zones.iter_mut().zip(&near_side) {
                *zone = if (*zone == 0) & !is_near { earlier as u8 + 1 } else { *zone };
            }
            self.board.zones[square] = THRESHOLD;
        }
        Some(())
    }

    /// A square for the gate that is opened after so many `earlier` ones.
    fn find_gateway(&mut self, earlier: usize, survey: &mut Survey) -> Option<Square> {
        let door = self.door.filter(|_| earlier + 1 == self.quota.gates);
        let home = self.home(survey);
        let room = home.iter().map(|&is_home| u32::from(is_home)).sum::<u32>() as usize;
        // The gate takes a square, and so do its key and each earlier gate and key.
        let most = room.checked_sub(2 * earlier + 2)?;
        let share = room / (earlier + 2);
        let ideal = self.rng.between(share * 2 / 3, share * 4 / 3).clamp(1, most.max(1));
        let wanted = ChokeGoal { door, ideal, most };

        let natural = survey.chokes.find(&self.board, &home, wanted);
        // Open ground has chokes at every nook, and a gate to a nook is no puzzle.
        let is_strict = self.quota.algorithm.counts_walls() && !self.crowding.is_active();
        let is_acceptable = natural.is_some_and(|choke| !is_strict || choke.behind * 3 >= ideal);
        if is_acceptable
            || self.quota.algorithm.is_maze()
            || self.quota.algorithm == Algorithm::Chambers
        {
            return natural.map(|choke| choke.square);
        }
        let centre = door.or_else(|| {
            let reached = self.flood(self.start);
            reached.order().iter().map(|&square| square as usize).rfind(|&square| home[square])
        })?;
        let size = self.crowding.shrink(ideal / self.plan.canvas.symmetry.copies());
        build_choke(&mut self.board, self.start, centre, size, self.rng)?;
        if self.quota.algorithm == Algorithm::Scatter {
            self.walls_held_back()?;
        }
        *survey = self.survey();
        survey.chokes.find(&self.board, &self.home(survey), wanted).map(|choke| choke.square)
    }

    fn survey(&self) -> Survey {
        let reached = self.board.reached(self.start, self.blocked);
        Survey { chokes: Chokes::of(&self.board, self.start), reached }
    }

    /// For each square, whether it is free, can be reached and lies behind no gate yet.
    fn home(&self, survey: &Survey) -> Buffer<bool> {
        let mut home = self.board.free_squares();
        for ((is_home, &is_reached), &zone) in
            home.iter_mut().zip(&survey.reached).zip(&self.board.zones)
        {
            *is_home &= is_reached & (zone == 0);
        }
        home
    }
}

/// What is to lie behind a choke.
#[derive(Debug, Clone, Copy)]
struct ChokeGoal {
    /// The door; or else at least one square, for a key.
    pub door: Option<Square>,
    /// The ideal number of counted squares, and the limit.
    pub ideal: usize,
    pub most: usize,
}

/// Choke points: squares without which the floor falls apart. Finding one, and building one.
///
/// Only walls count here. A gate that a trap helps to seal would look like a mistake.
#[derive(Debug, Clone, Copy)]
struct Choke {
    pub square: Square,
    pub behind: usize,
}

/// In place of the time at which the search arrived.
const NOT_YET: u32 = 0;
const NEVER: u32 = u32::MAX;

/// All the chokes of some walls, by a depth-first search from the start. What lies behind a side of
/// a choke is found in one stretch of time.
struct Chokes {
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
            if let Some(direction) = set_bits(untried).next() {
                trail.push([square as u32, earliest]);
                (square, earliest) = (sides[direction % 4], NEVER);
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

    /// The `counted` square that best separates what is `wanted` from the start.
    pub fn find(&self, board: &Board, counted: &[bool], wanted: ChokeGoal) -> Option<Choke> {
        let mut sum = 0;
        let add = |&square: &u32| {
            sum += u32::from(counted[square as usize]);
            sum
        };
        let counted_by: Buffer<u32> = self.squares.iter().map(add).collect();
        let mut best = None;
        for cuts in self.cuts.chunk_by(|a, b| a[0] == b[0]) {
            let square = cuts[0][0] as Square;
            let mut behind = 0;
            let mut has_door = false;
            for &[_, first, end] in cuts {
                behind += (counted_by[end as usize - 1] - counted_by[first as usize - 1]) as usize;
                has_door |= wanted.door.is_some_and(|at| (first..end).contains(&self.arrivals[at]));
            }
            let has_goal = if wanted.door.is_some() { has_door } else { behind > 0 };
            if counted[square] & has_goal & (behind <= wanted.most) {
                let flaw =
                    behind.abs_diff(wanted.ideal) + awkwardness(board, square) * wanted.ideal / 4;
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
fn build_choke(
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
