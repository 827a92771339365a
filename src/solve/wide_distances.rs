//! Steps on a grid of up to 64x64, flooded by a vector kernel from two squares at a time.

use super::Problem;
use super::contours::{Contours, FloodRow};
use super::distances::{Distances, Legs, Reach, Walks};
use super::problem::KeySet;
use crate::grid::{Direction, Kernel, Pos, WideFlood, Wideboard, set_bits};
use crate::level::{Colours, TileSet};

/// Sixteen bits hold any best route: it walks no square more than twice between opening two gates.
pub(super) struct WideDistances<'a> {
    kernel: Kernel,
    problem: &'a Problem<'a>,
    /// What a leg may pass over, and the shut gates that this was worked out for.
    open: (Wideboard, Option<Colours>),
    hazards: Option<Wideboard>,
    contours: Option<Contours<'a>>,
}

impl<'a> WideDistances<'a> {
    pub fn new(kernel: Kernel, problem: &'a Problem<'a>) -> Self {
        let open = (Wideboard::EMPTY, None);
        Self { kernel, problem, open, hazards: None, contours: None }
    }

    fn shut_gates(&mut self, shut: Colours) {
        if self.open.1 != Some(shut) {
            let blocked = self.problem.blocked(shut);
            self.open = (self.problem.level.squares_without(blocked, self.kernel), Some(shut));
        }
    }

    fn flood(&mut self, shut: Colours, sources: [Pos; 2], wanted: &Wideboard) -> WideFlood {
        self.shut_gates(shut);
        self.kernel.flood_wide(self.problem.level.size(), &self.open.0, sources, wanted)
    }
}

impl Distances for WideDistances<'_> {
    type Length = i16;

    fn reach(&mut self, shut: Colours) -> Reach {
        let (level, keys) = (self.problem.level, self.problem.keys().iter());
        let mut reached = self.flood(shut, [self.problem.from(); 2], &Wideboard::FULL).reached(0);
        let door = reached.contains(level.door());
        reached.remove(level.door());
        let rows = reached.0.iter().zip(&self.open.0.0).take(level.size().height().into());
        Reach {
            keys: keys.rfold(0, |set, &key| set << 1 | KeySet::from(reached.contains(key))),
            door,
            squares: rows.map(|(reached, open)| u64::from((reached & open).count_ones())).sum(),
        }
    }

    /// A leg is as long either way, so each flood need only reach the keys that come after it.
    fn measure(&mut self, shut: Colours, keys: KeySet, door: bool, mut legs: Legs<i16>) -> bool {
        let (stops, last) = (self.problem.stops(), self.problem.keys().len());
        let (mut waiting, ends) = (keys, (1 + 2 * KeySet::from(door)) << last);
        while let Some(first) = set_bits(waiting).next() {
            waiting ^= 1 << first;
            let (others, second) = (waiting | ends, set_bits(waiting).next().unwrap_or(first));
            waiting &= !(1 << second);
            let wanted = Wideboard::of(set_bits(others).map(|stop| stops[stop]));
            let flood = self.flood(shut, [stops[first], stops[second]], &wanted);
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
        for &pos in avoid {
            self.open.0.remove(pos);
        }
        let flood = self.flood(shut, [from; 2], &Wideboard::of([to]));
        if !avoid.is_empty() {
            self.open.1 = None;
        }
        flood.steps(0, to).map(|steps| steps as i16)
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
        let [reached, second_bit] = self.flood(shut, [from; 2], &Wideboard::of([to])).layers();
        let (level, kernel, open) = (self.problem.level, self.kernel, &self.open.0);
        let hazards = self
            .hazards
            .get_or_insert_with(|| level.squares_without(TileSet::HAZARDS.others(), kernel));
        let contours = self.contours.get_or_insert_with(|| Contours::new(level));
        contours.survey(from, |y| FloodRow {
            walked: reached.0[y] & (open.0[y] | u64::from(y == usize::from(from.y)) << from.x),
            second_bit: second_bit.0[y],
            exposed: hazards.row_around(y),
        });
        contours.walk(to, moves)
    }
}
