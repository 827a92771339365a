//! Steps on a grid of up to 64x64, flooded by a vector kernel from two squares at a time.

use super::Problem;
use super::contours::{Contours, FloodRow};
use super::distances::{Distances, Legs, Reach, Walks};
use super::problem::KeySet;
use crate::buffer::Buffer;
use crate::grid::{Direction, Kernel, Pos, WideLayers, Wideboard, find_codes, set_bits};
use crate::level::{Colours, Level, TileSet};

/// A floor with fewer loops than one to so many squares counts as a maze of long ways.
const SQUARES_TO_A_LOOP: u32 = 32;

/// Sixteen bits hold any best route: it walks no square more than twice between opening two gates.
pub(super) struct WideDistances<'a> {
    kernel: Kernel,
    problem: &'a Problem<'a>,
    /// What a leg may pass over while the gates of the `shut` colours are shut.
    open: Wideboard,
    shut: Colours,
    gates: Buffer<Pos>,
    /// With the hazards, once a leg has been walked.
    contours: Option<(Contours<'a>, Wideboard)>,
}

impl<'a> WideDistances<'a> {
    /// Whether these are quicker on `level` than a queue. A step costs as much for one square as
    /// for all, so short vectors lose on the largest grids where few loops leave the ways long.
    pub fn suit(kernel: Kernel, level: &Level) -> bool {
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
        let (level, shut, mut gates) = (problem.level, Colours::NONE, Buffer::default());
        if problem.shut() != Colours::NONE {
            let found = find_codes(level.codes(), TileSet::GATES.code_span());
            gates = found.map(|gate| level.size().pos(gate)).collect();
        }
        let open = level.squares_without(problem.blocked(shut), kernel);
        Self { kernel, problem, open, shut, gates, contours: None }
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

    /// A leg is as long either way, so each flood need only reach the keys that come after it.
    fn measure(&mut self, shut: Colours, keys: KeySet, door: bool, mut legs: Legs<i16>) -> bool {
        let (stops, last) = (self.problem.stops(), self.problem.keys().len());
        self.shut_gates(shut);
        let size = self.problem.level.size();
        let (mut waiting, ends) = (keys, (1 + 2 * KeySet::from(door)) << last);
        while let Some(first) = set_bits(waiting).next() {
            waiting ^= 1 << first;
            let (others, second) = (waiting | ends, set_bits(waiting).next().unwrap_or(first));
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
        let (level, layers) = (self.problem.level, self.layers(&self.open, from, &[to]));
        let (contours, hazards) = self.contours.get_or_insert_with(|| {
            (Contours::new(level), level.squares_without(TileSet::HAZARDS.others(), self.kernel))
        });
        contours.survey(from, |y| FloodRow {
            walked: layers.reached.row(y) & self.open.row(y),
            second_bit: layers.second_bit.row(y),
            exposed: hazards.row_around(y),
        });
        contours.walk(to, moves)
    }
}
