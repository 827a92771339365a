//! A simulated player who sees the whole level, walks every leg well, and may still take the keys
//! in a poor order.
//!
//! It looks ahead, but cares less about each later leg, and chooses with some noise. Its chances are
//! summed exactly. Only `+`, `*` and `/` are used, which give the same bits on every platform.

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
    felt_length: f64,
}

impl Outlook {
    pub fn miss_thousandths(self) -> u64 {
        (self.miss * 1_000.0).round() as u64
    }

    pub fn excess_hundredths(self) -> u64 {
        (self.excess * 100.0).round() as u64
    }
}

pub fn outlook(orders: &KeyOrders, keys: usize) -> Outlook {
    if keys < 2 {
        return Outlook::default();
    }
    let places = keys + 1;
    let (known, on_the_way) = (Buffer::filled(None, places << keys), Buffer::new());
    Planner { orders, keys, known, on_the_way }.outlook(0, keys)
}

buffered!(Option<Outlook>, Option<[KeySet; Level::MAX_KEYS]>);

/// Places are the keys by number, and then the start.
struct Planner<'a> {
    orders: &'a KeyOrders,
    keys: usize,
    /// By keys held and place.
    known: Buffer<Option<Outlook>>,
    /// By stage, place and key: the other keys that lie on a shortest way to that key.
    on_the_way: Buffer<Option<[KeySet; Level::MAX_KEYS]>>,
}

impl Planner<'_> {
    fn outlook(&mut self, held: KeySet, place: usize) -> Outlook {
        let slot = held as usize * (self.keys + 1) + place;
        if let Some(known) = self.known[slot] {
            return known;
        }
        let (missing, to_go) =
            (!held & ((1 << self.keys) - 1), self.orders.least_to_go(held, place));
        if missing == 0 {
            return Outlook { felt_length: to_go as f64, ..Outlook::default() };
        }
        let keys_on_the_way = self.keys_on_the_way(held, place);
        let mut choices = ArrayVec::<Outlook, { Level::MAX_KEYS }>::new();
        for key in set_bits(missing).filter(|&key| keys_on_the_way[key] & missing == 0) {
            let Some(leg) = self.orders.leg_length(held, place, key) else { continue };
            let rest = self.outlook(held | 1 << key, key);
            let lost = leg + self.orders.least_to_go(held | 1 << key, key) - to_go;
            choices.push(Outlook {
                miss: if lost > 0 { 1.0 } else { rest.miss },
                excess: lost as f64 + rest.excess,
                felt_length: leg as f64 + DISCOUNT * rest.felt_length,
            });
        }
        *self.known[slot].insert(choose(&choices))
    }

    fn keys_on_the_way(&mut self, held: KeySet, place: usize) -> [KeySet; Level::MAX_KEYS] {
        let slot = self.orders.stage_number(held) * (self.keys + 1) + place;
        if self.on_the_way.len() <= slot {
            self.on_the_way.resize(slot + 1, None);
        }
        let leg = |from, to| self.orders.leg_length(held, from, to);
        *self.on_the_way[slot].get_or_insert_with(|| {
            let mut by_key = [0; Level::MAX_KEYS];
            for (key, others) in by_key.iter_mut().enumerate().take(self.keys) {
                for other in (0..self.keys).filter(|&other| other != key && other != place) {
                    if let (Some(first), Some(second)) = (leg(place, other), leg(other, key))
                        && leg(place, key) == Some(first + second)
                    {
                        *others |= 1 << other;
                    }
                }
            }
            by_key
        })
    }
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
