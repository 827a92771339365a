//! What a caller can ask of a run.

use engine::measure::Columns;

use crate::batch::{Bins, Rows, Selection};
use crate::config::RecipeOptions;
use crate::format::Export;
use crate::store::Overwrite;

/// What a run makes and writes. What is left out comes from `[run]` in the recipe's config file, or
/// else has the default that is given here.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct RunOptions {
    /// What levels to make.
    pub recipe: RecipeOptions,
    /// Candidates to make: 10,000. With `keep`, the most to try: 100 for each level, and at least
    /// 10,000,000.
    pub count: Option<u64>,
    /// Stop once this many levels are kept. Each part of a split gets its exact share of them.
    pub keep: Option<u64>,
    /// The seed: one chosen at random.
    pub seed: Option<u64>,
    /// Where in the seed's sequence to begin: 0.
    pub first_index: Option<u64>,
    /// Which levels to keep.
    pub selection: Selection,
    /// A measure in each of whose bins to keep as many levels. Then `count` stands for `keep` unless
    /// both are given, and a search makes the levels that the candidates leave missing.
    pub balance: Option<String>,
    /// Its bins: five of equal width.
    pub bins: Option<Bins>,
    /// The columns of the statistics.
    pub columns: Option<Columns>,
    /// Which levels get a row: all, or with `keep` the kept ones.
    pub rows: Option<Rows>,
    /// Whether to leave out `levels.txt`.
    pub no_levels: bool,
    /// More formats to write the kept levels in.
    pub export: Vec<Export>,
    /// What in the folder may give way.
    pub overwrite: Overwrite,
}
