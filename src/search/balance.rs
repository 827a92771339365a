//! Balanced sets: choosing their bins, and searching for the levels that random ones leave missing.

use std::sync::{Arc, OnceLock};

use engine::generate::Recipe;
use engine::level::Level;
use engine::measure::{COLUMNS, Columns, Tier};
use engine::rng::Rng;

use super::anneal::{Outlook, Scorer, walk_while_hopeful};
use super::pool::decimals_needed;
use crate::batch::{Bin, BinSpec, Binning, Bins, Candidate, Chunk, Chunks};
use crate::job::{Context, Error, OptionError, parallel};
use crate::stats::Distribution;

const DEFAULT_BINS: usize = 5;
/// Random levels are a fairer sample than searched ones, so this many quick evaluations go on them
/// first.
const SAMPLE_PER_LEVEL: u64 = 300;
const SAMPLE_PER_SET: u64 = 300_000;
/// In quick evaluations: the sample that shows a measure's range, the levels that a walk chooses
/// its start from, and the walk. Stored runs depend on these.
const PILOT: u64 = 30_000;
const STARTS: u64 = 300;
const BUDGET: u64 = 1_000_000;
/// With mechanics, that would be too few levels to show a range.
const PILOT_WITH_MECHANICS: u64 = 60;
/// The walks that are first tried for a bin.
const TRIAL_WALKS: u64 = 4;
/// A bin is given up after so many failed walks in a row: before any has succeeded, and after.
const PATIENCE: [u64; 2] = [8, 48];
/// The long stretches of a walk gain under twice what the best trial walk gains in its last short one.
/// A bin is out of reach if it is so many times as far.
const MOST_GAIN_TO_COME: f64 = 3.0;

/// The bins of a balanced set, and what follows from them.
pub struct Balance {
    pub binning: Binning,
    scorer: Scorer,
}

impl Balance {
    /// `by` is a measure, or `tier` for the tiers of difficulty.
    pub fn new(
        by: &str,
        bins: Option<Bins>,
        recipe: &Recipe,
        seed: u64,
        condition: Option<&str>,
        context: &Context,
    ) -> Result<Self, Error> {
        let tiers = BinSpec::At(Tier::EDGES.into());
        let (measure, cut) = match bins.map(|bins| bins.0) {
            cut if !by.trim().eq_ignore_ascii_case("tier") => (by, cut),
            Some(cut) if cut != tiers && cut != BinSpec::Evenly(Tier::NAMES.len()) => {
                return Err(OptionError::BinsOfTiers.into());
            }
            _ => ("difficulty", Some(tiers)),
        };
        let scorer = Scorer::new("balance", measure, condition, context)?;
        let edges = match cut {
            Some(BinSpec::At(edges)) => edges,
            Some(BinSpec::Evenly(count)) => sampled_edges(Some(count), recipe, seed, &scorer)?,
            None => sampled_edges(None, recipe, seed, &scorer)?,
        };
        Ok(Self { binning: Binning { measure: scorer.by.clone(), edges }, scorer })
    }

    pub fn bins(&self) -> Bins {
        Bins(BinSpec::At(self.binning.edges.clone()))
    }

    /// How many random levels to try by default for a set of `keep`.
    pub fn candidates(&self, keep: u64, recipe: &Recipe) -> u64 {
        let quick = keep.saturating_mul(SAMPLE_PER_LEVEL).saturating_add(SAMPLE_PER_SET);
        self.scorer.samples(quick, recipe).max(keep.saturating_mul(4))
    }

    /// `columns`, with those that show the balance.
    pub fn shown_in(&self, columns: Columns) -> Columns {
        let names = self.binning.measure.variables().into_iter().map(|place| COLUMNS[place].name);
        names.chain(["searched"]).fold(columns, Columns::with)
    }
}

/// The edges of `count` even bins that span the values of the first levels of `seed`.
fn sampled_edges(
    count: Option<usize>,
    recipe: &Recipe,
    seed: u64,
    scorer: &Scorer,
) -> Result<Vec<f64>, Error> {
    let context = &scorer.context;
    let value = |index| {
        if context.is_cancelled() {
            return None;
        }
        Some(scorer.score(recipe.level_of_run(seed, index).ok()?)?.value)
    };
    let is_plain = recipe.mechanics().is_empty();
    let pilot = 0..if is_plain { scorer.samples(PILOT, recipe) } else { PILOT_WITH_MECHANICS };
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
    let count = count.unwrap_or(DEFAULT_BINS.min(steps as usize));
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
    /// For each bin, once a walk has asked.
    is_out_of_reach: Vec<OnceLock<bool>>,
}

impl BinSearch {
    pub fn new(
        recipe: &Recipe,
        seed: u64,
        first_index: u64,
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
        let is_out_of_reach = vec![OnceLock::new(); binning.bins()];
        Ok(Self { recipe: recipe.clone(), seed, first_index, scorers, is_out_of_reach })
    }

    /// The level at `index`, if its walk succeeds. Each walk sets out from fresh levels of its own,
    /// so that no two searched levels are related.
    pub fn level(&self, index: u64) -> Option<Level> {
        self.walk(index, &mut |_| true)
    }

    /// The same, but no walk sets out for a bin that is plainly out of reach.
    fn level_within_reach(&self, index: u64) -> Option<Level> {
        let bin = (index - self.first_index) as usize % self.scorers.len();
        let is_out_of_reach =
            self.is_out_of_reach[bin].get_or_init(|| self.scout(bin) == Some(true));
        if *is_out_of_reach { None } else { self.level(index) }
    }

    /// Whether the short stretches of its trial walks leave `bin` far away, beside what they gain and
    /// how much they differ. `None` if one succeeds, or if all get stuck, which shows nothing.
    fn scout(&self, bin: usize) -> Option<bool> {
        let mut outlooks = Vec::new();
        let first = self.first_index + bin as u64;
        for index in (first..).step_by(self.scorers.len()).take(TRIAL_WALKS as usize) {
            let mut note = |outlook| {
                outlooks.push(outlook);
                false
            };
            self.walk(index, &mut note).is_none().then_some(())?;
        }
        let nearest = outlooks.iter().map(|it| it.shortfall).reduce(f64::min)?;
        let leeways = outlooks.iter().map(|it| it.gain.max(it.shortfall - nearest));
        Some(nearest > MOST_GAIN_TO_COME * leeways.fold(0.0, f64::max))
    }

    fn walk(&self, index: u64, is_hopeful: &mut dyn FnMut(Outlook) -> bool) -> Option<Level> {
        let bin = index.checked_sub(self.first_index)? % self.scorers.len() as u64;
        let (recipe, scorer) = (&self.recipe, &self.scorers[bin as usize]);
        let rng = &mut Rng::new(self.seed, 1 << 63 | index);
        let (seed, mut shortfalls) = (rng.bits(), Distribution::coarse(3));
        let start = (0..scorer.samples(STARTS, recipe))
            .take_while(|_| !scorer.context.is_cancelled())
            .filter_map(|index| scorer.shortfall(recipe.level(seed, index).ok()?))
            .inspect(|start| shortfalls.add(start.value))
            .min_by(|a, b| a.value.total_cmp(&b.value))?;
        let mutate = |level: &Level, rng: &mut Rng| recipe.mutate(level, rng);
        let spread = shortfalls.deviation().unwrap_or(0.0);
        let budget = scorer.changes(BUDGET, recipe);
        let mut level =
            walk_while_hopeful(scorer, &mutate, spread, start, budget, rng, is_hopeful)?;
        level.labels_mut().index = Some(index);
        level.labels_mut().mark_searched();
        Some(level)
    }

    /// Gives the next round of walks for the bins as they stand, until they are full or given up.
    /// `least_share` is that of the smallest part of a split, which is the slowest to fill.
    pub fn rounds(self, least_share: f64) -> impl FnMut(&[Bin]) -> Option<Chunks> {
        let (mut next_index, search) = (self.first_index, Arc::new(self));
        let mut progress = vec![BinProgress::default(); search.scorers.len()];
        move |bins| {
            let next_walks =
                |(progress, bin): (&mut BinProgress, _)| progress.next_walks(bin, least_share);
            let walks: Vec<_> = progress.iter_mut().zip(bins).map(next_walks).collect();
            let (first, stride) = (next_index, walks.len() as u64);
            next_index += walks.iter().copied().max().filter(|&most| most > 0)? * stride;
            let is_wanted = move |index: &u64| {
                (index - first) / stride < walks[((index - first) % stride) as usize]
            };
            let mut indices = (first..next_index).filter(is_wanted);
            let search = Arc::clone(&search);
            Some(Box::new(move |_| {
                Some(Box::new(Walk { search: Arc::clone(&search), index: Some(indices.next()?) }))
            }))
        }
    }
}

/// How the search for one bin has gone.
#[derive(Clone, Default)]
struct BinProgress {
    found: u64,
    /// The walks since the last round that found something.
    walks: u64,
}

impl BinProgress {
    fn next_walks(&mut self, bin: &Bin, least_share: f64) -> u64 {
        if bin.searched > self.found {
            *self = Self { found: bin.searched, walks: 0 };
        }
        let has_succeeded = self.found + bin.turned_away > 0;
        let chance = if bin.turned_away > 0 { least_share.max(0.01) } else { 1.0 };
        let patience = PATIENCE[usize::from(has_succeeded)] as f64 / chance;
        if bin.missing() == 0 || self.walks as f64 >= patience {
            return 0;
        }
        let walks = if has_succeeded { bin.missing() } else { TRIAL_WALKS };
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
        Some(Ok(Candidate {
            level: self.search.level_within_reach(self.index.take()?)?,
            file: None,
        }))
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

    #[test]
    fn only_a_bin_that_is_far_off_is_out_of_reach() {
        let (recipe, context) = (Recipe::preset("classic").unwrap(), Context::new());
        let bins = Some(Bins(BinSpec::At(vec![150.0, 200.0, 900.0, 1_000.0])));
        let binning = Balance::new("steps", bins, &recipe, 1, None, &context).unwrap().binning;
        let search = BinSearch::new(&recipe, 1, 0, &binning, None, &context).unwrap();
        assert_eq!([search.scout(0), search.scout(2)], [None, Some(true)]);
    }
}
