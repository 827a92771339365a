//! `keymaze solve`.

mod animate;
mod answer;
mod watch;

use std::time::Duration;

use answer::{Question, Shown};

use super::console;
use super::exit::{Answer, Outcome};
use super::input::InputArgs;
use super::work::{self, Printer, Threads};
use crate::level::Route;
use crate::solve::Objective;

/// Show each level's best route
#[derive(clap::Args)]
#[command(before_help = "Examples:
  keymaze solve crypt.txt
  keymaze solve crypt.txt --compare
  keymaze solve --watch crypt.txt")]
pub struct Args {
    /// What best means: shortest (fewest steps), cheapest (least cost) or safest (least exposure)
    #[arg(long, value_name = "GOAL", default_value_t)]
    objective: Objective,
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
    let seconds =
        text.trim_end_matches('s').parse().ok().filter(|seconds| (0.0..=3_600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("write seconds from 0 to 3600, such as 0.1")
}

pub fn run(args: Args) -> Outcome {
    let question = Question {
        solver: super::solver()?,
        objectives: if args.compare { Objective::ALL.into() } else { vec![args.objective] },
        route: args.route,
        json: args.json,
        origin: args.input.read.origin(),
        ink: console::stdout_ink(),
        columns: console::columns(),
    };
    if args.watch {
        return watch::run(&args.input, &question);
    }
    if args.animate {
        return animate::run(args.input.open()?, &question, args.delay);
    }
    let answer = move |entry: Result<crate::format::Entry, _>| Ok(question.answer(&entry?.level));
    let show = |(printer, all_yes): &mut (Printer, bool), Shown { text, yes }| {
        *all_yes &= yes;
        printer.print(text.as_bytes())
    };
    let (mut printer, all_yes) =
        work::each_level(args.input.open()?, args.threads, answer, (Printer::new(), true), show)?;
    printer.flush()?;
    Ok(Answer::yes_if(all_yes))
}
