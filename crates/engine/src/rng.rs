//! Sampling that gives the same draws in every release and on every platform.
//!
//! `rand` keeps the raw bits of its named generators stable, but not its range sampling or its
//! shuffles, so those few lines are ours.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng};
use xxhash_rust::xxh3::xxh3_128_with_seed;

/// A stream of random numbers that is the same on every platform and in every release.
#[derive(Debug, Clone)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// The stream for item `index` of `seed`. The two are hashed together: a sum would make
    /// neighbouring seeds share streams.
    pub fn new(seed: u64, index: u64) -> Self {
        let pair = (u128::from(seed) << 64 | u128::from(index)).to_le_bytes();
        let mut state = [0; 32];
        state[..16].copy_from_slice(&xxh3_128_with_seed(&pair, 0).to_le_bytes());
        state[16..].copy_from_slice(&xxh3_128_with_seed(&pair, 1).to_le_bytes());
        Self(Xoshiro256PlusPlus::from_seed(state))
    }

    /// The next 64 bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..bound`, or 0 if that is empty. The bias, under `bound / 2^64`, is far too
    /// small to be worth a rejection loop.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        self.split_draw().below(bound)
    }

    /// One draw, to take several small numbers from.
    #[inline]
    pub(crate) fn split_draw(&mut self) -> SplitDraw {
        SplitDraw(self.bits())
    }

    /// A number in `low..=high`.
    #[inline]
    pub(crate) fn between(&mut self, low: usize, high: usize) -> usize {
        low + self.below(high - low + 1)
    }

    /// True `times` out of `out_of`.
    #[inline]
    pub fn chance(&mut self, times: usize, out_of: usize) -> bool {
        self.below(out_of) < times
    }

    /// One of `items`, unless there are none. It always draws once.
    #[inline]
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    /// Removes one item at random. The order of the rest changes.
    #[inline]
    pub(crate) fn take<T>(&mut self, items: &mut Vec<T>) -> Option<T> {
        if items.is_empty() { None } else { Some(items.swap_remove(self.below(items.len()))) }
    }

    /// Puts `items` in random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// Several small numbers from one draw. Their bias is under the product of their bounds over 2^64.
pub(crate) struct SplitDraw(u64);

impl SplitDraw {
    /// Draws that are spread evenly. Between them they give every sequence of numbers its exact
    /// share, if the product of the bounds divides `count`.
    pub fn evenly(count: usize) -> impl Iterator<Item = Self> {
        let gap = u64::MAX / count as u64;
        (0..count as u64).map(move |place| Self(place * gap + gap / 2))
    }

    /// A number in `0..bound`.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        let product = u128::from(self.0) * bound as u128;
        self.0 = product as u64;
        (product >> 64) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbouring_seeds_share_no_stream() {
        assert_ne!(Rng::new(1, 1).bits(), Rng::new(2, 0).bits());
        assert_ne!(Rng::new(1, 2).bits(), Rng::new(2, 1).bits());
    }

    #[test]
    fn shuffles_are_even() {
        let mut rng = Rng::new(7, 0);
        let mut seen = std::collections::BTreeMap::new();
        for _ in 0..6_000 {
            let mut items = [0, 1, 2];
            rng.shuffle(&mut items);
            *seen.entry(items).or_insert(0) += 1;
        }
        assert_eq!(seen.len(), 6);
        assert!(seen.values().all(|count| (900..1_100).contains(count)), "{seen:?}");
    }
}
