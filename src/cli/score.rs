//! `score`: a model's answers to some tasks.

use std::path::PathBuf;

use engine::expr::number;
use serde_json::json;

use super::call::{ShowBar, Threads};
use super::exit::{Answer, Outcome};
use super::{console, flags};
use crate::benchmark::{self, ScoreOptions};
use crate::job::{Error, InputError};
use crate::view::terminal;

/// Score a model's answers to the tasks that `--export tasks` wrote
#[derive(clap::Args)]
#[command(before_help = "Examples:
  keymaze score output/run/tasks.jsonl answers.jsonl
  keymaze score output/run answers.csv --split test --json
  keymaze score output/run answers.jsonl --rows > scores.csv")]
pub struct ScoreArgs {
    /// The file of tasks, or the folder of the run or pack that exported it
    tasks: PathBuf,
    /// JSON Lines, JSON or CSV with each task's `id` and the model's `answer`, or - for stdin
    answers: PathBuf,
    /// Score only the tasks in this part of the data set, such as test
    #[arg(long, value_name = "PART")]
    split: Option<String>,
    /// The column of the model's replies [default: response, completion, reply, output or
    /// prediction, or else answer]
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// Where the bands of surprise meet, in bits [default: 5,10,20,40,80]
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', value_parser = bits)]
    bands: Option<Vec<f64>>,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
    /// Print a CSV row for each task instead, for `stats` and `stats --compare`
    #[arg(long, conflicts_with_all = ["json", "bands"])]
    rows: bool,
    #[command(flatten)]
    threads: Threads,
}

fn bits(text: &str) -> Result<f64, &'static str> {
    number::real(text).filter(|bits| *bits >= 0.0).ok_or("write numbers of bits, such as 5,10,20")
}

pub fn score(args: ScoreArgs) -> Outcome {
    if flags::is_dash(&args.tasks) && flags::is_dash(&args.answers) {
        return Err(Error::from(InputError::StdinTwice).into());
    }
    let files = flags::sources(&[args.tasks, args.answers]);
    let bands = args.bands.unwrap_or(ScoreOptions::default().bands);
    let options = ScoreOptions { split: args.split, column: args.column, bands };
    let score = |context: &_| benchmark::score(&files[0], &files[1], &options, context);
    let report = args.threads.call(ShowBar::Never, score)?;
    report.warnings().iter().for_each(console::warn);
    if args.rows {
        report.write_rows(&mut console::stdout())?;
    } else if args.json {
        console::print(format_args!("{:#}\n", json!(report)))?;
    } else {
        console::print(terminal::text(terminal::scores(console::stdout_ink(), &report)))?;
    }
    Ok(Answer::Yes)
}
