//! A simulated player who sees the whole level, walks every leg well, and may still take the keys
//! in a poor order.
//!
//! It looks ahead, but cares less about each later leg, and chooses with some noise. Its chances are
//! summed exactly. Only `+`, `*` and `/` are used, which give the same bits on every platform.

use arrayvec::ArrayVec;

use super::planner_states::{PlannerStates, State};
use crate::buffer::{Buffer, buffered};
use crate::grid::set_bits;
use crate::level::Level;
use crate::solve::KeyOrders;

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
    felt_length: f64,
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
        return Outlook { felt_length: to_go as f64, ..Outlook::default() };
    }
    let mut choices = ArrayVec::<Outlook, { Level::MAX_KEYS }>::new();
    for key in set_bits(state.choices) {
        let Some(leg) = orders.leg_length(state.held, state.place, key) else { continue };
        let Rest { outlook: rest, least } = after[key];
        let lost = leg + least - to_go;
        choices.push(Outlook {
            miss: if lost > 0 { 1.0 } else { rest.miss },
            excess: lost as f64 + rest.excess,
            felt_length: leg as f64 + DISCOUNT * rest.felt_length,
        });
    }
    choose(&choices)
}

/// The outlook before one of `choices` is taken.
fn choose(choices: &[Outlook]) -> Outlook {
    let felt_length = choices.iter().map(|choice| choice.felt_length).fold(f64::INFINITY, f64::min);
    let (mut total, mut miss, mut excess) = (0.0, 0.0, 0.0);
    for choice in choices {
        let ratio = felt_length / choice.felt_length;
        let weight = (0..SHARPNESS).fold(1.0, |power, _| power * ratio);
        total += weight;
        miss += weight * choice.miss;
        excess += weight * choice.excess;
    }
    Outlook { miss: miss / total, excess: excess / total, felt_length }
}
