//! Distances in steps on grids of up to 64x64, flooded by a vector kernel.

use arrayvec::ArrayVec;

use super::distances::{Distances, Legs, Reach, Walks};
use super::problem::KeySet;
use super::{Objective, Problem};
use crate::buffer::{Buffer, buffered};
use crate::grid::{
    Bitboard, Direction, DistanceQuery, Kernel, Layers, Leg, Pos, StepRows, Steps, Targets,
    WideLayers, Wideboard, set_bits,
};
use crate::level::{Barriers, Colours, Cost, Level, TileSet};

/// The fastest path: steps on a grid of up to 32x16, which is one bitboard.
pub(super) struct BitboardDistances<'a> {
    kernel: Kernel,
    problem: &'a Problem<'a>,
    /// What a leg may cross while the gates of the `shut` colours are shut.
    open: Bitboard,
    shut: Colours,
    exposed: Option<Bitboard>,
    tracer: Option<LegTracer<'a>>,
    /// The legs that the tracer has had to walk.
    traced: u32,
}

impl<'a> BitboardDistances<'a> {
    #[inline]
    pub fn new(kernel: Kernel, problem: &'a Problem<'a>) -> Self {
        // The door's square is known, which saves looking for it.
        let (level, barriers) = (problem.level, problem.barriers);
        let fixed = Barriers { gates: Colours::NONE, door: false, ..barriers };
        let door = if barriers.door { Bitboard::only(level.door()) } else { Bitboard::EMPTY };
        let open =
            Bitboard::full(level.size()) & !(level.squares_with(fixed.tiles(), kernel) | door);
        Self { kernel, problem, open, shut: Colours::NONE, exposed: None, tracer: None, traced: 0 }
    }

    /// Sets the steps between up to [`Targets::MOST`] `nodes`, open or not, that cross no shut gate.
    pub fn link(&mut self, nodes: &[Pos], mut legs: Legs<i16>) {
        self.shut_gates(self.problem.shut());
        let mut rows = StepRows::new();
        self.kernel.distances_between(&self.open, &Targets::new(nodes), &mut rows);
        for (node, steps) in rows.iter().enumerate().take(nodes.len()) {
            legs.set_from(0, node, steps);
            legs.set(node, node, 0);
        }
    }

    #[inline]
    fn shut_gates(&mut self, shut: Colours) {
        for colour in Colours(self.shut.0 ^ shut.0).iter() {
            self.open = self.open
                ^ self.problem.level.squares_with(TileSet::NONE.with(colour.gate()), self.kernel);
        }
        self.shut = shut;
    }
}

impl Distances for BitboardDistances<'_> {
    type Length = i16;

    fn reach(&mut self, shut: Colours) -> Reach {
        self.shut_gates(shut);
        let reached = self.kernel.fill(&self.open, self.problem.from());
        let door = self.problem.level.door();
        let keys = self.problem.keys().iter();
        Reach {
            keys: keys.rfold(0, |set, &key| set << 1 | KeySet::from(reached.contains(key))),
            door: reached.contains(door),
            squares: (reached & self.open & !Bitboard::only(door)).count().into(),
        }
    }

    #[inline]
    fn measure(&mut self, shut: Colours, keys: KeySet, door: bool, mut legs: Legs<i16>) -> bool {
        self.shut_gates(shut);
        let (stops, last) = (self.problem.stops(), self.problem.keys().len());
        // With every key in reach, as on any level without gates, there is nothing to pick out.
        let picked: ArrayVec<Pos, { Level::MAX_KEYS }>;
        let sources = if keys == self.problem.all_keys() {
            self.problem.keys()
        } else {
            picked = set_bits(keys).map(|key| stops[key]).collect();
            &picked
        };
        let ends = &stops[last..][..1 + usize::from(door)];
        // Only the start and the door of a level with 15 or 16 keys take a second pass.
        (0..stops.len()).step_by(Targets::MOST).all(|first| {
            let targets = &Targets::new(&stops[first..]);
            let mut rows = StepRows::new();
            let query = DistanceQuery { open: &self.open, sources, ends, targets };
            let is_complete = self.kernel.distances(&query, &mut rows);
            for (key, steps) in set_bits(keys).zip(&rows) {
                legs.set_from(first, key, steps);
                if let Some(&to_door) = steps.get(last + 1 - first) {
                    legs.set(key, last, to_door);
                }
            }
            is_complete
        })
    }

    fn length(&mut self, shut: Colours, from: Pos, to: Pos, avoid: &[Pos]) -> Option<i16> {
        self.shut_gates(shut);
        let open = &avoid.iter().fold(self.open, |open, &pos| open & !Bitboard::only(pos));
        let targets = &Targets::new(&[to]);
        let mut rows = StepRows::new();
        let query = DistanceQuery { open, sources: &[from], ends: &[to], targets };
        self.kernel.distances(&query, &mut rows);
        Some(rows.first()?[0])
    }
}

impl Walks for BitboardDistances<'_> {
    fn walk(
        &mut self,
        shut: Colours,
        [from, to]: [Pos; 2],
        steps: i16,
        moves: &mut Vec<Direction>,
    ) -> u64 {
        self.shut_gates(shut);
        let (kernel, level) = (self.kernel, self.problem.level);
        let exposed = self
            .exposed
            .get_or_insert_with(|| level.squares_with(TileSet::HAZARDS, kernel).around());
        let leg = Leg { open: &self.open, marked: exposed, from, to, steps: steps as usize };
        // Where two legs were too much for the kernel, the others mostly are.
        if level.costs().is_empty()
            && self.traced < 2
            && let Some(exposure) = kernel.walk(&leg, moves)
        {
            let tie_break = |exposed| Objective::Shortest.tie_break(exposed, Cost::ONE);
            return exposure * tie_break(true) + (steps as u64 - exposure) * tie_break(false);
        }
        self.traced += 1;
        let open = self.open | Bitboard::only(from);
        let Layers { reached, second_bit } = kernel.layers(&open, from, steps as usize);
        let tracer = self.tracer.get_or_insert_with(|| LegTracer::new(level));
        tracer.load_flood(from, |y| FloodRow {
            walked: (reached.0[y] & open.0[y]).into(),
            second_bit: second_bit.0[y].into(),
            exposed: exposed.0[y].into(),
        });
        tracer.walk(to, moves)
    }
}

/// A floor with fewer loops than one to so many squares counts as a maze of long ways.
const SQUARES_TO_A_LOOP: u32 = 32;

/// Steps on a grid of up to 64x64, flooded by a vector kernel from two squares at a time.
///
/// Sixteen bits hold any best route: it walks no square more than twice between opening two gates.
pub(super) struct WideDistances<'a> {
    kernel: Kernel,
    problem: &'a Problem<'a>,
    /// What a leg may cross while the gates of the `shut` colours are shut.
    open: Wideboard,
    shut: Colours,
    gates: Buffer<Pos>,
    /// With the hazards, once a leg has been walked.
    tracer: Option<(LegTracer<'a>, Wideboard)>,
}

impl<'a> WideDistances<'a> {
    /// Whether these are quicker on `level` than a queue. A step costs as much for one square as
    /// for all, so short vectors lose on the largest grids where few loops leave the ways long.
    pub fn is_faster(kernel: Kernel, level: &Level) -> bool {
        if !Wideboard::holds(level.size()) {
            return false;
        }
        if kernel.has_long_vectors() || level.size().height() <= 32 {
            return true;
        }
        let floor = level.squares_without(TileSet::OBSTACLES, kernel);
        let (mut squares, mut neighbours) = (0, 0);
        for (y, &row) in floor.0.iter().enumerate() {
            squares += row.count_ones();
            neighbours += (row & row >> 1).count_ones() + (row & floor.row(y + 1)).count_ones();
        }
        neighbours > squares + squares / SQUARES_TO_A_LOOP
    }

    pub fn new(kernel: Kernel, problem: &'a Problem<'a>) -> Self {
        let level = problem.level;
        let shut = Colours::NONE;
        let mut gates = Buffer::default();
        if problem.shut() != Colours::NONE {
            gates = level.find(TileSet::GATES).collect();
        }
        let open = level.squares_without(problem.blocked(shut), kernel);
        Self { kernel, problem, open, shut, gates, tracer: None }
    }

    fn shut_gates(&mut self, shut: Colours) {
        let changed = Colours(std::mem::replace(&mut self.shut, shut).0 ^ shut.0);
        for &gate in &self.gates {
            if self
                .problem
                .level
                .tile(gate)
                .gate_colour()
                .is_some_and(|gate| changed.contains(gate))
            {
                self.open.flip(gate);
            }
        }
    }

    /// Sets the steps between all `nodes`, open or not, that cross no shut gate.
    pub fn link(&mut self, nodes: &[Pos], mut legs: Legs<i16>) {
        self.shut_gates(self.problem.shut());
        let (size, wanted) = (self.problem.level.size(), Wideboard::of(nodes.iter().copied()));
        // Each flood serves the nodes after its own, so the last needs none.
        for first in (0..nodes.len() - 1).step_by(2) {
            let sources = [nodes[first], nodes[first + 1]];
            let flood = self.kernel.flood_wide(size, &self.open, sources, &wanted);
            for (source, node) in [first, first + 1].into_iter().enumerate() {
                for (other, &pos) in nodes.iter().enumerate().skip(node) {
                    let steps = flood.steps(source, pos).map_or(i16::MAX, |steps| steps as i16);
                    legs.set(node, other, steps);
                    legs.set(other, node, steps);
                }
            }
        }
        legs.set(nodes.len() - 1, nodes.len() - 1, 0);
    }

    fn layers(&self, open: &Wideboard, source: Pos, wanted: &[Pos]) -> WideLayers {
        self.kernel.wide_layers(self.problem.level.size(), open, source, wanted)
    }
}

impl Distances for WideDistances<'_> {
    type Length = i16;

    fn reach(&mut self, shut: Colours) -> Reach {
        let (level, keys) = (self.problem.level, self.problem.keys().iter());
        self.shut_gates(shut);
        let reached = &mut self.layers(&self.open, self.problem.from(), &[]).reached;
        let door = reached.contains(level.door());
        reached.remove(level.door());
        let rows = reached.0.iter().zip(&self.open.0).take(level.size().height().into());
        Reach {
            keys: keys.rfold(0, |set, &key| set << 1 | KeySet::from(reached.contains(key))),
            door,
            squares: rows.map(|(reached, open)| u64::from((reached & open).count_ones())).sum(),
        }
    }

    /// A leg is as long in both directions, so each flood need only reach the keys that come after
    /// it.
    fn measure(&mut self, shut: Colours, keys: KeySet, door: bool, mut legs: Legs<i16>) -> bool {
        let (stops, last) = (self.problem.stops(), self.problem.keys().len());
        self.shut_gates(shut);
        let size = self.problem.level.size();
        let mut waiting = keys;
        let ends = (1 + 2 * KeySet::from(door)) << last;
        while let Some(first) = set_bits(waiting).next() {
            waiting ^= 1 << first;
            let others = waiting | ends;
            let second = set_bits(waiting).next().unwrap_or(first);
            waiting &= !(1 << second);
            let wanted = Wideboard::of(set_bits(others).map(|stop| stops[stop]));
            let flood =
                self.kernel.flood_wide(size, &self.open, [stops[first], stops[second]], &wanted);
            for (source, key) in [first, second].into_iter().enumerate() {
                legs.set(key, key, 0);
                for stop in set_bits(others) {
                    let Some(steps) = flood.steps(source, stops[stop]) else { return false };
                    if stop <= last {
                        legs.set(stop, key, steps as i16);
                    }
                    if stop != last {
                        legs.set(key, stop.min(last), steps as i16);
                    }
                }
            }
        }
        true
    }

    fn length(&mut self, shut: Colours, from: Pos, to: Pos, avoid: &[Pos]) -> Option<i16> {
        self.shut_gates(shut);
        let mut open = self.open.clone();
        for &pos in avoid {
            open.remove(pos);
        }
        self.layers(&open, from, &[to]).steps_to_last(from, to).map(|steps| steps as i16)
    }
}

impl Walks for WideDistances<'_> {
    fn walk(
        &mut self,
        shut: Colours,
        [from, to]: [Pos; 2],
        _: i16,
        moves: &mut Vec<Direction>,
    ) -> u64 {
        self.shut_gates(shut);
        let level = self.problem.level;
        let layers = self.layers(&self.open, from, &[to]);
        let (tracer, hazards) = self.tracer.get_or_insert_with(|| {
            (LegTracer::new(level), level.squares_without(TileSet::HAZARDS.others(), self.kernel))
        });
        tracer.load_flood(from, |y| FloodRow {
            walked: layers.reached.row(y) & self.open.row(y),
            second_bit: layers.second_bit.row(y),
            exposed: hazards.row_around(y),
        });
        tracer.walk(to, moves)
    }
}

/// One row of a flood, a bit for each square.
#[derive(Clone, Copy, Default)]
struct FloodRow {
    pub walked: u64,
    /// Of those, the squares whose steps are 2 or 3 modulo 4.
    pub second_bit: u64,
    pub exposed: u64,
}

#[derive(Clone, Copy, Default)]
struct Row {
    /// For each direction, the squares from which it leads back towards the flood's source.
    back: [u64; 4],
    exposed: u64,
}

buffered!(Row);

const OFF_PATH: u64 = u64::MAX;

/// Picks the best of the shortest paths that a bit-parallel flood leaves, leg by leg.
///
/// Squares are numbered with a spare row above and below.
struct LegTracer<'a> {
    level: &'a Level,
    /// The bits of a square's number that hold its column.
    column_bits: u32,
    rows: Buffer<Row>,
    /// For each square on a shortest path: the least tie-break after it, above two bits for the
    /// first direction that has it.
    onward: Buffer<u64>,
    /// Those squares, from the goal back.
    queue: Buffer<u16>,
}

impl<'a> LegTracer<'a> {
    pub fn new(level: &'a Level) -> Self {
        let width = level.size().width();
        let rows = usize::from(level.size().height()) + 2;
        let column_bits = width.next_power_of_two().ilog2();
        Self {
            level,
            column_bits,
            rows: Buffer::filled(Row::default(), rows),
            onward: Buffer::filled(OFF_PATH, rows << column_bits),
            queue: Buffer::filled(0, level.size().squares() + 1),
        }
    }

    /// Takes in a flood from `source`.
    ///
    /// Neighbours differ by exactly one step, so the second bit of their steps tells which is the
    /// nearer: from an odd number it stays the same going back, and from an even number it flips.
    #[inline(always)]
    pub fn load_flood(&mut self, source: Pos, flood: impl Fn(usize) -> FloodRow) {
        let height = self.rows.len() - 2;
        let mut above = FloodRow::default();
        let mut here = flood(0);
        for (y, row) in self.rows[1..=height].iter_mut().enumerate() {
            let below = if y + 1 < height { flood(y + 1) } else { FloodRow::default() };
            let nearer_bit = here.second_bit ^ Wideboard::row_coloured_like(source, y);
            let is_nearer = |walked: u64, second_bit: u64| walked & !(second_bit ^ nearer_bit);
            let back = [
                is_nearer(below.walked, below.second_bit),
                is_nearer(here.walked << 1, here.second_bit << 1),
                is_nearer(here.walked >> 1, here.second_bit >> 1),
                is_nearer(above.walked, above.second_bit),
            ];
            (*row, above, here) = (Row { back, exposed: here.exposed }, here, below);
        }
    }

    /// Appends the path from the source `to` a square that has the least sum of tie-breaks, and
    /// returns that sum. Of several such paths it takes the first in the order of directions.
    pub fn walk(&mut self, to: Pos, moves: &mut Vec<Direction>) -> u64 {
        let rows = &self.rows[..];
        let onward = &mut self.onward[..];
        let queue = &mut self.queue[..];
        let costs = self.level.costs();
        let width = usize::from(self.level.size().width());
        let (column_bits, stride) = (self.column_bits, 1_usize << self.column_bits);
        let steps = Steps::new([stride as i16, -1, 1, -(stride as i16)]);
        // Which directions lead back from a square, and its tie-break.
        let look = |square: usize| {
            let x = square & (stride - 1);
            let y = square >> column_bits;
            let Row { back: [down, left, right, up], exposed } = rows[y];
            let cost = costs.get((y - 1) * width + x).copied().unwrap_or(Cost::ONE);
            let tie_break = Objective::Shortest.tie_break(exposed >> x & 1 == 1, cost);
            let bit = |squares: u64| (squares >> x & 1) as u32;
            (bit(down) + 2 * bit(left) + 4 * bit(right) + 8 * bit(up), tie_break)
        };

        // In a maze there is seldom a choice.
        let mut last_fork = (usize::from(to.y) + 1) << column_bits | usize::from(to.x);
        let (first_move, mut total) = (moves.len(), 0);
        loop {
            let (directions, tie_break) = look(last_fork);
            if !directions.is_power_of_two() {
                break;
            }
            let direction = directions.trailing_zeros() as usize % 4;
            moves.push(Direction::ALL[direction].opposite());
            (last_fork, total) = (steps.after(last_fork, direction), total + tie_break);
        }
        let last_moves = moves.len() - first_move;
        moves[first_move..].reverse();

        // A square comes out of the queue only after all that it leads to.
        (onward[last_fork], queue[0]) = (0, last_fork as u16);
        let (mut next, mut length) = (0, 1);
        let mut square = loop {
            let square = usize::from(queue[next]);
            let (directions, tie_break) = look(square);
            if directions == 0 {
                break square;
            }
            let sum = (onward[square] & !3) + (tie_break << 2);
            let mut offer = |direction: usize| {
                let side = steps.after(square, direction);
                queue[length] = side as u16;
                length += usize::from(onward[side] == OFF_PATH);
                onward[side] = onward[side].min(sum | direction as u64 ^ 3);
            };
            // Whether there is one direction or two is a coin toss, and offering one twice is
            // harmless.
            let (first, last) = (directions.trailing_zeros(), directions.ilog2());
            offer(first as usize);
            offer(last as usize);
            for direction in set_bits(directions & !(1 << first | 1 << last)) {
                offer(direction);
            }
            next += 1;
        };

        total += onward[square] >> 2;
        while square != last_fork {
            let direction = onward[square] as usize % 4;
            moves.push(Direction::ALL[direction]);
            square = steps.after(square, direction);
        }
        moves[first_move..].rotate_left(last_moves);
        for &square in &queue[..length] {
            onward[usize::from(square)] = OFF_PATH;
        }
        total
    }
}
