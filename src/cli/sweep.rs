//! `keymaze sweep`.

use engine::measure::Columns;

use super::exit::{Answer, Ending};
use super::recipe::RecipeArgs;
use super::watcher::{ShowBar, Threads};
use super::{console, values};
use crate::run::{self, Axis, SweepOptions};
use crate::view::terminal::{layout, summary};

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
    #[arg(short = 'n', long, value_name = "N", value_parser = values::count)]
    #[arg(default_value_t = SweepOptions::default().count)]
    count: u64,
    /// The seed of every combination: a number, a date or a word [default: chosen at random, and shown]
    #[arg(long, value_name = "S", value_parser = values::seed)]
    seed: Option<u64>,
    /// Also give the mean and percentiles of these columns, or the share of each of their words
    #[arg(long, value_name = "A,B,...", value_parser = values::columns)]
    columns: Option<Columns>,
    /// Give the share of levels that meet this, and the figures of those alone
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    condition: Option<String>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    recipe: RecipeArgs,
}

pub fn run(Args { vary, count, seed, columns, condition, threads, recipe }: Args) -> Ending {
    let columns = columns.unwrap_or_default();
    let options = SweepOptions { recipe: recipe.options(), vary, count, seed, columns, condition };
    let sweep = |context: &_| run::sweep(&options, &mut console::stdout(), context);
    let report = threads.call(ShowBar::Always, sweep)?;
    let chart = layout::text(summary::sweep(console::stderr_ink(), &report));
    console::show(format!("\n{chart}Seed {}.", report.seed));
    report.caveat().iter().for_each(console::note);
    Ok(Answer::Yes)
}
