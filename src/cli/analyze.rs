//! `keymaze analyze`.

use super::exit::{Answer, Outcome};
use super::input::InputArgs;
use super::work::{self, Printer, Threads};
use super::{interrupt, select};
use crate::batch::{Rows, Sieve};
use crate::measure::{Columns, Source};

/// Print the stats CSV of levels from files
#[derive(clap::Args)]
#[command(before_help = "Examples:
  keymaze analyze my-levels/ > stats.csv
  keymaze analyze crypt.txt --columns name,steps,difficulty,death_rate")]
pub struct Args {
    /// These columns in this order, or `all`; `keymaze columns` explains them
    #[arg(long, value_name = "A,B,...")]
    columns: Option<Columns>,
    /// Only the rows that meet this, such as 'not solvable'
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    condition: Option<String>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: Args) -> Outcome {
    let condition = select::condition(args.condition.as_deref())?;
    let sieve = Sieve {
        columns: args.columns.unwrap_or(Columns::default_for(Source::Read)),
        rows: if condition.is_empty() { Rows::All } else { Rows::Kept },
        condition: condition.clone(),
        include_unsolvable: true,
        ..Sieve::new(super::solver()?)
    };
    let (input, mut printer) = (args.input.open()?, Printer::new());
    printer.print(sieve.header().as_bytes())?;
    let mut ledger = work::sift_input(input, sieve, printer, args.threads)?.unless_failed()?;
    ledger.outlet.flush()?;
    interrupt::check()?;
    select::explain_losses(&ledger.counts, &condition, true, false);
    Ok(Answer::Yes)
}
