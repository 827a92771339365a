//! The fast path: steps on a grid of up to 32x16, flooded by a vector kernel.

use arrayvec::ArrayVec;

use super::contours::{Contours, FloodRow};
use super::distances::{Distances, Legs, Reach, Walks};
use super::problem::KeySet;
use super::{Objective, Problem};
use crate::grid::{
    Bitboard, Direction, DistanceQuery, Kernel, Layers, Pos, StepRows, Targets, Way, set_bits,
};
use crate::level::{Barriers, Colours, Cost, Level, TileSet};

pub(super) struct BitboardDistances<'a> {
    kernel: Kernel,
    problem: &'a Problem<'a>,
    /// What a leg may pass over while the gates of the `shut` colours are shut.
    open: Bitboard,
    shut: Colours,
    exposed: Option<Bitboard>,
    contours: Option<Contours<'a>>,
}

impl<'a> BitboardDistances<'a> {
    #[inline]
    pub fn new(kernel: Kernel, problem: &'a Problem<'a>) -> Self {
        // The door's square is known, which saves looking for it.
        let (level, barriers) = (problem.level, problem.barriers);
        let fixed = Barriers { gates: Colours::NONE, door: false, ..barriers };
        let door = if barriers.door { Bitboard::only(level.door()) } else { Bitboard::EMPTY };
        let open = Bitboard::full(level.size()) & !(select(kernel, level, fixed.tiles()) | door);
        Self { kernel, problem, open, shut: Colours::NONE, exposed: None, contours: None }
    }

    #[inline]
    fn shut_gates(&mut self, shut: Colours) {
        for colour in Colours(self.shut.0 ^ shut.0).iter() {
            self.open = self.open
                ^ select(self.kernel, self.problem.level, TileSet::NONE.with(colour.gate()));
        }
        self.shut = shut;
    }
}

/// The squares that hold one of `tiles`.
#[inline(always)]
pub(super) fn select(kernel: Kernel, level: &Level, tiles: TileSet) -> Bitboard {
    let mut squares = Bitboard::EMPTY;
    for codes in tiles.code_ranges() {
        squares = squares | kernel.select(level.size(), level.codes(), codes);
    }
    squares
}

impl Distances for BitboardDistances<'_> {
    type Length = i16;

    fn reach(&mut self, shut: Colours) -> Reach {
        self.shut_gates(shut);
        let (reached, door) =
            (self.kernel.fill(&self.open, self.problem.from()), self.problem.level.door());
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
            let (targets, mut rows) = (&Targets::new(&stops[first..]), StepRows::new());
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
        let (targets, mut rows) = (&Targets::new(&[to]), StepRows::new());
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
        let exposed =
            self.exposed.get_or_insert_with(|| select(kernel, level, TileSet::HAZARDS).around());
        let way = Way { open: &self.open, marked: exposed, from, to, steps: steps as usize };
        // Where one leg was too much for the kernel, the others mostly are.
        if level.costs().is_empty()
            && self.contours.is_none()
            && let Some(exposure) = kernel.walk(&way, moves)
        {
            let tie_break = |exposed| Objective::Shortest.tie_break(exposed, Cost::ONE);
            return exposure * tie_break(true) + (steps as u64 - exposure) * tie_break(false);
        }
        let open = self.open | Bitboard::only(from);
        let Layers { reached, second_bit } = kernel.layers(&open, from, steps as usize);
        let contours = self.contours.get_or_insert_with(|| Contours::new(level));
        contours.survey(from, |y| FloodRow {
            walked: (reached.0[y] & open.0[y]).into(),
            second_bit: second_bit.0[y].into(),
            exposed: exposed.0[y].into(),
        });
        contours.walk(to, moves)
    }
}
