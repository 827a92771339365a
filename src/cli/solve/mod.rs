//! `keymaze solve`.

mod animate;
mod watch;
mod wording;

use std::time::Duration;

use engine::expr::number;
use engine::level::Route;
use engine::solve::Objective;
use wording::Wording;

use super::console;
use super::exit::{Answer, Ending};
use super::input::InputArgs;
use super::watcher::{ShowBar, Threads};
use crate::batch;
use crate::review::SolveOptions;

/// Show each level's best route
#[derive(clap::Args)]
#[command(before_help = "Examples:
  keymaze solve crypt.txt
  keymaze solve crypt.txt --compare
  keymaze solve --watch crypt.txt")]
pub struct Args {
    /// What best means: shortest (fewest steps), cheapest (least cost) or safest (least exposure)
    /// [default: the level's own, or shortest]
    #[arg(long, value_name = "GOAL")]
    objective: Option<Objective>,
    /// Show the routes of all three objectives side by side
    #[arg(long, conflicts_with_all = ["objective", "route"])]
    compare: bool,
    /// Judge this route of your own, such as RRDL
    #[arg(long, value_name = "MOVES")]
    route: Option<Route>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    /// Show the route, then walk the player along it
    #[arg(long, conflicts_with_all = ["compare", "json", "watch"])]
    animate: bool,
    /// Seconds for each step of --animate
    #[arg(long, value_name = "SECONDS", default_value = "0.5", value_parser = seconds, requires = "animate")]
    delay: Duration,
    /// Solve again whenever a file is saved
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    input: InputArgs,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = number::real(text.trim_end_matches('s'))
        .filter(|seconds| (0.0..=3_600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("write seconds from 0 to 3600, such as 0.1")
}

pub fn run(args: Args) -> Ending {
    let seek_cheaper = !args.json && args.route.is_none();
    let options = SolveOptions {
        objective: args.objective,
        compare: args.compare,
        route: args.route,
        seek_cheaper,
    };
    let wording = Wording::new(args.json);
    if args.watch {
        return watch::run(&args.input, &options, wording);
    }
    let input = args.input.input()?;
    if args.animate {
        return animate::run(&input, &options, wording, args.delay);
    }
    let printer = console::Printer::new(move |report| wording.of(&report));
    let solve = |context: &_| batch::solve(&input, &options, printer, context);
    Ok(Answer::yes_if(args.threads.call(ShowBar::Never, solve)?.failed == 0))
}
