//! `keymaze filter`.

use super::exit::{Answer, Failure, Outcome};
use super::input::InputArgs;
use super::select::{self, SelectArgs};
use super::work::{self, Printer, Threads};
use super::{interrupt, values};
use crate::batch::{Kept, Outlet, Ranking, Sieve};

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

/// Levels go straight out, unless they have to be sorted first.
struct Output {
    printer: Printer,
    ranking: Option<Ranking>,
}

impl Outlet for Output {
    type Error = Failure;

    fn level(&mut self, kept: Kept) -> Result<(), Failure> {
        match &mut self.ranking {
            Some(ranking) => ranking.add(&kept),
            None => self.printer.level(kept)?,
        }
        Ok(())
    }
}

pub fn run(args: Args) -> Outcome {
    let condition = select::condition(args.select.condition.as_deref())?;
    let sieve = Sieve {
        condition: condition.clone(),
        sort: args.sort.as_deref().map(|sort| select::formula("--sort", sort)).transpose()?,
        include_unsolvable: args.select.include_unsolvable,
        exclude: args
            .select
            .excluded(&args.input.read, args.input.closed_door)?
            .0
            .into_iter()
            .collect(),
        unique: args.select.unique,
        keep: args.top.filter(|_| args.sort.is_none()),
        split: args.select.split,
        dump: true,
        ..Sieve::new(super::solver()?)
    };
    let ranking = sieve.sort.is_some().then(|| Ranking::new(args.reverse, args.top));
    let output = Output { printer: Printer::new(), ranking };
    let ledger =
        work::sift_input(args.input.open()?, sieve, output, args.threads)?.unless_failed()?;
    interrupt::check()?;
    let Output { mut printer, ranking } = ledger.outlet;
    for text in ranking.into_iter().flat_map(Ranking::finish) {
        interrupt::check()?;
        printer.print(&text)?;
    }
    printer.flush()?;
    select::explain_losses(
        &ledger.counts,
        &condition,
        args.select.include_unsolvable,
        ledger.counts.kept == 0,
    );
    Ok(Answer::yes_if(ledger.counts.kept > 0))
}
