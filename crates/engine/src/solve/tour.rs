//! From the best key orders to one route. Ties in length are settled by tie-breaks, then by
//! letters.

use arrayvec::ArrayVec;

use super::distances::{Distances, Length, Walks};
use super::held_karp::OrderTable;
use super::objective::TieBreaks;
use super::problem::KeySet;
use super::{Objective, Problem};
use crate::buffer::{Buffer, Item, buffered};
use crate::grid::{Direction, Pos, set_bits};
use crate::level::{Canonical, Figures, Level, Move, Route};

/// The best route for a problem, and what was learnt on the way.
#[derive(Debug, Clone)]
pub struct Tour {
    pub(crate) moves: Buffer<Direction>,
    pub(crate) figures: Figures,
    pub(crate) key_order: ArrayVec<Pos, { Level::MAX_KEYS }>,
    /// The steps to the first key, and from the last key to the door.
    pub(crate) outer_legs: (usize, usize),
    /// The objective's length when the nearest key is always taken next.
    pub(crate) greedy_length: u64,
}

impl Tour {
    pub(super) fn new<D: Walks>(
        distances: &mut D,
        orders: &OrderTable<D::Length>,
        problem: &Problem,
        objective: Objective,
    ) -> Self {
        let door = problem.keys().len();
        let mut search = Search { distances, orders, problem, moves: Buffer::new(), memos: None };
        let mut route = Buffer::new();
        let mut key_order = ArrayVec::new();
        let (mut held, mut from, mut first_leg) = (0, door, None);
        let mut tie_breaks = TieBreaks::default();
        loop {
            let (goal, leg) = search.next_leg(held, from);
            let steps = leg.end - leg.first;
            route.extend_from_slice(search.moves(leg));
            tie_breaks = tie_breaks.plus(leg.tie_break);
            let first_leg = *first_leg.get_or_insert(steps);
            let Some(&key) = problem.keys().get(goal) else {
                return Self {
                    moves: route,
                    figures: objective.figures(orders.total(), tie_breaks),
                    key_order,
                    outer_legs: (first_leg, steps),
                    greedy_length: orders.greedy_total(),
                };
            };
            key_order.push(key);
            (held, from) = (held | 1 << goal, goal);
        }
    }

    /// The route of a tour of the canonical level, as moves on the level that was turned.
    pub(crate) fn original_route(&self, canonical: &Canonical) -> Route {
        let original = Direction::ALL
            .map(|direction| Move::from(canonical.orientation.original_direction(direction)));
        self.moves.iter().map(|&direction| original[direction as usize]).collect()
    }
}

/// The best path from one stop to another.
#[derive(Clone, Copy)]
struct Leg {
    /// Where its moves begin and end in `Search::moves`.
    first: usize,
    end: usize,
    tie_break: u64,
}

/// The best way to go on from one place with some keys held.
#[derive(Clone, Copy)]
struct Choice {
    goal: usize,
    leg: Leg,
    /// Of all that is left, that leg included.
    tie_breaks: TieBreaks,
}

buffered!(Leg, Choice);

struct Search<'a, D: Walks> {
    distances: &'a mut D,
    orders: &'a OrderTable<D::Length>,
    problem: &'a Problem<'a>,
    /// The moves of every leg walked so far, end to end.
    moves: Buffer<Direction>,
    /// Nothing is asked for twice until two orders tie.
    memos: Option<Memos>,
}

struct Memos {
    legs: Memo<Leg>,
    choices: Memo<Choice>,
}

impl<D: Walks> Search<'_, D> {
    /// The goal and the leg with which the best route goes on.
    fn next_leg(&mut self, held: KeySet, from: usize) -> (usize, Leg) {
        let goals = self.orders.best_next(held, from);
        let places = self.places();
        if goals & goals.wrapping_sub(1) == 0 {
            let goal = set_bits(goals).next().unwrap_or(places - 1);
            return (goal, self.leg(held, from, goal));
        }
        self.memos.get_or_insert_with(|| Memos {
            legs: Memo::new(self.orders.tables() * places * places),
            choices: Memo::new(self.orders.states()),
        });
        let Choice { goal, leg, .. } = self.choose(held, from);
        (goal, leg)
    }

    /// Comparing first legs alone finds the route that is first in the alphabet. If one leg begins
    /// with another, it crosses the other's key, and so is one of the routes that go on from there.
    /// For the same reason the chosen leg never crosses a key that is still missing.
    fn choose(&mut self, held: KeySet, from: usize) -> Choice {
        let slot = self.orders.state_number(held, from);
        if let Some(known) = self.memos.as_ref().and_then(|memos| memos.choices.get(slot)) {
            return known;
        }
        let mut goals = set_bits(self.orders.best_next(held, from));
        let mut best = self.via(held, from, goals.next().unwrap_or(self.places() - 1));
        for goal in goals {
            let other = self.via(held, from, goal);
            let rank = |choice: Choice| (choice.tie_breaks, self.moves(choice.leg));
            if rank(other) < rank(best) {
                best = other;
            }
        }
        if let Some(memos) = &mut self.memos {
            memos.choices.insert(slot, best);
        }
        best
    }

    fn via(&mut self, held: KeySet, from: usize, goal: usize) -> Choice {
        let leg = self.leg(held, from, goal);
        let is_key = goal + 1 < self.places();
        let rest = if is_key {
            self.choose(held | 1 << goal, goal).tie_breaks
        } else {
            TieBreaks::default()
        };
        Choice { goal, leg, tie_breaks: rest.plus(leg.tie_break) }
    }

    fn leg(&mut self, held: KeySet, from: usize, goal: usize) -> Leg {
        let stage = self.orders.stage(held);
        let places = self.places();
        let slot = (usize::from(stage.table) * places + from) * places + goal;
        if let Some(known) = self.memos.as_ref().and_then(|memos| memos.legs.get(slot)) {
            return known;
        }
        let ends = [self.problem.stops()[from], self.problem.goal(goal)];
        let first = self.moves.len();
        let length = self.orders.leg(held, from, goal);
        let tie_break = self.distances.walk(stage.shut, ends, length, &mut self.moves);
        let leg = Leg { first, end: self.moves.len(), tie_break };
        if let Some(memos) = &mut self.memos {
            memos.legs.insert(slot, leg);
        }
        leg
    }

    fn moves(&self, leg: Leg) -> &[Direction] {
        &self.moves[leg.first..leg.end]
    }

    fn places(&self) -> usize {
        self.problem.keys().len() + 1
    }
}

/// Values for a few of many slots.
struct Memo<T: Item> {
    /// Each slot's place in `values`, counted from 1; or 0.
    places: Buffer<u32>,
    values: Buffer<T>,
}

impl<T: Item> Memo<T> {
    fn new(slots: usize) -> Self {
        Self { places: Buffer::filled(0, slots), values: Buffer::new() }
    }

    fn get(&self, slot: usize) -> Option<T> {
        Some(self.values[self.places[slot].checked_sub(1)? as usize])
    }

    fn insert(&mut self, slot: usize, value: T) {
        self.values.push(value);
        self.places[slot] = self.values.len() as u32;
    }
}

/// Counting the orders of first pickup that give the fewest steps.
///
/// The table's best orders overcount: in `DSKKK` it finds four, as it may name a far key first and
/// take the near ones on the way back. A leg counts only if it can keep off every missing key.
pub(super) fn count_best_orders<D: Distances>(
    distances: &mut D,
    orders: &OrderTable<D::Length>,
    problem: &Problem,
) -> u64 {
    let counts = Buffer::filled(u64::MAX, orders.states());
    let known_legs = Buffer::new();
    Counter { distances, orders, problem, counts, known_legs }.count(0, problem.keys().len())
}

struct Counter<'a, D: Distances> {
    distances: &'a mut D,
    orders: &'a OrderTable<D::Length>,
    problem: &'a Problem<'a>,
    /// By state, the orders that go on from it, or `u64::MAX` while they are not counted.
    counts: Buffer<u64>,
    /// The legs that were flooded, in order: the number of each, and whether it is direct.
    known_legs: Buffer<[u32; 2]>,
}

impl<D: Distances> Counter<'_, D> {
    fn count(&mut self, held: KeySet, from: usize) -> u64 {
        let state = self.orders.state_number(held, from);
        if self.counts[state] == u64::MAX {
            self.counts[state] = u64::from(self.orders.missing(held) == 0);
            for key in set_bits(self.orders.best_next(held, from)) {
                if self.is_direct(held, from, key) {
                    self.counts[state] += self.count(held | 1 << key, key);
                }
            }
        }
        self.counts[state]
    }

    fn is_direct(&mut self, held: KeySet, from: usize, key: usize) -> bool {
        let orders = self.orders;
        let stops = self.problem.stops();
        let shut = orders.stage(held).shut;
        let length = orders.leg(held, from, key);
        let is_on_path = |&other: &usize| {
            orders.leg(held, from, other).plus(orders.leg(held, other, key)) == length
        };
        let others = set_bits(orders.missing(held | 1 << key)).filter(is_on_path);
        let avoided = others.fold(0, |set: KeySet, other| set | 1 << other);
        if avoided == 0 {
            return true;
        }
        let number = avoided << 16 | u32::from(shut.0) << 10 | (from << 5 | key) as u32;
        let place = self.known_legs.partition_point(|&[known, _]| known < number);
        if self.known_legs.get(place).is_none_or(|&[known, _]| known != number) {
            let avoid: ArrayVec<_, { Level::MAX_KEYS }> =
                set_bits(avoided).map(|other| stops[other]).collect();
            let direct = self.distances.length(shut, stops[from], stops[key], &avoid);
            self.known_legs.insert(place, [number, u32::from(direct == Some(length))]);
        }
        self.known_legs[place][1] == 1
    }
}
