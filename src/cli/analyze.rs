//! `keymaze analyze`.

use std::io;

use engine::measure::Columns;

use super::exit::{Answer, Ending};
use super::input::InputArgs;
use super::watcher::{ShowBar, Threads};
use super::{hints, summary, values};
use crate::batch::{self, AnalyzeOptions};

/// Print the stats CSV of levels from files
#[derive(clap::Args)]
#[command(before_help = "Examples:
  keymaze analyze my-levels/ > stats.csv
  keymaze analyze crypt.txt --columns name,steps,difficulty,death_rate")]
pub struct Args {
    /// These columns in this order, or `all`; `keymaze columns` explains them
    #[arg(long, value_name = "A,B,...", value_parser = values::columns)]
    columns: Option<Columns>,
    /// Only the rows that meet this, such as 'not solvable'
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    condition: Option<String>,
    /// Give a grid that is no valid level a row too, and add the columns `valid` and `error`
    #[arg(long)]
    keep_invalid: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: Args) -> Ending {
    let mut options = AnalyzeOptions {
        condition: args.condition,
        keep_invalid: args.keep_invalid,
        hint_wording: hints::flag,
        ..AnalyzeOptions::default()
    };
    options.columns = args.columns.unwrap_or(options.columns);
    let input = args.input.input()?;
    let analyze = |context: &_| batch::analyze(&input, &options, io::stdout(), context);
    summary::explain_losses(&args.threads.call(ShowBar::IfStdoutIsPiped, analyze)?, false);
    Ok(Answer::Yes)
}
