//! Solvability and difficulty over every combination of some settings.

use std::collections::BTreeSet;

use engine::generate::Recipe;
use engine::measure::Columns;
use serde::Serialize;

use super::axis::{Axis, combinations};
use super::sweep_figures::{PERCENTILES, figures, selected};
use crate::batch::{self, Discard, Filter, Rows, parse_condition};
use crate::config::{RecipeOptions, settle_seed};
use crate::format::sheet_text;
use crate::job::{Context, Error, OptionError, Unit};
use crate::stats::Share;
use crate::words::list;

/// What a sweep varies.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct SweepOptions {
    /// The recipe that each combination changes.
    pub recipe: RecipeOptions,
    /// The settings and their values. The last changes fastest.
    pub vary: Vec<Axis>,
    /// Levels for each combination: 2,000.
    pub count: u64,
    /// The seed, the same for every combination: one chosen at random.
    pub seed: Option<u64>,
    /// More columns to give figures of.
    pub columns: Columns,
    /// An expression. A row tells the share of levels that meet it, and its figures are of those.
    pub condition: Option<String>,
}

impl Default for SweepOptions {
    fn default() -> Self {
        let (recipe, vary, columns) = Default::default();
        Self { recipe, vary, count: 2_000, seed: None, columns, condition: None }
    }
}

/// The figures of one combination.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct SweepRow {
    /// The value of each setting that is varied.
    pub values: Vec<String>,
    /// How many of its levels can be won.
    pub solvable: Share,
    /// Their median steps.
    pub steps: Option<f64>,
    /// Their difficulty at the 5th, 25th, 50th, 75th and 95th percentile.
    pub difficulty: [Option<f64>; 5],
    /// These and all its other figures, under the report's headings.
    pub figures: Vec<Option<f64>>,
    /// How many of its levels meet the condition, if there is one. Every figure but `solvable` is of those.
    pub selected: Option<Share>,
    /// The columns with so many different values that their percentiles are estimates.
    pub estimated: Vec<String>,
}

/// What came of a sweep.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct SweepReport {
    /// The seed.
    pub seed: u64,
    /// The settings that were varied.
    pub settings: Vec<String>,
    /// What the figures of a row are called.
    pub headings: Vec<String>,
    /// A row for each combination.
    pub rows: Vec<SweepRow>,
}

impl SweepReport {
    /// A sentence on which percentiles are estimates, if any are.
    pub fn caveat(&self) -> Option<String> {
        let columns = BTreeSet::from_iter(self.rows.iter().flat_map(|row| &row.estimated));
        (!columns.is_empty()).then(|| {
            format!(
                "the percentiles of {} are estimates, with their last digits cut off",
                list(columns)
            )
        })
    }
}

/// Tries every combination, and writes a row of CSV to `out` as each one ends.
pub fn sweep(
    options: &SweepOptions,
    out: &mut dyn std::io::Write,
    context: &Context,
) -> Result<SweepReport, Error> {
    let combinations = combinations(&options.vary)?;
    let recipes = recipes(options, &combinations)?;
    let seed = settle_seed(options.seed)?;
    let settings: Vec<_> = options.vary.iter().map(|axis| axis.setting.clone()).collect();
    let condition = parse_condition(options.condition.as_deref())?;
    let figures = figures(!condition.is_empty(), &options.columns)?;
    let headings: Vec<_> = figures.iter().map(|figure| figure.heading.clone()).collect();

    let mut csv = csv::Writer::from_writer(out);
    let mut write = |words: &[String], figures: Vec<String>| {
        let cells = words.iter().map(|word| sheet_text(word).into_owned()).chain(figures);
        csv.write_record(cells).map_err(|error| Error::Write(error.into()))?;
        csv.flush().map_err(Error::Write)
    };
    write(&settings, headings.clone())?;
    let mut rows = Vec::new();
    for (combination, recipe) in combinations.iter().zip(recipes) {
        let unit = Unit::LevelsOfCombination { number: rows.len() + 1, of: combinations.len() };
        let filter = Filter {
            columns: options.columns.clone().with("difficulty"),
            rows: if condition.is_empty() { Rows::All } else { Rows::Kept },
            summarise: true,
            condition: condition.clone(),
            include_unsolvable: true,
            ..Filter::new(context.solver())
        };
        let source = batch::generated(recipe, seed, 0..options.count);
        let (counts, _) =
            batch::collect(source, filter, Discard, (unit, Some(options.count)), context)?;
        context.stop_if_cancelled()?;
        let difficulty = counts.summary.numbers_of("difficulty");
        let row = SweepRow {
            values: combination.iter().map(|(_, value)| value.to_string()).collect(),
            solvable: counts.solvable(),
            steps: counts.steps.percentile(50),
            difficulty: PERCENTILES.map(|percent| difficulty?.percentile(percent)),
            figures: figures.iter().map(|figure| figure.of(&counts)).collect(),
            selected: (!condition.is_empty()).then(|| selected(&counts)),
            estimated: (counts.summary.numbers().chain([("steps", &counts.steps)]))
                .filter(|(_, numbers)| numbers.percentile_digits().is_some())
                .map(|(name, _)| name.to_owned())
                .collect(),
        };
        let cell =
            |figure: &Option<f64>| figure.map(|figure| figure.to_string()).unwrap_or_default();
        write(&row.values, row.figures.iter().map(cell).collect())?;
        rows.push(row);
    }
    Ok(SweepReport { seed, settings, headings, rows })
}

/// Every recipe is checked before any is run. A setting need only apply to some of them.
fn recipes(
    options: &SweepOptions,
    combinations: &[Vec<(&str, &str)>],
) -> Result<Vec<Recipe>, OptionError> {
    let mut recipes = Vec::new();
    for settings in combinations {
        recipes.push(options.recipe.varied(settings).map_err(|error| {
            let named = settings.iter().map(|(setting, value)| format!("{setting}={value}"));
            OptionError::Combination(Vec::from_iter(named).join(" "), error)
        })?);
    }
    let varied = options.vary.iter().map(|axis| axis.setting.as_str());
    for setting in varied.chain(options.recipe.pairs().map(|(setting, _)| setting)) {
        if setting != "preset" && !recipes.iter().any(|recipe| recipe.uses(setting)) {
            return Err(OptionError::UnusedSetting(setting.to_owned()));
        }
    }
    Ok(recipes)
}
