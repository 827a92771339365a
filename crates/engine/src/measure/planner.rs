//! A simulated player who sees the whole level, walks every leg well, and may still take the keys
//! in a poor order.
//!
//! It looks ahead, but cares less about each later leg, and chooses with some noise. Its chances
//! are summed exactly. Only `+`, `*` and `/` are used, which give the same bits on every platform.

use arrayvec::ArrayVec;

use crate::buffer::{Buffer, buffered};
use crate::grid::set_bits;
use crate::level::Level;
use crate::solve::{KeyOrders, KeySet};

/// How much a leg counts beside the one before it.
const DISCOUNT: f64 = 0.8;
/// A choice that looks `n` times as long as another is `n` to this power times less likely.
const SHARPNESS: u32 = 15;

/// How the planner fares from some place on.
#[derive(Debug, Clone, Copy, Default)]
pub struct Outlook {
    /// The chance that it takes more steps than it must.
    pub miss: f64,
    /// The steps that it loses on average.
    pub excess: f64,
    /// How long the rest looks to it, by the choice that looks best.
    perceived_length: f64,
}

buffered!(Outlook);

impl Outlook {
    pub fn miss_thousandths(self) -> u64 {
        (self.miss * 1_000.0).round() as u64
    }

    pub fn excess_hundredths(self) -> u64 {
        (self.excess * 100.0).round() as u64
    }
}

/// From the start. It is worked out backwards, from the states with the most keys held.
pub fn outlook(orders: &KeyOrders, keys: usize) -> Outlook {
    if keys < 2 {
        return Outlook::default();
    }
    let states = PlannerStates::reached(orders, keys);
    let mut outlooks = Buffer::filled(Outlook::default(), states.len());
    let mut after = [Rest::default(); Level::MAX_KEYS];
    for held in states.sets_held().rev() {
        for key in set_bits(states.choices_anywhere(held)) {
            let more = held | 1 << key;
            let outlook = outlooks[states.number(more, key)];
            after[key] = Rest { outlook, least: orders.least_to_go(more, key) };
        }
        for state in states.with(held) {
            outlooks[state.number] = outlook_of(&state, orders, &after);
        }
    }
    outlooks[states.number(0, keys)]
}

/// What is left once a key is taken, which is the same wherever the planner came from.
#[derive(Clone, Copy, Default)]
struct Rest {
    outlook: Outlook,
    least: u64,
}

fn outlook_of(state: &State, orders: &KeyOrders, after: &[Rest; Level::MAX_KEYS]) -> Outlook {
    let to_go = orders.least_to_go(state.held, state.place);
    if state.choices == 0 {
        return Outlook { perceived_length: to_go as f64, ..Outlook::default() };
    }
    let mut choices = ArrayVec::<Outlook, { Level::MAX_KEYS }>::new();
    for key in set_bits(state.choices) {
        let Some(leg) = orders.leg_length(state.held, state.place, key) else { continue };
        let Rest { outlook: rest, least } = after[key];
        let lost = leg + least - to_go;
        choices.push(Outlook {
            miss: if lost > 0 { 1.0 } else { rest.miss },
            excess: lost as f64 + rest.excess,
            perceived_length: leg as f64 + DISCOUNT * rest.perceived_length,
        });
    }
    choose(&choices)
}

/// The outlook before one of `choices` is taken.
fn choose(choices: &[Outlook]) -> Outlook {
    let perceived_length =
        choices.iter().map(|choice| choice.perceived_length).fold(f64::INFINITY, f64::min);
    let (mut total, mut miss, mut excess) = (0.0, 0.0, 0.0);
    for choice in choices {
        let ratio = perceived_length / choice.perceived_length;
        let weight = (0..SHARPNESS).fold(1.0, |power, _| power * ratio);
        total += weight;
        miss += weight * choice.miss;
        excess += weight * choice.excess;
    }
    Outlook { miss: miss / total, excess: excess / total, perceived_length }
}

/// Where the planner can come to stand, with which keys, and which it can go for from there.
///
/// It never walks past a missing key to a farther one, which in a maze rules out most states.
/// The states are numbered by the keys held, and then by place.
struct PlannerStates {
    /// By the keys held.
    groups: Buffer<Group>,
    /// By state.
    choices: Buffer<KeySet>,
}

struct State {
    pub number: usize,
    pub held: KeySet,
    /// A key by its number, or after those the start.
    pub place: usize,
    /// The keys that it can go for next. None are left once all are held.
    pub choices: KeySet,
}

/// The states with one set of keys held.
#[derive(Clone, Copy, Default)]
struct Group {
    first_number: u32,
    places: KeySet,
    choices: KeySet,
}

/// The legs from one place while some gates are shut.
#[derive(Clone, Copy, Default)]
struct View {
    in_reach: KeySet,
    /// By key: the other keys that lie on a shortest path to it.
    on_path: [KeySet; Level::MAX_KEYS],
}

buffered!(Group, Option<View>);

impl PlannerStates {
    pub fn reached(orders: &KeyOrders, keys: usize) -> Self {
        let mut groups = Buffer::filled(Group::default(), 1 << keys);
        let mut choices = Buffer::new();
        let mut views = Buffer::filled(None, orders.stages() * (keys + 1));
        groups[0].places = 1 << keys;
        for held in 0..1 << keys {
            let group = &mut groups[held as usize];
            group.first_number = choices.len() as u32;
            for place in set_bits(group.places) {
                let view = views[orders.stage_number(held) * (keys + 1) + place]
                    .get_or_insert_with(|| View::new(orders, keys, held, place));
                let own = view.choices(held);
                choices.push(own);
                group.choices |= own;
            }
            for key in set_bits(group.choices) {
                groups[held as usize | 1 << key].places |= 1 << key;
            }
        }
        Self { groups, choices }
    }

    pub fn len(&self) -> usize {
        self.choices.len()
    }

    /// Each comes before all that it is part of.
    fn sets_held(&self) -> impl DoubleEndedIterator<Item = KeySet> {
        (0..self.groups.len() as KeySet).filter(|&held| self.groups[held as usize].places != 0)
    }

    pub fn with(&self, held: KeySet) -> impl Iterator<Item = State> {
        let Group { first_number, places, .. } = self.groups[held as usize];
        let state =
            move |(number, place)| State { number, held, place, choices: self.choices[number] };
        (first_number as usize..).zip(set_bits(places)).map(state)
    }

    /// The choices of all the states with `held`.
    fn choices_anywhere(&self, held: KeySet) -> KeySet {
        self.groups[held as usize].choices
    }

    pub fn number(&self, held: KeySet, place: usize) -> usize {
        let Group { first_number, places, .. } = self.groups[held as usize];
        (first_number + (places & ((1 << place) - 1)).count_ones()) as usize
    }
}

impl View {
    fn new(orders: &KeyOrders, keys: usize, held: KeySet, place: usize) -> Self {
        let leg = |from, to| orders.leg_length(held, from, to);
        let mut view = Self::default();
        for key in 0..keys {
            let Some(direct) = leg(place, key) else { continue };
            view.in_reach |= 1 << key;
            for other in (0..keys).filter(|&other| other != key && other != place) {
                if let (Some(first), Some(second)) = (leg(place, other), leg(other, key))
                    && direct == first + second
                {
                    view.on_path[key] |= 1 << other;
                }
            }
        }
        view
    }

    fn choices(&self, held: KeySet) -> KeySet {
        let is_clear = |key: usize| self.on_path[key] & !held == 0;
        let clear =
            (0..Level::MAX_KEYS).fold(0, |set, key| set | KeySet::from(is_clear(key)) << key);
        clear & self.in_reach & !held
    }
}
