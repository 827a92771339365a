//! What a run that is to be balanced settles before it begins.

use engine::generate::Recipe;
use engine::measure::{COLUMNS, Columns};

use crate::batch::{Binning, Bins, Cut};
use crate::job::{Context, Error};
use crate::search::{Scorer, edges, measure_and_bins};

/// The levels of a balanced run, unless it is told.
pub const USUAL_LEVELS: u64 = 1_000;
/// Random levels are a fairer sample than searched ones, so this many quick evaluations go on them
/// first: for each level of the set, and for the set.
const SAMPLE: [u64; 2] = [300, 300_000];

pub struct Balanced {
    pub binning: Binning,
    scorer: Scorer,
}

impl Balanced {
    pub fn new(
        (balance, bins): (&str, Option<&Bins>),
        (recipe, seed): (&Recipe, u64),
        condition: Option<&str>,
        context: &Context,
    ) -> Result<Self, Error> {
        let (measure, bins) = measure_and_bins(balance, bins)?;
        let scorer = Scorer::new("balance", measure, condition, context)?;
        let edges = edges(bins, (recipe, seed), &scorer)?;
        Ok(Self { binning: Binning { measure: scorer.by.clone(), edges }, scorer })
    }

    pub fn bins(&self) -> Bins {
        Bins(Cut::At(self.binning.edges.clone()))
    }

    /// How many random levels to try for a set of `keep`, unless the run is told.
    pub fn candidates(&self, keep: u64, recipe: &Recipe) -> u64 {
        let quick = keep.saturating_mul(SAMPLE[0]).saturating_add(SAMPLE[1]);
        self.scorer.samples(quick, recipe).max(keep.saturating_mul(4))
    }

    /// `columns`, with those that show the balance.
    pub fn shown_in(&self, columns: Columns) -> Columns {
        let names = self.binning.measure.variables().into_iter().map(|place| COLUMNS[place].name);
        names.chain(["searched"]).fold(columns, Columns::with)
    }
}
