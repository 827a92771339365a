//! From the best orders to one route: the ties that lengths leave are settled by tie-breaks, then by letters.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::distances::Walks;
use super::held_karp::OrderTable;
use super::objective::TieBreaks;
use super::problem::KeySet;
use super::{Objective, Problem};
use crate::grid::{Direction, Pos, set_bits};
use crate::level::{Canonical, Figures, Level, Route};

/// The best route for a problem, and what was learnt on the way.
#[derive(Debug, Clone)]
pub(crate) struct Tour {
    pub route: Route,
    pub figures: Figures,
    pub key_order: ArrayVec<Pos, { Level::MAX_KEYS }>,
    /// The steps to the first key, and from the last key to the door.
    pub outer_legs: (usize, usize),
    /// The objective's length when the nearest key is always taken next.
    pub greedy_length: u64,
}

impl Tour {
    pub(super) fn new<D: Walks>(
        distances: &mut D,
        orders: &OrderTable<D::Length>,
        problem: &Problem,
        objective: Objective,
    ) -> Self {
        let places = problem.keys().len() + 1;
        let mut search = Search {
            distances,
            orders,
            problem,
            places,
            legs: Memo::new(orders.tables() * places * places),
            choices: Memo::new(places << problem.keys().len()),
            moves: Vec::with_capacity(256),
        };
        let first = search.choose(0, places - 1);
        let (mut choice, mut held) = (first.clone(), 0);
        let (mut route, mut key_order) = (Vec::with_capacity(search.moves.len()), ArrayVec::new());
        while let Some(&key) = problem.keys().get(choice.goal) {
            route.extend_from_slice(&search.moves[choice.moves]);
            key_order.push(key);
            held |= 1 << choice.goal;
            choice = search.choose(held, choice.goal);
        }
        route.extend_from_slice(&search.moves[choice.moves.clone()]);
        Self {
            route: route.into(),
            figures: objective.figures(orders.total(), first.tie_breaks),
            key_order,
            outer_legs: (first.moves.len(), choice.moves.len()),
            greedy_length: orders.greedy_total(),
        }
    }

    /// The route of a tour of the canonical level, as moves on the level that was turned.
    pub fn original_route(&self, canonical: &Canonical) -> Route {
        let original = Direction::ALL.map(|way| canonical.orientation.original_direction(way));
        self.route.moves().iter().map(|&way| original[way as usize]).collect::<Vec<_>>().into()
    }
}

/// The best way to go on from one place with some keys held.
#[derive(Clone)]
struct Choice {
    goal: usize,
    /// The leg to `goal`, within `Search::moves`.
    moves: Range<usize>,
    /// Of all that is left, that leg included.
    tie_breaks: TieBreaks,
}

struct Search<'a, D: Walks> {
    distances: &'a mut D,
    orders: &'a OrderTable<D::Length>,
    problem: &'a Problem<'a>,
    places: usize,
    legs: Memo<(Range<usize>, u64)>,
    choices: Memo<Choice>,
    /// The moves of every leg walked so far, end to end.
    moves: Vec<Direction>,
}

impl<D: Walks> Search<'_, D> {
    /// Comparing first legs alone finds the route that is first in the alphabet. If one leg begins
    /// with another, it crosses the other's key, and so is one of the routes that go on from there.
    /// For the same reason the chosen leg never crosses a key that is still missing.
    fn choose(&mut self, held: KeySet, from: usize) -> Choice {
        let slot = held as usize * self.places + from;
        if let Some(known) = self.choices.get(slot) {
            return known;
        }
        let mut goals = set_bits(self.orders.best_next(held, from));
        let door = self.places - 1;
        let mut best = self.via(held, from, goals.next().unwrap_or(door));
        for goal in goals {
            let other = self.via(held, from, goal);
            let rank = |choice: &Choice| (choice.tie_breaks, &self.moves[choice.moves.clone()]);
            if rank(&other) < rank(&best) {
                best = other;
            }
        }
        self.choices.insert(slot, best)
    }

    fn via(&mut self, held: KeySet, from: usize, goal: usize) -> Choice {
        let stage = self.orders.stage(held);
        let slot = (usize::from(stage.table) * self.places + from) * self.places + goal;
        let (moves, tie_break) = self.legs.get(slot).unwrap_or_else(|| {
            let (first, ends) =
                (self.moves.len(), [self.problem.stops()[from], self.problem.goal(goal)]);
            let tie_break = self.distances.walk(
                stage.shut,
                ends,
                self.orders.leg(held, from, goal),
                &mut self.moves,
            );
            self.legs.insert(slot, (first..self.moves.len(), tie_break))
        });
        let is_key = goal + 1 < self.places;
        let rest = if is_key {
            self.choose(held | 1 << goal, goal).tie_breaks
        } else {
            TieBreaks::default()
        };
        Choice { goal, moves, tie_breaks: rest.plus(tie_break) }
    }
}

/// Values for a few of many slots.
struct Memo<T> {
    /// Each slot's place in `values`, or `u32::MAX`: zeroed memory is slower to come by.
    places: Vec<u32>,
    values: Vec<T>,
}

impl<T: Clone> Memo<T> {
    fn new(slots: usize) -> Self {
        Self { places: vec![u32::MAX; slots], values: Vec::with_capacity(16) }
    }

    fn get(&self, slot: usize) -> Option<T> {
        self.values.get(self.places[slot] as usize).cloned()
    }

    fn insert(&mut self, slot: usize, value: T) -> T {
        self.places[slot] = self.values.len() as u32;
        self.values.push(value.clone());
        value
    }
}
