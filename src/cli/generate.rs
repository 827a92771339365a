//! The commands that make levels from a recipe: `generate`, `evolve` and `presets`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use engine::generate::{Preset, Recipe};
use engine::measure::Columns;

use super::call::{self, ShowBar, Threads};
use super::exit::{Answer, Failure, Outcome};
use super::flags::{self, ReadArgs, RecipeArgs, SelectArgs, SpacingArgs};
use super::{advice, console, summary};
use crate::batch::{Bins, Input, Rows};
use crate::config::{game, preset_file, preset_summary};
use crate::format::Export;
use crate::job::Error;
use crate::run::{self, Remainder, RunOptions, RunReport};
use crate::search::{self, EvolveOptions, Goal};
use crate::store::CONFIG;
use crate::view::terminal;
use crate::words::{counted, grouped, list, number, optional, short_list};

/// Make a batch of levels, solve and measure them, and write the stats and the solvable ones
#[derive(clap::Args)]
#[command(before_help = "Examples:
  keymaze generate
  keymaze generate -n 1e6 --seed 7 --preset dungeon
  keymaze generate --keep 50 --where 'difficulty > 60' -o output/hard
  keymaze generate --keep 400 --balance tier --split train=80,test=20 --export npy")]
pub struct GenerateArgs {
    /// Candidates to make [default: 10,000, or 100 with mechanics; with --keep, the most to try: 100 a level, and at least 10,000,000, or 2,000 with mechanics]
    #[arg(short = 'n', long, value_name = "N", value_parser = flags::count)]
    count: Option<u64>,
    /// Stop once this many levels are kept
    #[arg(long, value_name = "K", value_parser = flags::count)]
    keep: Option<u64>,
    /// The seed: a number, a date or a word [default: chosen at random, and shown]
    #[arg(long, value_name = "S", value_parser = flags::seed)]
    seed: Option<u64>,
    /// Begin at this place in the seed's sequence, for a shard or to carry on [default: 0]
    #[arg(long, value_name = "I", value_parser = flags::whole)]
    first_index: Option<u64>,
    /// Keep as many levels in each bin of this measure, such as tier or steps, searching for rare ones
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    balance: Option<String>,
    /// The bins of --balance: how many, or their edges such as 0,25,50,100 [default: 5]
    #[arg(long, value_name = "N|EDGES", allow_hyphen_values = true)]
    bins: Option<Bins>,
    /// The columns of stats.csv, or `all`; `keymaze columns` explains them
    #[arg(long, value_name = "A,B,...", value_parser = flags::columns)]
    columns: Option<Columns>,
    /// Which levels get a row in stats.csv [default: all; with --keep, kept]
    #[arg(long, value_name = "ROWS")]
    #[arg(value_parser = flags::one_of(&Rows::ALL, Rows::name))]
    stats: Option<Rows>,
    /// Write no levels.txt
    #[arg(long)]
    no_levels: bool,
    /// Also write the kept levels in these formats
    #[arg(long, value_name = "FORMAT", value_delimiter = ',', value_parser = flags::one_of(&Export::ALL, Export::name))]
    export: Vec<Export>,
    /// Draw the tiled and tmj exports with this tileset of yours (.tsx or .tsj)
    #[arg(long, value_name = "FILE")]
    tileset: Option<PathBuf>,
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

pub fn generate(args: GenerateArgs) -> Outcome {
    let options = RunOptions {
        recipe: args.recipe.0,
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
        tileset: args.tileset,
        overwrite: flags::overwrite(args.force, args.discard_edits)?,
    };
    let began = Instant::now();
    let report = if args.output.as_deref().is_some_and(flags::is_dash) {
        let generate = |context: &_| run::generate_to_stream(&options, io::stdout(), context);
        args.threads.call(ShowBar::IfStdoutIsPiped, generate)?
    } else {
        let generate = |context: &_| run::generate(&options, flags::output(args.output), context);
        args.threads.call(ShowBar::Always, generate)?
    };
    if !console::is_quiet() {
        show(&report, began.elapsed().as_secs_f64());
    }
    if let Some(written) = &report.written {
        summary::written(written);
    }
    if let Some(rest) = report.rest {
        console::warn(format!("interrupted; to carry on: {}", resume_command(&report, rest)));
        return Err(Failure::Interrupted);
    }
    if report.counts.bins.is_empty() || report.lacks_levels() {
        summary::explain_losses(&report.counts, report.lacks_levels());
    }
    if let Some(warning) = shortfall(&report) {
        console::warn(warning);
    } else if report.keep.is_none() && report.written.is_some() {
        console::note("For exactly N solvable levels, add --keep N.");
    }
    Ok(Answer::yes_if(!report.fell_short()))
}

/// What the run lacks, if anything, with the flags that fix it.
fn shortfall(report: &RunReport) -> Option<String> {
    let fix = if report.fell_short() && !report.lacks_levels() {
        "with --keep N, each part gets its exact share of N, and one at least if N allows"
    } else if report.keep.is_some() && report.counts.gave_up {
        return Some(report.shortfall());
    } else if report.keep.is_none() || !report.fell_short() {
        return None;
    } else if report.counts.bins.is_empty() {
        "raise --count, or loosen --where or the recipe"
    } else {
        "choose other --bins, or a recipe that allows more"
    };
    Some(format!("{}; {fix}", report.shortfall()))
}

fn show(report: &RunReport, seconds: f64) {
    let RunReport { name, seed, counts, .. } = report;
    let ink = console::stderr_ink();
    let made = counted(counts.candidates, "level");
    console::note(format!("Made {made} from {name} with seed {seed} in {seconds:.2} s"));
    console::show(terminal::solvability(ink, counts));
    if counts.kept != counts.solvable().count {
        console::note(format!("Kept {}", grouped(counts.kept)));
    }
    if !counts.parts.is_empty() {
        let parts = counts.parts.iter().map(|part| format!("{} {}", part.name, grouped(part.kept)));
        console::note(format!("Split into {}", list(parts)));
    }
    if !counts.bins.is_empty() {
        console::show(format!(
            "\n{}",
            terminal::text(terminal::bins(ink, &counts.bins)).trim_end()
        ));
    }
    if report.written.is_some() {
        let overview = terminal::run_overview(ink, report, console::columns());
        if !overview.is_empty() {
            console::show(format!("\n{}", terminal::text(overview)));
        }
    }
}

/// The command that makes the `rest` of the run.
fn resume_command(report: &RunReport, Remainder { first_index, count, keep }: Remainder) -> String {
    let same = match report.written.as_ref().and_then(|written| written.folder.as_ref()) {
        Some(folder) => {
            format!("keymaze generate --config {}", advice::shell_path(&folder.join(CONFIG)))
        }
        None => format!("the same flags and --seed {}", report.seed),
    };
    let keep = keep.map_or(String::new(), |keep| format!(" --keep {keep}"));
    format!("{same} --first-index {first_index} -n {count}{keep}")
}

/// Mutate a recipe's levels in search of the most extreme ones, and print those
#[derive(clap::Args)]
#[command(before_help = "Examples:
  keymaze evolve --maximize steps --keys 5 > longest.txt
  keymaze evolve --maximize greedy_regret --where 'steps <= 60' -n 10
  keymaze evolve --from crypt.txt --keep-walls --maximize trickiness")]
#[command(group(clap::ArgGroup::new("goal").required(true)))]
pub struct EvolveArgs {
    /// The expression to make as great as can be
    #[arg(long, value_name = "EXPR", group = "goal", allow_hyphen_values = true)]
    maximize: Option<String>,
    /// The expression to make as small as can be
    #[arg(long, value_name = "EXPR", group = "goal", allow_hyphen_values = true)]
    minimize: Option<String>,
    /// Levels to print, all different from each other
    #[arg(short = 'n', long, value_name = "N", default_value_t = EvolveOptions::DEFAULT_COUNT)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=10_000))]
    count: u16,
    /// Improve the levels in these files, each keeping its size and its numbers of pieces
    #[arg(long, value_name = "FILE", num_args = 1..)]
    from: Vec<PathBuf>,
    /// Leave their walls alone, and move only the pieces
    #[arg(long, requires = "from")]
    keep_walls: bool,
    /// Only levels that meet this
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    condition: Option<String>,
    /// Levels to try in all [default: 4,000,000 for steps at 20x15; fewer for slower measures]
    #[arg(long, value_name = "N", value_parser = flags::whole)]
    budget: Option<u64>,
    /// The seed: a number, a date or a word [default: chosen at random, and shown]
    #[arg(long, value_name = "S", value_parser = flags::seed)]
    seed: Option<u64>,
    #[command(flatten)]
    spacing: SpacingArgs,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    recipe: RecipeArgs,
}

pub fn evolve(args: EvolveArgs) -> Outcome {
    let goal = match args.maximize {
        Some(by) => Goal::Maximize(by),
        None => Goal::Minimize(args.minimize.unwrap_or_default()),
    };
    let options = EvolveOptions {
        goal,
        recipe: args.recipe.0,
        from: args.read.input()?.with_sources(flags::sources(&args.from)),
        keep_walls: args.keep_walls,
        count: args.count,
        condition: args.condition,
        spacing: args.spacing.spacing(),
        budget: args.budget,
        seed: args.seed,
    };
    let report = args.threads.call(ShowBar::Always, |context| search::evolve(&options, context))?;
    console::print(report.text(call::solver()?))?;
    if !report.levels.is_empty() {
        let reached = short_list(report.levels.iter().map(|scored| number(scored.value)), 10);
        console::note(format!(
            "Seed {}: `{}` reached {reached}; the best {} had {}.",
            report.seed,
            report.by,
            if args.from.is_empty() { "random level" } else { "level given" },
            optional(report.best_at_start)
        ));
    }
    let found = report.levels.len();
    let wanted = usize::from(args.count);
    if found < wanted {
        let fix = "loosen --where, --min-layout-distance, --min-route-distance or the recipe";
        console::warn(format!(
            "only {} of {wanted} could be found; {fix}",
            counted(found, "level")
        ));
    }
    Ok(Answer::yes_if(found == wanted))
}

/// List the built-in recipes with a sample level each, or print one to edit
#[derive(clap::Args)]
#[command(
    before_help = "Example:\n  keymaze presets dungeon > mine.toml\n  keymaze generate --config mine.toml"
)]
pub struct PresetsArgs {
    /// The preset to print as a recipe file
    name: Option<String>,
}

/// The seed whose first level each preset shows.
const SAMPLE_SEED: u64 = 1;

pub fn presets(args: PresetsArgs) -> Outcome {
    match args.name {
        Some(name) if game::is_named(&name) => console::print(game::FILE)?,
        Some(name) => {
            console::print(preset_file(game::recipe_preset(&name).map_err(Error::Recipe)?))?
        }
        None => list_presets()?,
    }
    Ok(Answer::Yes)
}

fn list_presets() -> Result<(), Failure> {
    let mut out = console::stdout();
    for preset in Preset::all() {
        let sample = Recipe::preset(preset.name).and_then(|recipe| recipe.level(SAMPLE_SEED, 0));
        let sample = sample.map_err(Error::Recipe)?;
        writeln!(out, "{}: {}\n", preset.name, preset_summary(preset_file(preset)))?;
        for row in sample.to_string().lines().filter(|line| !line.contains(':')) {
            writeln!(out, "    {row}")?;
        }
        writeln!(out)?;
    }
    writeln!(out, "{}: {}\n", game::NAME, preset_summary(game::FILE))?;
    writeln!(out, "    keymaze pack --preset {}\n", game::NAME)?;
    out.flush()?;
    console::note(
        "Use one with `keymaze generate --preset NAME`; print it with `keymaze presets NAME`.",
    );
    Ok(())
}
