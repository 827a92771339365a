//! `keymaze generate`.

use std::io;
use std::path::PathBuf;
use std::time::Instant;

use clap::builder::PossibleValue;
use engine::measure::Columns;

use super::exit::{Answer, Ending, Failure};
use super::recipe::RecipeArgs;
use super::select::SelectArgs;
use super::watcher::{ShowBar, Threads};
use super::{advice, console, summary, values};
use crate::batch::{Bins, Input, Rows};
use crate::format::Export;
use crate::run::{self, Rest, RunOptions, RunReport};
use crate::store::CONFIG;
use crate::view::terminal::{batch, layout};
use crate::words::{counted, grouped, list};

/// Make a batch of levels, solve and measure them, and write the stats and the solvable ones
#[derive(clap::Args)]
#[command(before_help = "Examples:
  keymaze generate
  keymaze generate -n 1e6 --seed 7 --preset dungeon
  keymaze generate --keep 50 --where 'difficulty > 60' -o output/hard
  keymaze generate --keep 400 --balance tier --split train=80,test=20 --export npy")]
pub struct Args {
    /// Candidates to make [default: 10,000; with --keep, the most to try: 100 a level, and at least 10,000,000]
    #[arg(short = 'n', long, value_name = "N", value_parser = values::count)]
    count: Option<u64>,
    /// Stop once this many levels are kept
    #[arg(long, value_name = "K", value_parser = values::count)]
    keep: Option<u64>,
    /// The seed: a number, a date or a word [default: chosen at random, and shown]
    #[arg(long, value_name = "S", value_parser = values::seed)]
    seed: Option<u64>,
    /// Begin at this place in the seed's sequence, for a shard or to carry on [default: 0]
    #[arg(long, value_name = "I", value_parser = values::whole)]
    first_index: Option<u64>,
    /// Keep as many levels in each bin of this measure, such as tier or steps, searching for rare ones
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    balance: Option<String>,
    /// The bins of --balance: how many, or their edges such as 0,25,50,100 [default: 5]
    #[arg(long, value_name = "N|EDGES", allow_hyphen_values = true)]
    bins: Option<Bins>,
    /// The columns of stats.csv, or `all`; `keymaze columns` explains them
    #[arg(long, value_name = "A,B,...", value_parser = values::columns)]
    columns: Option<Columns>,
    /// Which levels get a row in stats.csv [default: all; with --keep, kept]
    #[arg(long, value_name = "ROWS")]
    #[arg(value_parser = values::one_of(Rows::ALL.to_vec(), |rows| PossibleValue::new(rows.name())))]
    stats: Option<Rows>,
    /// Write no levels.txt
    #[arg(long)]
    no_levels: bool,
    /// Also write the kept levels in these formats
    #[arg(long, value_name = "FORMAT", value_delimiter = ',', value_parser = values::export())]
    export: Vec<Export>,
    /// The run's folder, or - for just the levels on stdout [default: output/RECIPE-SEED]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Replace an earlier run in that folder; other files in it are left alone
    #[arg(long)]
    force: bool,
    /// With --force, replace its files even if they were edited after keymaze wrote them
    #[arg(long)]
    discard_edits: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    select: SelectArgs,
    #[command(flatten)]
    recipe: RecipeArgs,
}

pub fn run(args: Args) -> Ending {
    let options = RunOptions {
        recipe: args.recipe.options(),
        count: args.count,
        keep: args.keep,
        seed: args.seed,
        first_index: args.first_index,
        selection: args.select.selection(&Input::default()),
        balance: args.balance,
        bins: args.bins,
        columns: args.columns,
        rows: args.stats,
        no_levels: args.no_levels,
        export: args.export,
        overwrite: values::overwrite(args.force, args.discard_edits)?,
    };
    let began = Instant::now();
    let report = if args.output.as_deref().is_some_and(values::is_dash) {
        let generate = |context: &_| run::generate_to_stream(&options, io::stdout(), context);
        args.threads.call(ShowBar::IfStdoutIsPiped, generate)?
    } else {
        let generate = |context: &_| run::generate(&options, values::output(args.output), context);
        args.threads.call(ShowBar::Always, generate)?
    };
    if !console::is_quiet() {
        show(&report, began.elapsed().as_secs_f64());
    }
    if let Some(written) = &report.written {
        summary::announce(written);
    }
    if let Some(rest) = report.rest {
        console::warn(format!("interrupted; to carry on: {}", carrying_on(&report, rest)));
        return Err(Failure::Interrupted);
    }
    if report.counts.bins.is_empty() || report.lacks_levels() {
        summary::explain_losses(&report.counts, report.lacks_levels());
    }
    match report.keep {
        _ if report.fell_short() && !report.lacks_levels() => console::warn(format!(
            "{}; with --keep N, each part gets its exact share of N, and one at least if N allows",
            report.shortfall()
        )),
        Some(_) if report.counts.gave_up => console::warn(report.shortfall()),
        Some(_) if report.fell_short() && !report.counts.bins.is_empty() => console::warn(format!(
            "{}; choose other --bins, or a recipe that allows more",
            report.shortfall()
        )),
        Some(_) if report.fell_short() => console::warn(format!(
            "{}; raise --count, or loosen --where or the recipe",
            report.shortfall()
        )),
        None if report.written.is_some() => {
            console::note("For exactly N solvable levels, add --keep N.")
        }
        _ => {}
    }
    Ok(Answer::yes_if(!report.fell_short()))
}

fn show(report: &RunReport, seconds: f64) {
    let (RunReport { name, seed, counts, .. }, ink) = (report, console::stderr_ink());
    let made = counted(counts.candidates, "level");
    console::note(format!("Made {made} from {name} with seed {seed} in {seconds:.2} s"));
    console::show(batch::solvability(ink, counts));
    if counts.kept != counts.solvable().count {
        console::note(format!("Kept {}", grouped(counts.kept)));
    }
    if !counts.parts.is_empty() {
        let parts = counts.parts.iter().map(|part| format!("{} {}", part.name, grouped(part.kept)));
        console::note(format!("Split into {}", list(parts)));
    }
    if !counts.bins.is_empty() {
        console::show(format!("\n{}", layout::text(batch::bins(ink, &counts.bins)).trim_end()));
    }
    if report.written.is_some() {
        let overview = batch::overview(ink, report, console::columns());
        if !overview.is_empty() {
            console::show(format!("\n{}", layout::text(overview)));
        }
    }
}

/// The command that makes the `rest` of the run.
fn carrying_on(report: &RunReport, Rest { first_index, count, keep }: Rest) -> String {
    let same = match report.written.as_ref().and_then(|written| written.folder.as_ref()) {
        Some(folder) => {
            format!("keymaze generate --config {}", advice::typed(&folder.join(CONFIG)))
        }
        None => format!("the same flags and --seed {}", report.seed),
    };
    let keep = keep.map_or(String::new(), |keep| format!(" --keep {keep}"));
    format!("{same} --first-index {first_index} -n {count}{keep}")
}
