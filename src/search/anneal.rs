//! Simulated annealing over a recipe's own small changes, so that a level keeps its look.

use super::scorer::{Scored, Scorer};
use crate::generate::Recipe;
use crate::rng::Rng;

/// The first temperature, as a share of how much the values of random levels spread.
const HEAT: f64 = 0.15;

pub struct Annealer<'a> {
    pub recipe: &'a Recipe,
    pub scorer: &'a Scorer,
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
        while going && left > 0 && !self.scorer.context.is_cancelled() {
            let temperature = self.spread * HEAT * left as f64 / budget as f64;
            left -= 1;
            let next =
                self.recipe.mutate(&here.level, rng).and_then(|level| self.scorer.score(level));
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
