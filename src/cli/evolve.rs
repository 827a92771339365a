//! `keymaze evolve`.

use std::path::PathBuf;

use super::exit::{Answer, Ending};
use super::input::ReadArgs;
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
  keymaze evolve --maximize greedy_regret --where 'steps <= 60' -n 10
  keymaze evolve --from crypt.txt --keep-walls --maximize trickiness")]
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
    /// Improve the levels in these files, each keeping its size and its numbers of pieces
    #[arg(long, value_name = "FILE", num_args = 1..)]
    from: Vec<PathBuf>,
    /// Leave their walls alone, and move only the pieces
    #[arg(long, requires = "from")]
    keep_walls: bool,
    /// Only levels that meet this
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    condition: Option<String>,
    /// Levels to try in all [default: 4,000,000 for steps at 20x15; fewer for slower measures]
    #[arg(long, value_name = "N", value_parser = values::whole)]
    budget: Option<u64>,
    /// The seed: a number, a date or a word [default: chosen at random, and shown]
    #[arg(long, value_name = "S", value_parser = values::seed)]
    seed: Option<u64>,
    #[command(flatten)]
    spacing: SpacingArgs,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    read: ReadArgs,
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
        from: args.read.input()?.with_sources(values::sources(&args.from)),
        keep_walls: args.keep_walls,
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
            "Seed {}: `{}` reached {reached}; the best {} had {}.",
            report.seed,
            report.by,
            if args.from.is_empty() { "random level" } else { "level given" },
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
