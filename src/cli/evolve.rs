//! `keymaze evolve`.

use super::exit::{Answer, Outcome};
use super::recipe::RecipeArgs;
use super::search::{self, VarietyArgs};
use super::work::{self, Threads};
use super::{console, values};
use crate::level::text;
use crate::measure::{Rated, rate};
use crate::pack::{Pool, Variety, evolve};
use crate::view::layout::{number, optional};
use crate::words::{counted, short_list};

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
    #[arg(short = 'n', long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..=10_000))]
    count: u16,
    /// Only levels that meet this
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    condition: Option<String>,
    /// Evaluations to search for in all [default: 4,000,000 for steps at 20x15; fewer for dearer ones]
    #[arg(long, value_name = "N", value_parser = values::whole)]
    budget: Option<u64>,
    /// The seed [default: chosen at random, and shown]
    #[arg(long, value_name = "S", value_parser = values::whole)]
    seed: Option<u64>,
    #[command(flatten)]
    variety: VarietyArgs,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    recipe: RecipeArgs,
}

pub fn run(args: Args) -> Outcome {
    let (flag, sign) =
        if args.maximize.is_some() { ("--maximize", 1.0) } else { ("--minimize", -1.0) };
    let judge = search::judge(
        flag,
        &args.maximize.or(args.minimize).unwrap_or_default(),
        args.condition.as_deref(),
    )?;
    let (recipe, count) = (args.recipe.resolve()?.recipe, usize::from(args.count));
    let seed = args.seed.unwrap_or_else(values::fresh_seed);
    let (found, random) = search::in_parallel(args.threads, || {
        let bar = work::progress(Some(0), "walks");
        let pool = Pool::sample(&recipe, seed, count, &judge)?;
        let random = pool.values.percentile(if sign > 0.0 { 100 } else { 0 });
        let variety = Variety::new(args.variety.over([None; 2]), judge.solver);
        let progress = |walks: usize| {
            bar.update(|state| {
                state.set_len(walks as u64);
                state.set_pos(state.pos() + 1);
            })
        };
        Ok((evolve(pool, &judge, sign, count, args.budget, variety, progress), random))
    })?;

    let mut dump = Vec::new();
    for scored in &found {
        text::write(
            &mut dump,
            &scored.level,
            rate(&scored.level, judge.solver).as_ref().map(Rated::rating),
        );
        dump.push(b'\n');
    }
    console::print(String::from_utf8_lossy(&dump))?;
    if !found.is_empty() {
        let (by, reached) =
            (judge.by.source(), short_list(found.iter().map(|scored| number(scored.value)), 10));
        console::note(format!(
            "Seed {seed}: `{by}` reached {reached}; the best random level had {}.",
            optional(random)
        ));
    }
    if found.len() < count {
        let fix = "loosen --where, --min-layout-distance, --min-route-distance or the recipe";
        console::warn(format!(
            "only {} of {count} could be found; {fix}",
            counted(found.len(), "level")
        ));
    }
    Ok(Answer::yes_if(found.len() == count))
}
