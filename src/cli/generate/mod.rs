//! `keymaze generate`.

mod ending;
mod plan;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use plan::Run;

use super::exit::{Failure, Outcome};
use super::recipe::RecipeArgs;
use super::select::SelectArgs;
use super::work::{self, Printer, Threads};
use super::{folder, interrupt, values};
use crate::batch::{self, Counts, Ledger, Outlet, Rows, Sieve};
use crate::format::Export;
use crate::measure::Columns;
use crate::run::{Replace, RunSummary, RunWriter, SUMMARY, StagedFolder, config};

/// Make a batch of levels, solve and measure them, and write the stats and the solvable ones
#[derive(clap::Args)]
#[command(before_help = "Examples:
  keymaze generate
  keymaze generate -n 1e6 --seed 7 --preset dungeon
  keymaze generate --keep 50 --where 'difficulty > 60' -o output/hard")]
pub struct Args {
    /// Candidates to make [default: 10,000; with --keep, the most to try: 10,000,000]
    #[arg(short = 'n', long, value_name = "N", value_parser = values::count)]
    count: Option<u64>,
    /// Stop once this many levels are kept
    #[arg(long, value_name = "K", value_parser = values::count)]
    keep: Option<u64>,
    /// The seed [default: chosen at random, and shown]
    #[arg(long, value_name = "S", value_parser = values::whole)]
    seed: Option<u64>,
    /// Begin at this place in the seed's sequence, for a shard or to carry on [default: 0]
    #[arg(long, value_name = "I", value_parser = values::whole)]
    first_index: Option<u64>,
    /// The columns of stats.csv, or `all`; `keymaze columns` explains them
    #[arg(long, value_name = "A,B,...")]
    columns: Option<Columns>,
    /// Which levels get a row in stats.csv [default: all; with --keep, kept]
    #[arg(long, value_name = "ROWS")]
    stats: Option<Rows>,
    /// Write no levels.txt
    #[arg(long)]
    no_levels: bool,
    /// Also write the kept levels in these formats
    #[arg(long, value_name = "FORMAT", value_delimiter = ',')]
    export: Vec<Export>,
    /// The run's folder, or - for just the levels on stdout [default: output/RECIPE-SEED]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Replace an earlier run in that folder; other files in it are left alone
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    select: SelectArgs,
    #[command(flatten)]
    recipe: RecipeArgs,
}

pub fn run(args: Args) -> Outcome {
    let run = Run::resolve(&args)?;
    let sieve = run.sieve()?;
    let (counts, path) = match args.output {
        Some(dash) if dash == Path::new("-") => (run.print(sieve, args.threads)?, None),
        output => {
            let shard = if run.indices.start > 0 {
                format!("-from-{}", run.indices.start)
            } else {
                String::new()
            };
            let path = output.unwrap_or_else(|| {
                folder::default_path(&run.name, &format!("{}{shard}", run.seed))
            });
            (run.write(sieve, args.threads, &path, args.force)?, Some(path))
        }
    };
    run.conclude(&counts, path.as_deref())
}

impl Run {
    fn print(&self, sieve: Sieve, threads: Threads) -> Result<Counts, Failure> {
        if !sieve.dump || sieve.export {
            return Err(Failure::input(
                "`-o -` prints the levels and writes no file; drop --no-levels and --export",
            ));
        }
        let bar = work::progress_beside_stdout(Some(self.total()), "levels");
        let mut ledger =
            self.sift(Sieve { rows: Rows::None, ..sieve }, Printer::new(), threads, bar)?;
        ledger.outlet.flush()?;
        self.report(&ledger.counts, false);
        Ok(ledger.counts)
    }

    fn write(
        &self,
        sieve: Sieve,
        threads: Threads,
        path: &Path,
        force: bool,
    ) -> Result<Counts, Failure> {
        interrupt::defer();
        let staged = StagedFolder::open(path, Replace::earlier_run_if(force), &self.inputs)?;
        staged.reserve(&[config::CONFIG, SUMMARY])?;
        let writer = RunWriter::new(
            staged,
            &sieve,
            &self.settings.export,
            &format!("{}-{}", self.name, self.seed),
        )?;
        let Ledger { counts, outlet, .. } =
            self.sift(sieve, writer, threads, work::progress(Some(self.total()), "levels"))?;

        let comment = "`keymaze generate --config` on this file makes the same run again.";
        let config =
            config::text(comment, &self.recipe, &BTreeMap::from([("run", &self.settings)]));
        let written = outlet.commit(
            &config,
            SUMMARY,
            &RunSummary::new(&self.settings, &counts, self.is_complete(&counts)),
        )?;
        self.report(&counts, true);
        folder::announce(path, written);
        Ok(counts)
    }

    fn sift<O: Outlet<Error = Failure>>(
        &self,
        sieve: Sieve,
        outlet: O,
        threads: Threads,
        bar: indicatif::ProgressBar,
    ) -> Result<Ledger<O>, Failure> {
        let source = batch::generated(self.recipe.clone(), self.seed, self.indices.clone());
        work::sift(source, sieve, outlet, threads, bar)?.unless_failed()
    }
}
