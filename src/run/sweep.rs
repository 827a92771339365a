//! Solvability and difficulty over every combination of some settings.

use std::collections::BTreeSet;
use std::str::FromStr;

use engine::expr::number;
use engine::expr::number::Number;
use engine::generate::Recipe;
use engine::measure::Columns;
use serde::Serialize;

use super::figures::{PERCENTILES, figures, selected};
use crate::batch;
use crate::batch::{Discard, Filter, Rows, parse_condition};
use crate::config::{RecipeOptions, normal_key, seed_or_random};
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
    /// An expression. A row gives the share of levels that meet it, and its figures are of those.
    pub condition: Option<String>,
}

impl Default for SweepOptions {
    fn default() -> Self {
        Self {
            recipe: RecipeOptions::default(),
            vary: Vec::new(),
            count: 2_000,
            seed: None,
            columns: Columns::default(),
            condition: None,
        }
    }
}

impl SweepOptions {
    /// The `count` that suits its recipes: the default, or 50 if any has mechanics, as each of those
    /// levels takes a search.
    pub fn usual_count(&self) -> u64 {
        let has_mechanics = |settings: &Vec<(&str, &str)>| {
            self.recipe.varied(settings).is_ok_and(|recipe| !recipe.mechanics().is_empty())
        };
        let is_slow = combinations(&self.vary).is_ok_and(|all| all.iter().any(has_mechanics));
        if is_slow { 50 } else { Self::default().count }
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
    /// The ends of the 95% interval of that 50th.
    pub median_interval: [Option<f64>; 2],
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
        let columns = list(columns);
        (!columns.is_empty()).then(|| {
            format!("the percentiles of {columns} are estimates, with their last digits cut off")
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
    let seed = seed_or_random(options.seed)?;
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
            ..Filter::new(context.meter())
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
            median_interval: difficulty.map_or([None; 2], |it| it.percentile_interval(50)),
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

const MOST_COMBINATIONS: u64 = 10_000;

/// A setting and its values: `traps=0,5,10`, or with a step `traps=0..20:5` and `walls=10%..40%:10%`.
/// A range without a step is one value, drawn from for each level as in any recipe.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Axis {
    /// The setting's name.
    pub setting: String,
    /// Its values, as a user would type them.
    pub values: Vec<String>,
}

/// Text that is no [`Axis`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AxisError {
    /// It has neither form.
    #[error("write SETTING=A,B,C or SETTING=LOW..HIGH:STEP, such as traps=0..20:5")]
    Malformed,
    /// Its step gives too many values.
    #[error("{}", OptionError::TooManyCombinations(MOST_COMBINATIONS))]
    TooMany,
}

impl FromStr for Axis {
    type Err = AxisError;

    fn from_str(text: &str) -> Result<Self, AxisError> {
        let (setting, list) = text.split_once('=').ok_or(AxisError::Malformed)?;
        let mut values = Vec::new();
        for value in list.split(',').map(str::trim) {
            match value.split_once(':').filter(|(range, _)| number::ends(range).0 != *range) {
                Some((range, step)) => values.extend(stepped(range, step)?),
                None if value.is_empty() => return Err(AxisError::Malformed),
                None => values.push(value.to_owned()),
            }
        }
        Ok(Self { setting: normal_key(setting.trim()), values })
    }
}

fn stepped(range: &str, step: &str) -> Result<impl Iterator<Item = String>, AxisError> {
    const MILLIONTHS: f64 = 1e6;
    let (Some((low, high)), Some(step)) = (number::range(range), Number::parse(step)) else {
        return Err(AxisError::Malformed);
    };
    // One `%` is the unit of all three.
    let unit = if low.is_percent || high.is_percent { "%" } else { "" };
    let [low, high, step] =
        [low, high, step].map(|number| (number.written * MILLIONTHS).round() as i64);
    if low < 0 || high < low || step < 1 {
        return Err(AxisError::Malformed);
    }
    let steps = (high - low) / step;
    if steps as u64 >= MOST_COMBINATIONS {
        return Err(AxisError::TooMany);
    }
    Ok((0..=steps).map(move |n| format!("{}{unit}", (low + n * step) as f64 / MILLIONTHS)))
}

/// Every choice of one value from each axis, as settings. The last axis changes fastest.
fn combinations(axes: &[Axis]) -> Result<Vec<Vec<(&str, &str)>>, OptionError> {
    let mut combinations = vec![Vec::new()];
    for (place, axis) in axes.iter().enumerate() {
        if axes[..place].iter().any(|earlier| earlier.setting == axis.setting) {
            return Err(OptionError::VariedTwice(axis.setting.clone()));
        }
        if combinations.len() as u64 * axis.values.len() as u64 > MOST_COMBINATIONS {
            return Err(OptionError::TooManyCombinations(MOST_COMBINATIONS));
        }
        let settings = axis.values.iter().map(|value| (axis.setting.as_str(), value.as_str()));
        let extend = |earlier: Vec<_>| {
            settings.clone().map(move |setting| [&earlier[..], &[setting]].concat())
        };
        combinations = combinations.into_iter().flat_map(extend).collect();
    }
    Ok(combinations)
}
