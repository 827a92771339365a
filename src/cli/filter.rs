//! `keymaze filter`.

use std::io;

use super::exit::{Answer, Ending};
use super::input::InputArgs;
use super::select::SelectArgs;
use super::watcher::{ShowBar, Threads};
use super::{console, summary, values};
use crate::batch::{self, FilterOptions};

/// Print the solvable levels that meet a condition
#[derive(clap::Args)]
#[command(before_help = "Examples:
  keymaze filter my-levels/ > solvable.txt
  keymaze filter output/run --where 'keys >= 3' --sort difficulty --reverse --top 10")]
pub struct Args {
    /// Order the levels by this, least first
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    sort: Option<String>,
    /// Greatest first
    #[arg(long, requires = "sort")]
    reverse: bool,
    /// Only the first N
    #[arg(long, value_name = "N", value_parser = values::count)]
    top: Option<u64>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    select: SelectArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub fn run(Args { sort, reverse, top, threads, select, input }: Args) -> Ending {
    let input = input.input()?;
    let options = FilterOptions { selection: select.selection(&input), sort, reverse, top };
    let filter = |context: &_| batch::filter(&input, &options, io::stdout(), context);
    let counts = threads.call(ShowBar::IfStdoutIsPiped, filter)?;
    summary::explain_losses(&counts, counts.kept == 0);
    let empty_parts = counts.empty_parts().filter(|_| counts.kept > 0);
    if let Some(empty) = &empty_parts {
        console::warn(format!("{empty}; give more levels, or greater shares"));
    }
    Ok(Answer::yes_if(counts.kept > 0 && empty_parts.is_none()))
}
