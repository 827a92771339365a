//! `keymaze evolve`.

use super::exit::{Answer, Ending};
use super::recipe::RecipeArgs;
use super::spacing::SpacingArgs;
use super::watcher::{self, ShowBar, Threads};
use super::{console, values};
use crate::search::{self, EvolveOptions, Goal};
use crate::words::{counted, number, optional, short_list};

/// Search for the most extreme levels that a recipe can be bent to, and print them
#[derive(clap::Args)]
#[command(before_help = "Examples:
  keymaze evolve --maximize steps --keys 5 > longest.txt
  keymaze evolve --maximize greedy_regret --where 'steps <= 60' -n 10")]
#[command(group(clap::ArgGroup::new("goal").required(true)))]
pub struct Args {
    /// The expression to make as great as can be
    #[arg(long, value_name = "EXPR", group = "goal", allow_hyphen_values = true)]
    maximize: Option<String>,
    /// The expression to make as small as can be
    #[arg(long, value_name = "EXPR", group = "goal", allow_hyphen_values = true)]
    minimize: Option<String>,
    /// Levels to print, all different from each other
    #[arg(short = 'n', long, value_name = "N", default_value_t = EvolveOptions::DEFAULT_COUNT)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=10_000))]
    count: u16,
    /// Only levels that meet this
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    condition: Option<String>,
    /// Levels to try in all [default: 4,000,000 for steps at 20x15; fewer for slower measures]
    #[arg(long, value_name = "N", value_parser = values::whole)]
    budget: Option<u64>,
    /// The seed [default: chosen at random, and shown]
    #[arg(long, value_name = "S", value_parser = values::whole)]
    seed: Option<u64>,
    #[command(flatten)]
    spacing: SpacingArgs,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    recipe: RecipeArgs,
}

pub fn run(args: Args) -> Ending {
    let goal = match args.maximize {
        Some(by) => Goal::Maximize(by),
        None => Goal::Minimize(args.minimize.unwrap_or_default()),
    };
    let options = EvolveOptions {
        goal,
        recipe: args.recipe.options(),
        count: args.count,
        condition: args.condition,
        spacing: args.spacing.spacing(),
        budget: args.budget,
        seed: args.seed,
    };
    let report = args.threads.call(ShowBar::Always, |context| search::evolve(&options, context))?;
    console::print(report.text(watcher::solver()?))?;
    if !report.levels.is_empty() {
        let reached = short_list(report.levels.iter().map(|scored| number(scored.value)), 10);
        console::note(format!(
            "Seed {}: `{}` reached {reached}; the best random level had {}.",
            report.seed,
            report.by,
            optional(report.best_at_start)
        ));
    }
    let (found, wanted) = (report.levels.len(), usize::from(args.count));
    if found < wanted {
        let fix = "loosen --where, --min-layout-distance, --min-route-distance or the recipe";
        console::warn(format!(
            "only {} of {wanted} could be found; {fix}",
            counted(found, "level")
        ));
    }
    Ok(Answer::yes_if(found == wanted))
}
