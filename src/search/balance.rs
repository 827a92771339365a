//! Balanced sets: choosing their bins, and searching for the levels that random ones leave missing.

use std::sync::Arc;

use engine::generate::Recipe;
use engine::level::Level;
use engine::measure::Tier;
use engine::rng::Rng;

use super::anneal::Annealer;
use super::approach::walk_to_condition;
use super::pool::decimals_needed;
use super::scorer::Scorer;
use crate::batch::{Bin, Binning, Bins, Candidate, Chunk, Chunks, Cut};
use crate::job::{Context, Error, OptionError, parallel};
use crate::stats::Distribution;

const USUAL_BINS: usize = 5;
/// In quick evaluations: the sample that shows a measure's range, the levels that a walk chooses
/// its start from, and the walk. Stored runs depend on these.
const PILOT: u64 = 30_000;
const STARTS: u64 = 300;
const BUDGET: u64 = 1_000_000;
/// The walks that are first tried for a bin.
const TRIAL_WALKS: u64 = 4;
/// A bin is given up after so many failed walks in a row: before any has arrived, and after.
const PATIENCE: [u64; 2] = [8, 48];

/// The measure that `balance` stands for, and the bins that go with it. Tiers are of difficulty.
pub fn measure_and_bins<'a>(
    balance: &'a str,
    bins: Option<&Bins>,
) -> Result<(&'a str, Option<Bins>), OptionError> {
    if !balance.trim().eq_ignore_ascii_case("tier") {
        return Ok((balance, bins.cloned()));
    }
    let tiers = Bins(Cut::At(Tier::EDGES.into()));
    match bins {
        Some(bins) if *bins != tiers && bins.0 != Cut::Evenly(Tier::NAMES.len()) => {
            Err(OptionError::BinsOfTiers)
        }
        _ => Ok(("difficulty", Some(tiers))),
    }
}

/// The edges of `bins`. Even ones span the values that the first levels of `seed` have.
pub fn edges(
    bins: Option<Bins>,
    (recipe, seed): (&Recipe, u64),
    scorer: &Scorer,
) -> Result<Vec<f64>, Error> {
    let count = match bins {
        Some(Bins(Cut::At(edges))) => return Ok(edges),
        Some(Bins(Cut::Evenly(count))) => Some(count),
        None => None,
    };
    let context = &scorer.context;
    let value = |index| {
        if context.is_cancelled() {
            return None;
        }
        Some(scorer.score(recipe.level_of_run(seed, index).ok()?)?.value)
    };
    let pilot = 0..scorer.samples(PILOT, recipe);
    let values = parallel::scope(context, || parallel::filter_map(pilot, value))?;
    context.stop_if_cancelled()?;
    Ok(even_edges(&values, count, scorer.by.source())?)
}

/// Edges lie on the steps that the values take, so that each bin of whole numbers has some.
fn even_edges(
    values: &[f64],
    count: Option<usize>,
    measure: &str,
) -> Result<Vec<f64>, OptionError> {
    let scale = f64::from(10_u32.pow(decimals_needed(values.iter().copied()).into()));
    let ends = [f64::min, f64::max].map(|pick| values.iter().copied().reduce(pick));
    let [Some(least), Some(most)] = ends else {
        return Err(OptionError::NothingToBalance(measure.into()));
    };
    let (low, high) = ((least * scale + 1e-6).floor(), (most * scale - 1e-6).ceil());
    let steps = high - low + 1.0;
    let count = count.unwrap_or(USUAL_BINS.min(steps as usize));
    if count as f64 > steps {
        return Err(OptionError::TooManyBins { measure: measure.into(), values: steps as u64 });
    }
    let lows = (0..count).map(|bin| low + (bin as f64 * steps / count as f64).floor());
    Ok(lows.chain([high]).map(|edge| edge / scale + 0.0).collect())
}

/// Makes the searched levels of a set. Their indices follow those of the random levels, and take
/// the bins in turn, so that a level depends on its index and on nothing else.
pub struct BinSearch {
    recipe: Recipe,
    seed: u64,
    first_index: u64,
    /// For each bin, with the condition of being in it.
    scorers: Vec<Scorer>,
}

impl BinSearch {
    pub fn new(
        (recipe, seed, first_index): (&Recipe, u64, u64),
        binning: &Binning,
        condition: Option<&str>,
        context: &Context,
    ) -> Result<Self, OptionError> {
        let also = condition.map_or(String::new(), |condition| format!(" and ({condition})"));
        let scorer = |bin| {
            let condition = binning.condition(bin) + &also;
            Scorer::new("balance", binning.measure.source(), Some(&condition), context)
        };
        let scorers = (0..binning.bins()).map(scorer).collect::<Result<_, _>>()?;
        Ok(Self { recipe: recipe.clone(), seed, first_index, scorers })
    }

    /// The level at `index`, if its walk arrives. Each walk sets out from fresh levels of its own,
    /// so that no two searched levels are kin.
    pub fn level(&self, index: u64) -> Option<Level> {
        let bin = index.checked_sub(self.first_index)? % self.scorers.len() as u64;
        let (recipe, scorer) = (&self.recipe, &self.scorers[bin as usize]);
        let rng = &mut Rng::new(self.seed, 1 << 63 | index);
        let (seed, mut shortfalls) = (rng.bits(), Distribution::coarse(3));
        let start = (0..scorer.samples(STARTS, recipe))
            .take_while(|_| !scorer.context.is_cancelled())
            .filter_map(|index| scorer.shortfall(recipe.level(seed, index).ok()?))
            .inspect(|start| shortfalls.add(start.value))
            .min_by(|a, b| a.value.total_cmp(&b.value))?;
        let annealer = Annealer {
            mutate: &|level, rng| recipe.mutate(level, rng),
            score: &|level| scorer.shortfall(level),
            context: &scorer.context,
            spread: shortfalls.deviation().unwrap_or(0.0),
        };
        let mut level =
            walk_to_condition(&annealer, start, scorer.changes(BUDGET, recipe), rng)?.level;
        level.labels_mut().index = Some(index);
        level.labels_mut().mark_searched();
        Some(level)
    }

    /// Gives the next round of walks for the bins as they stand, until they are full or given up.
    /// `least_share` is that of the smallest part of a split, which is the slowest to fill.
    pub fn rounds(self, least_share: f64) -> impl FnMut(&[Bin]) -> Option<Chunks> {
        let (mut next_index, search) = (self.first_index, Arc::new(self));
        let mut efforts = vec![Effort::default(); search.scorers.len()];
        move |bins| {
            let next_walks = |(effort, bin): (&mut Effort, _)| effort.next_walks(bin, least_share);
            let walks: Vec<_> = efforts.iter_mut().zip(bins).map(next_walks).collect();
            let (first, stride) = (next_index, walks.len() as u64);
            next_index += walks.iter().copied().max().filter(|&most| most > 0)? * stride;
            let is_wanted = move |index: &u64| {
                (index - first) / stride < walks[((index - first) % stride) as usize]
            };
            let (mut indices, search) =
                ((first..next_index).filter(is_wanted), Arc::clone(&search));
            Some(Box::new(move |_| {
                Some(Box::new(Walk { search: Arc::clone(&search), index: Some(indices.next()?) }))
            }))
        }
    }
}

/// How the search for one bin has gone.
#[derive(Clone, Default)]
struct Effort {
    found: u64,
    /// The walks since the last round that found something.
    walks: u64,
}

impl Effort {
    fn next_walks(&mut self, bin: &Bin, least_share: f64) -> u64 {
        if bin.searched > self.found {
            *self = Self { found: bin.searched, walks: 0 };
        }
        let has_arrived = self.found + bin.turned_away > 0;
        let chance = if bin.turned_away > 0 { least_share.max(0.01) } else { 1.0 };
        let patience = PATIENCE[usize::from(has_arrived)] as f64 / chance;
        if bin.missing() == 0 || self.walks as f64 >= patience {
            return 0;
        }
        let walks = if has_arrived { bin.missing() } else { TRIAL_WALKS };
        self.walks += walks;
        walks
    }
}

struct Walk {
    search: Arc<BinSearch>,
    /// Until it is made.
    index: Option<u64>,
}

impl Chunk for Walk {
    fn most_levels(&self) -> usize {
        1
    }

    fn next_level(&mut self) -> Option<Result<Candidate, Error>> {
        Some(Ok(Candidate { level: self.search.level(self.index.take()?)?, file: None }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn even_edges_lie_on_the_steps_of_the_values() {
        assert_eq!(even_edges(&[3.0, 5.0], None, "keys").unwrap(), [3.0, 4.0, 5.0, 5.0]);
        assert_eq!(even_edges(&[10.0, 29.9], Some(2), "x").unwrap(), [10.0, 20.0, 29.9]);
        assert_eq!(even_edges(&[-1.0 / 3.0, 0.0], Some(1), "x").unwrap(), [-0.334, 0.0]);
        assert!(even_edges(&[3.0, 5.0], Some(4), "keys").is_err());
    }
}
