//! The commands that work through level files: `analyze`, `filter`, `check`, `repair` and `convert`.

use std::io::{self, BufWriter, Seek, Write};
use std::path::PathBuf;

use engine::measure::Columns;
use serde_json::json;
use tempfile::SpooledTempFile;

use super::call::{self, ShowBar, Threads};
use super::exit::{Answer, Failure, Outcome, outcome_of};
use super::flags::{self, InputArgs, SelectArgs};
use super::{advice, console, summary};
use crate::batch::{self, AnalyzeOptions, FilterOptions};
use crate::convert::{self, ConvertOptions, Target};
use crate::format::Legend;
use crate::job::Receiver;
use crate::review::{CheckOptions, CheckReport, RepairReport, describe};
use crate::store::Source;
use crate::view::terminal::{self, Ink};
use crate::words::{counted, printable, short_list};

/// Print the stats CSV of levels from files
#[derive(clap::Args)]
#[command(before_help = "Examples:
  keymaze analyze my-levels/ > stats.csv
  keymaze analyze crypt.txt --columns name,steps,difficulty,death_rate")]
pub struct AnalyzeArgs {
    /// These columns in this order, or `all`; `keymaze columns` explains them
    #[arg(long, value_name = "A,B,...", value_parser = flags::columns)]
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

pub fn analyze(args: AnalyzeArgs) -> Outcome {
    let mut options = AnalyzeOptions {
        condition: args.condition,
        keep_invalid: args.keep_invalid,
        hint_wording: advice::flag,
        ..AnalyzeOptions::default()
    };
    options.columns = args.columns.unwrap_or(options.columns);
    let input = args.input.input()?;
    let analyze = |context: &_| batch::analyze(&input, &options, io::stdout(), context);
    summary::explain_losses(&args.threads.call(ShowBar::IfStdoutIsPiped, analyze)?, false);
    Ok(Answer::Yes)
}

/// Print the solvable levels that meet a condition
#[derive(clap::Args)]
#[command(before_help = "Examples:
  keymaze filter my-levels/ > solvable.txt
  keymaze filter output/run --where 'keys >= 3' --sort difficulty --reverse --top 10")]
pub struct FilterArgs {
    /// Order the levels by this, least first
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    sort: Option<String>,
    /// Greatest first
    #[arg(long, requires = "sort")]
    reverse: bool,
    /// Only the first N
    #[arg(long, value_name = "N", value_parser = flags::count)]
    top: Option<u64>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    select: SelectArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub fn filter(FilterArgs { sort, reverse, top, threads, select, input }: FilterArgs) -> Outcome {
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

/// Report what is wrong with each level, and what in it is pointless
#[derive(clap::Args)]
#[command(before_help = "Examples:
  keymaze check my-levels/
  keymaze check crypt.txt --what-if")]
pub struct CheckArgs {
    /// Map how the steps change when each square is blocked or opened (up to 16,384 squares)
    #[arg(long)]
    what_if: bool,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    input: InputArgs,
}

pub fn check(args: CheckArgs) -> Outcome {
    let input = args.input.input()?;
    let options = CheckOptions { what_if: args.what_if };
    let printer = CheckPrinter {
        out: console::stdout(),
        json: args.json,
        ink: console::stdout_ink(),
        columns: console::columns(),
        list: SpooledTempFile::new(1 << 20),
        levels: 0,
    };
    let check = |context: &_| batch::check(&input, &options, printer, context);
    let totals = args.threads.call(ShowBar::Never, check)?;
    if totals.invalid > 0 && !input.skip_invalid {
        let invalid = counted(totals.invalid, "level");
        return Err(Failure::usage(format!("{invalid} could not be read; see above")));
    }
    outcome_of(totals)
}

struct CheckPrinter {
    out: BufWriter<io::Stdout>,
    json: bool,
    ink: Ink,
    columns: usize,
    /// A line for each level, to end with. On disk once it is long.
    list: SpooledTempFile,
    levels: u64,
}

impl Receiver<CheckReport> for CheckPrinter {
    fn receive(&mut self, report: CheckReport) -> io::Result<()> {
        let ink = self.ink;
        self.levels += 1;
        match &report {
            CheckReport::Valid(findings) if self.json => writeln!(self.out, "{}", json!(findings)),
            CheckReport::Valid(findings) => {
                writeln!(self.list, "{}", terminal::verdict(ink, findings))?;
                let lines = terminal::findings(ink, findings, self.columns);
                writeln!(self.out, "{}", terminal::text(lines))
            }
            CheckReport::Invalid(error) if self.json => {
                let mut object = json!(report);
                object["error"] = advice::read_error(error).into();
                writeln!(self.out, "{object}")
            }
            CheckReport::Invalid(error) => {
                let message = printable(&advice::read_error(error));
                let first_line = message.lines().next().unwrap_or_default();
                writeln!(self.list, "{}  {first_line}", ink.bad("invalid   "))?;
                writeln!(self.out, "{} {message}\n", ink.bad("invalid:"))
            }
        }
    }

    fn finish(&mut self) -> io::Result<()> {
        if self.levels > 1 {
            self.list.rewind()?;
            io::copy(&mut self.list, &mut self.out)?;
        }
        self.out.flush()
    }
}

/// Print each level made solvable by turning the fewest walls, hazards or pieces of mechanics to floor
#[derive(clap::Args)]
#[command(before_help = "Example:\n  keymaze repair crypt.txt > fixed.txt")]
pub struct RepairArgs {
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    input: InputArgs,
}

pub fn repair(args: RepairArgs) -> Outcome {
    let input = args.input.input()?;
    // A level that cannot be fixed is printed as it is, so that none goes missing.
    let printer = console::Printer::new(|report: RepairReport| {
        explain_repair(&report);
        format!("{}\n", report.level())
    });
    let totals =
        args.threads.call(ShowBar::Never, |context| batch::repair(&input, printer, context))?;
    outcome_of(totals)
}

fn explain_repair(report: &RepairReport) {
    let title = describe(&report.entry);
    match &report.repair {
        None if report.is_undecided => {
            console::warn(format!("{title} is undecided, and is left as it is"));
        }
        None => {
            let why = "its gates or its closed door are in the way; `keymaze check` shows where";
            console::warn(format!("{title} cannot be fixed by clearing squares: {why}"));
        }
        Some(repair) if repair.cleared.is_empty() => {}
        Some(repair) => {
            let claim =
                if repair.minimal { "the fewest possible" } else { "which may not be the fewest" };
            let count = counted(repair.cleared.len(), "change");
            let changes = short_list(report.changes(), 1_000);
            console::note(format!("{title}: {count}, {claim}: cleared {changes}"));
        }
    }
}

/// Move levels between formats
#[derive(clap::Args)]
#[command(before_help = "Examples:
  keymaze convert levels.txt --to json -o levels.json
  keymaze convert my-pack --to unity -o MyGame/Assets
  keymaze convert my-pack --to tmj --tileset art/dungeon.tsx -o game/maps
  keymaze convert my-pack --to print -o book.html
  keymaze convert maze.txt --legend 'X=wall,@=start' --write-legend standard --to text")]
pub struct ConvertArgs {
    #[command(flatten)]
    input: InputArgs,
    /// The format to write; html is a page to play the levels in, svg a picture of each, and print a puzzle book
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    #[arg(value_parser = flags::one_of(&Target::all(), Target::name))]
    to: Target,
    /// A file, or a folder for npy, unity, tiled, tmj, and many CSV grids or pictures [default: stdout]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Replace files that are there already
    #[arg(long)]
    force: bool,
    /// Write text or CSV in these symbols, or `standard` ones [default: those of --legend]
    #[arg(long, value_name = "LEGEND", allow_hyphen_values = true)]
    write_legend: Option<String>,
    /// Write Unity assets for your own class, as this asset shows it
    #[arg(long, value_name = "ASSET")]
    like: Option<PathBuf>,
    /// Write them even if your class cannot hold all that their answers depend on
    #[arg(long, requires = "like")]
    accept_losses: bool,
    /// Draw the best route on each svg picture
    #[arg(long)]
    route: bool,
    /// Draw tiled or tmj maps with this tileset of yours (.tsx or .tsj)
    #[arg(long, value_name = "FILE")]
    tileset: Option<PathBuf>,
    /// The pack's name in Unity, which decides its GUIDs, of the Tiled world, or of the page or book [default: the input's]
    #[arg(long)]
    name: Option<String>,
}

pub fn convert(args: ConvertArgs) -> Outcome {
    let input = args.input.input()?;
    let context = call::plain_context()?;
    let legends = [args.input.legend(), args.write_legend.as_deref()];
    let options = ConvertOptions {
        to: args.to,
        write_legend: match args.write_legend.as_deref() {
            None => None,
            Some("standard") => Some(Legend::default()),
            Some(given) => Some(flags::read_legend(given)?),
        },
        like: args.like.map(Source::Path),
        accept_losses: args.accept_losses,
        tileset: args.tileset,
        route: args.route,
        name: args.name,
        force: args.force,
        also_read: legends.into_iter().flatten().map(PathBuf::from).collect(),
    };
    let Some(path) = args.output.filter(|path| !flags::is_dash(path)) else {
        let report = convert::to_stream(&input, &options, &mut console::stdout(), &context)?;
        report.losses.iter().for_each(console::warn);
        return Ok(Answer::Yes);
    };
    // Winding down removes what was staged. A wait on stdin could not be wound down.
    if !input.sources.iter().any(|source| matches!(source, Source::Stdin)) {
        call::defer_interrupt();
    }
    let report = convert::to_path(&input, &options, &path, &context)?;
    report.losses.iter().for_each(console::warn);
    if !report.leftovers.is_empty() {
        let folder = if path.is_dir() { &path } else { path.parent().unwrap_or(&path) };
        console::warn(format!(
            "{} also holds {}, which this export did not write; remove what is out of date",
            if folder.as_os_str().is_empty() { ".".into() } else { folder.to_string_lossy() },
            short_list(&report.leftovers, 3)
        ));
    }
    console::note(format!("Wrote {} to {}", counted(report.levels, "level"), path.display()));
    Ok(Answer::Yes)
}
