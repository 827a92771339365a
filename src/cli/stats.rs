//! The commands about statistics: `stats`, `sweep`, `report` and `columns`.

use std::path::PathBuf;

use engine::measure::{COLUMNS, Column, Columns, Provenance, SPLIT_OPTION};
use serde_json::json;

use super::call::{self, ShowBar, Threads};
use super::console;
use super::exit::{Answer, Failure, Outcome};
use super::flags::{self, InputArgs, RecipeArgs};
use crate::run::{self, Axis, StatsOptions, SweepOptions};
use crate::stats::Pairing;
use crate::store::Source;
use crate::view::{self, ReportOptions, terminal};
use crate::words::counted;

/// Summarise runs or CSV files
#[derive(clap::Args)]
#[command(before_help = "Examples:
  keymaze stats output/run
  keymaze stats output/shard-* --group-by keys,tier --correlate
  keymaze stats output/run --heatmap steps,difficulty
  keymaze stats output/prim output/caves --compare")]
pub struct StatsArgs {
    /// Folders of runs or packs, CSV files, or - for stdin; several count as one
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Only the rows that meet this, such as 'keys >= 3'
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    condition: Option<String>,
    /// Also summarise each value of this column, or each combination of several
    #[arg(long, value_name = "A,B,...")]
    group_by: Vec<String>,
    /// Show how closely each pair of columns moves together
    #[arg(long)]
    correlate: bool,
    /// Draw where the levels fall over two columns
    #[arg(long, value_name = "X,Y", value_parser = flags::two_columns)]
    heatmap: Option<[String; 2]>,
    /// Compare the levels' figures with attempts recorded by `play` or by the HTML page
    #[arg(long, value_name = "FILE", num_args = 1..)]
    playtests: Vec<PathBuf>,
    /// Show how the second of two differs from the first, column by column
    #[arg(long, conflicts_with_all = ["group_by", "correlate", "heatmap", "playtests"])]
    compare: bool,
    /// Which rows --compare pairs [default: by index for runs of one seed, else by id]
    #[arg(long, value_name = "KEY", requires = "compare", value_parser = flags::one_of(&Pairing::ALL, Pairing::name))]
    pair_by: Option<Pairing>,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

pub fn stats(args: StatsArgs) -> Outcome {
    let StatsArgs { paths, condition, group_by, correlate, heatmap, json, .. } = args;
    let sources = flags::sources(&paths);
    if args.compare {
        return compare(&sources, condition.as_deref(), args.pair_by.unwrap_or_default(), json);
    }
    let group_by = (!group_by.is_empty()).then(|| group_by.join(","));
    let playtests = flags::sources(&args.playtests);
    let options = StatsOptions { condition, group_by, correlate, heatmap, playtests };
    let report = run::stats(&sources, &options, &call::plain_context()?)?;
    if report.summary.rows() * 100 < report.rows_read {
        report.rejections.iter().for_each(console::note);
    }
    if report.summary.undecided() > 0 {
        let levels = counted(report.summary.undecided(), "undecided level");
        console::warn(format!("the solvable share leaves out {levels}, past the search's limit"));
    }
    if let Some(playtests) = &report.playtests {
        playtests.caveats().iter().for_each(console::warn);
    }
    if json {
        console::print(format_args!("{:#}\n", json!(report)))?;
    } else {
        let lines = terminal::stats(console::stdout_ink(), &report, console::columns());
        console::print(terminal::text(lines))?;
    }
    Ok(Answer::Yes)
}

fn compare(sources: &[Source], condition: Option<&str>, pairing: Pairing, json: bool) -> Outcome {
    let [first, second] = sources else {
        return Err(Failure::usage("--compare takes two runs or CSV files; name just those"));
    };
    let found = run::compare_paired([first, second], condition, pairing, &call::plain_context()?)?;
    for warning in found.warnings() {
        console::warn(warning);
    }
    if json {
        console::print(format_args!("{:#}\n", json!(found)))?;
    } else if found.columns.is_empty() {
        console::note("The two have no values to compare.");
    } else {
        let names = [first, second].map(|source| source.name().to_string_lossy());
        let lines = terminal::comparison(console::stdout_ink(), [&names[0], &names[1]], &found);
        console::print(terminal::text(lines))?;
    }
    Ok(Answer::yes_if(!found.columns.is_empty()))
}

/// Try every combination of some settings, and print a CSV row of solvability and difficulty for each
#[derive(clap::Args)]
#[command(before_help = "Examples:
  keymaze sweep --vary traps=0,5,10,20 --vary algorithm=prim,caves
  keymaze sweep --preset scatter --vary walls=10%..40%:5% > walls.csv")]
pub struct SweepArgs {
    /// A recipe setting and its values: traps=0,5,10 or traps=0..20:5. Repeat to cross several
    #[arg(long, required = true, value_name = "SETTING=VALUES")]
    vary: Vec<Axis>,
    /// Levels for each combination [default: 2,000; with mechanics, 50]
    #[arg(short = 'n', long, value_name = "N", value_parser = flags::count)]
    count: Option<u64>,
    /// The seed of every combination: a number, a date or a word [default: chosen at random, and shown]
    #[arg(long, value_name = "S", value_parser = flags::seed)]
    seed: Option<u64>,
    /// Also give the mean and percentiles of these columns, or the share of each of their words
    #[arg(long, value_name = "A,B,...", value_parser = flags::columns)]
    columns: Option<Columns>,
    /// Give the share of levels that meet this, and the figures of those alone
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    condition: Option<String>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    recipe: RecipeArgs,
}

pub fn sweep(
    SweepArgs { vary, count, seed, columns, condition, threads, recipe }: SweepArgs,
) -> Outcome {
    let columns = columns.unwrap_or_default();
    let mut options = SweepOptions { recipe: recipe.0, vary, count: 0, seed, columns, condition };
    options.count = count.unwrap_or_else(|| options.usual_count());
    let sweep = |context: &_| run::sweep(&options, &mut console::stdout(), context);
    let report = threads.call(ShowBar::Always, sweep)?;
    let chart = terminal::text(terminal::sweep(console::stderr_ink(), &report));
    console::show(format!("\n{chart}Seed {}.", report.seed));
    report.caveat().iter().for_each(console::note);
    Ok(Answer::Yes)
}

/// Write an HTML page of charts and levels for a run, a pack or level files
#[derive(clap::Args)]
#[command(before_help = "Example:\n  keymaze report output/world-1 -o report.html")]
pub struct ReportArgs {
    /// The page to write, or - for stdout
    #[arg(short, long, value_name = "FILE", default_value = "report.html")]
    output: PathBuf,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
    /// The two columns of the expressive-range map [default: steps,difficulty]
    #[arg(long, value_name = "X,Y", value_parser = flags::two_columns)]
    heatmap: Option<[String; 2]>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    input: InputArgs,
}

pub fn report(ReportArgs { output, force, heatmap, threads, input }: ReportArgs) -> Outcome {
    let input = input.input()?;
    let options = heatmap.map_or_else(ReportOptions::default, |heatmap| ReportOptions { heatmap });
    if flags::is_dash(&output) {
        let report = |context: &_| view::report(&input, &options, context);
        console::print(threads.call(ShowBar::Never, report)?)?;
    } else {
        call::defer_interrupt();
        let write = |context: &_| view::report_to_file(&input, &options, &output, force, context);
        threads.call(ShowBar::Never, write)?;
        console::note(format!("Wrote {}", output.display()));
    }
    Ok(Answer::Yes)
}

/// Explain the columns of the stats, which expressions can use too
#[derive(clap::Args)]
pub struct ColumnsArgs {
    /// Print a Markdown table
    #[arg(long)]
    markdown: bool,
}

pub fn columns(args: ColumnsArgs) -> Outcome {
    let lines = if args.markdown { columns_as_markdown() } else { columns_as_table() };
    console::print(terminal::text(lines))?;
    Ok(Answer::Yes)
}

fn default_for(column: &Column) -> &'static str {
    match column.default_for {
        [] => "",
        [Provenance::Generated] => "generate",
        [Provenance::Read] => "analyze",
        _ => "both",
    }
}

fn meaning(column: &Column) -> String {
    let meaning = column.meaning.replace(SPLIT_OPTION, "--split");
    if column.is_plain_only { meaning + " Empty with mechanics." } else { meaning }
}

fn columns_as_markdown() -> Vec<String> {
    let row = |column: &Column| {
        format!("| `{}` | {} | {} |", column.name, default_for(column), meaning(column))
    };
    let header = ["| column | default in | meaning |", "| --- | --- | --- |"].map(String::from);
    header.into_iter().chain(COLUMNS.iter().map(row)).collect()
}

fn columns_as_table() -> Vec<String> {
    let ink = console::stdout_ink();
    let width = console::columns().saturating_sub(29).max(30);
    let mut rows = vec![["column", "default in", "meaning"].map(String::from).to_vec()];
    for column in &COLUMNS {
        let mut first = [ink.cyan(column.name), default_for(column).to_owned()];
        for line in terminal::wrap(&meaning(column), width) {
            rows.push(std::mem::take(&mut first).into_iter().chain([line]).collect());
        }
    }
    terminal::table(ink, "<<<", &rows)
}
