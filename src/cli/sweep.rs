//! `keymaze sweep`.

use super::exit::{Answer, Failure, Outcome};
use super::recipe::RecipeArgs;
use super::work::{self, Threads};
use super::{console, interrupt, values};
use crate::batch::{self, Counts, Outlet, Rows, Sieve};
use crate::format::sheet_text;
use crate::generate::Recipe;
use crate::run::sweep::{Axis, combinations};
use crate::stats::tidy;
use crate::view::{self, layout};

const PERCENTILES: [u64; 5] = [5, 25, 50, 75, 95];

/// Try every combination of some settings, and print a CSV row of solvability and difficulty for each
#[derive(clap::Args)]
#[command(before_help = "Examples:
  keymaze sweep --vary traps=0,5,10,20 --vary algorithm=prim,caves
  keymaze sweep --preset scatter --vary walls=10%..40%:5% > walls.csv")]
pub struct Args {
    /// A recipe setting and its values: traps=0,5,10 or traps=0..20:5. Repeat to cross several
    #[arg(long, required = true, value_name = "SETTING=VALUES")]
    vary: Vec<Axis>,
    /// Levels for each combination
    #[arg(short = 'n', long, value_name = "N", value_parser = values::count, default_value = "2000")]
    count: u64,
    /// The seed, the same for every combination [default: chosen at random, and shown]
    #[arg(long, value_name = "S", value_parser = values::whole)]
    seed: Option<u64>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    recipe: RecipeArgs,
}

/// Only the counts are wanted.
struct Discard;

impl Outlet for Discard {
    type Error = Failure;
}

pub fn run(args: Args) -> Outcome {
    let combinations = combinations(&args.vary).map_err(Failure::input)?;
    let recipes = recipes(&args, &combinations)?;
    let seed = args.seed.unwrap_or_else(values::fresh_seed);
    let settings: Vec<_> = args.vary.iter().map(|axis| axis.setting.as_str()).collect();
    let figures = ["levels", "solvable_share", "solvable_low", "solvable_high", "steps_p50"]
        .map(String::from);
    let figures =
        figures.into_iter().chain(PERCENTILES.map(|percent| format!("difficulty_p{percent}")));
    print_row(settings.iter().copied(), figures)?;

    let mut results = Vec::new();
    for (combination, recipe) in combinations.iter().zip(recipes) {
        let columns = "difficulty".parse().map_err(Failure::input)?;
        let sieve =
            Sieve { columns, rows: Rows::All, summarise: true, ..Sieve::new(super::solver()?) };
        let bar = work::progress(
            Some(args.count),
            &format!("levels ({} of {})", results.len() + 1, combinations.len()),
        );
        let source = batch::generated(recipe, seed, 0..args.count);
        let counts = work::sift(source, sieve, Discard, args.threads, bar)?.unless_failed()?.counts;
        interrupt::check()?;
        let (values, difficulty): (Vec<_>, _) =
            (combination.iter().map(|setting| setting.1).collect(), difficulty(&counts));
        let solvable = counts.solvable();
        let figures = [counts.candidates as f64, solvable.value()]
            .into_iter()
            .chain(solvable.interval())
            .map(Some);
        let figures = figures.chain([counts.steps.percentile(50)]).chain(difficulty);
        print_row(
            values.iter().copied(),
            figures.map(|figure| figure.map(|f| tidy(f).to_string()).unwrap_or_default()),
        )?;
        results.push((values, solvable, difficulty));
    }
    let chart = view::summary::sweep(console::stderr_ink(), &settings, &results);
    console::show(format!("\n{}Seed {seed}.", layout::text(chart)));
    Ok(Answer::Yes)
}

/// Every recipe is checked before any is run. A setting need only apply to some of them.
fn recipes(args: &Args, combinations: &[Vec<(&str, &str)>]) -> Result<Vec<Recipe>, Failure> {
    let recipe = |settings: &Vec<(&str, &str)>| {
        args.recipe.varied(settings).map_err(|error| {
            let named: Vec<_> =
                settings.iter().map(|(setting, value)| format!("{setting}={value}")).collect();
            error.context(&format!("with {}", named.join(" ")))
        })
    };
    let recipes: Vec<_> = combinations.iter().map(recipe).collect::<Result<_, _>>()?;
    let named = args
        .vary
        .iter()
        .map(|axis| axis.setting.as_str())
        .chain(args.recipe.flags().into_iter().map(|flag| flag.0));
    match named
        .filter(|&setting| setting != "preset")
        .find(|setting| !recipes.iter().any(|recipe| recipe.uses(setting)))
    {
        Some(setting) => Err(Failure::Input(format!(
            "{setting}: no chosen algorithm uses it; choose one that does with --algorithm"
        ))),
        None => Ok(recipes),
    }
}

fn difficulty(counts: &Counts) -> [Option<f64>; 5] {
    PERCENTILES.map(|percent| counts.summary.numbers_of("difficulty")?.percentile(percent))
}

fn print_row<'a>(
    words: impl Iterator<Item = &'a str>,
    figures: impl Iterator<Item = String>,
) -> Result<(), Failure> {
    let mut row = csv::Writer::from_writer(Vec::new());
    row.write_record(words.map(|word| sheet_text(word).into_owned()).chain(figures))
        .map_err(std::io::Error::from)?;
    row.flush()?;
    Ok(console::print(String::from_utf8_lossy(row.get_ref()))?)
}
