//! Simulated annealing over small changes that keep a level's look.

use engine::level::Level;
use engine::rng::Rng;

use super::scorer::Scored;
use crate::job::Context;

/// The first temperature, as a share of how much the values of random levels spread.
const HEAT: f64 = 0.15;

pub struct Annealer<'a> {
    /// One small change, if this attempt at one applies.
    pub mutate: &'a (dyn Fn(&Level, &mut Rng) -> Option<Level> + Sync),
    /// A level's value, if it may be moved to.
    pub score: &'a (dyn Fn(Level) -> Option<Scored> + Sync),
    pub context: &'a Context,
    /// The standard deviation of random levels' values.
    pub spread: f64,
}

impl Annealer<'_> {
    /// Walks from `start` towards less `loss` for `budget` tries. `visit` sees `start` and every
    /// level moved to, and ends the walk by returning false.
    pub fn walk(
        &self,
        start: Scored,
        budget: u64,
        rng: &mut Rng,
        loss: impl Fn(f64) -> f64,
        mut visit: impl FnMut(&Scored) -> bool,
    ) {
        let (mut here, mut left) = (start, budget);
        let mut going = visit(&here);
        while going && left > 0 && !self.context.is_cancelled() {
            let temperature = self.spread * HEAT * left as f64 / budget as f64;
            left -= 1;
            let next = (self.mutate)(&here.level, rng).and_then(self.score);
            if let Some(next) = next
                && loss(next.value) - loss(here.value) <= temperature * halvings(rng)
            {
                here = next;
                going = visit(&here);
            }
        }
    }
}

/// Nearly `-log2` of a uniform draw, without a logarithm, whose last bit differs between platforms.
fn halvings(rng: &mut Rng) -> f64 {
    let bits = rng.bits();
    f64::from(bits.leading_zeros()) + f64::from(bits as u16) / 65_536.0
}
