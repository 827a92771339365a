//! `keymaze pack`.

mod edits;
mod outcome;

use std::path::PathBuf;

use clap::builder::PossibleValue;
use edits::{EditArgs, Slots};
use engine::measure::Columns;
use engine::solve::Objective;

use super::exit::{Ending, Failure};
use super::input::ReadArgs;
use super::recipe::RecipeArgs;
use super::spacing::SpacingArgs;
use super::values;
use super::watcher::{ShowBar, Threads};
use crate::edit;
use crate::format::Export;
use crate::pack::{self, Course, Curve, PackOptions, SearchOptions, UpdateOptions};
use crate::search::Span;
use crate::store::Folder;

/// Build a pack: solvable levels in playing order, along a curve, with no look-alikes
#[derive(clap::Args)]
#[command(before_help = "Examples:
  keymaze pack -n 30 --range 20..85 --curve waves -o output/world-1
  keymaze pack --preset puzzle -n 10 --by trickiness --export unity
  keymaze pack --from my-levels/ --as-given -o output/mine
  keymaze pack --update output/world-1 --replace 12,27 --move 9:4 --extend 5")]
pub struct Args {
    /// Levels in the pack [default: 20]
    #[arg(short = 'n', long, value_name = "N", value_parser = values::count)]
    count: Option<u64>,
    /// The measure that the curve is of: a column, or an expression [default: difficulty]
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    by: Option<String>,
    /// The lowest and highest target [default: what the recipe yields]
    #[arg(long, value_name = "LO..HI", allow_hyphen_values = true)]
    range: Option<Span>,
    /// How the targets run [default: ramp]
    #[arg(long, value_parser = values::one_of(Curve::ALL.to_vec(), curve))]
    curve: Option<Curve>,
    /// Each slot's target, in place of a curve
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', allow_hyphen_values = true)]
    #[arg(value_parser = values::real)]
    targets: Vec<f64>,
    /// How far a level may be from its target [default: 2; less for a measure such as order_miss]
    #[arg(long, value_name = "T", value_parser = values::real)]
    tolerance: Option<f64>,
    /// Only levels that meet this
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    condition: Option<String>,
    /// Choose from the levels in these files instead of making new ones
    #[arg(long, value_name = "FILE", num_args = 1..)]
    from: Vec<PathBuf>,
    /// Take all the levels of --from, in their order and under their names
    #[arg(long, requires = "from", conflicts_with_all = ["count", "range", "curve", "targets"])]
    as_given: bool,
    /// What par and the route are the best by: shortest, cheapest or safest [default: shortest]
    #[arg(long, value_name = "GOAL")]
    objective: Option<Objective>,
    /// Keep out the levels in these files, and their look-alikes
    #[arg(long, value_name = "FILE", num_args = 1..)]
    exclude: Vec<PathBuf>,
    #[command(flatten)]
    spacing: SpacingArgs,
    /// Levels to try for each slot [default: 1,000,000 for steps at 20x15; fewer for slower measures]
    #[arg(long, value_name = "N", value_parser = values::whole)]
    budget: Option<u64>,
    /// The seed: a number, a date or a word [default: chosen at random, and shown]
    #[arg(long, value_name = "S", value_parser = values::seed)]
    seed: Option<u64>,
    /// What the levels are named after [default: the folder's name]
    #[arg(long)]
    name: Option<String>,
    /// The columns of stats.csv, or `all`
    #[arg(long, value_name = "A,B,...", value_parser = values::columns)]
    columns: Option<Columns>,
    /// Also write the levels in these formats
    #[arg(long, value_name = "FORMAT", value_delimiter = ',', value_parser = values::export())]
    export: Vec<Export>,
    /// The pack's folder [default: output/RECIPE-pack-SEED]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Replace an earlier run or pack in that folder; other files in it are left alone
    #[arg(long)]
    force: bool,
    /// Replace files even if they were edited after keymaze wrote them
    #[arg(long)]
    discard_edits: bool,
    /// Say what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    edits: EditArgs,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    recipe: RecipeArgs,
}

pub fn run(args: Args) -> Ending {
    let (read, edits, dry_run) = (args.read.input()?, args.edits, args.dry_run);
    let reading = |paths: &[PathBuf]| read.clone().with_sources(values::sources(paths));
    let search = SearchOptions {
        tolerance: args.tolerance,
        condition: args.condition,
        from: reading(&args.from),
        exclude: reading(&args.exclude),
        spacing: args.spacing.spacing(),
        budget: args.budget,
        seed: args.seed,
    };
    let course = Course {
        count: args.count.or(edits.extend),
        range: args.range,
        curve: args.curve,
        targets: args.targets,
    };
    let (recipe, objective, columns, export) =
        (args.recipe.options(), args.objective, args.columns, args.export);

    let Some(path) = &edits.update else {
        if let Some(flag) = edits.first_given() {
            return Err(Failure::usage(format!(
                "{flag} revises a pack; name it with --update DIR, in place of -o"
            )));
        }
        if args.output.as_deref().is_some_and(values::is_dash) {
            return Err(Failure::usage(
                "a pack is a folder, and cannot go to stdout; name one with -o",
            ));
        }
        let (name, by, as_given) = (args.name, args.by, args.as_given);
        let overwrite = values::overwrite(args.force, args.discard_edits)?;
        let options = PackOptions {
            recipe,
            name,
            by,
            course,
            search,
            as_given,
            objective,
            columns,
            export,
            overwrite,
            dry_run,
        };
        let build = |context: &_| pack::build(&options, values::output(args.output), context);
        return Ok(outcome::built(&args.threads.call(ShowBar::Always, build)?, dry_run)?);
    };
    if recipe.config.is_some() || !recipe.settings.is_empty() {
        return Err(Failure::usage(
            "--update uses the pack's own recipe; to change that, edit its config.toml",
        ));
    }
    if edits.extend.is_none()
        && (course.range.is_some() || course.curve.is_some() || !course.targets.is_empty())
    {
        return Err(Failure::usage(
            "in an update, --range, --curve and --targets are of new slots; add --extend N",
        ));
    }
    let each = |lists: &[Slots]| lists.iter().flat_map(|Slots(range)| range.clone()).collect();
    let options = UpdateOptions {
        put: Vec::new(),
        replace: each(&edits.replace),
        remove: each(&edits.remove),
        moves: edits.moves,
        insert: edits.insert.into_iter().map(|(slot, file)| (slot, reading(&[file]))).collect(),
        extend: edits.extend.map(|_| course),
        search,
        objective,
        columns,
        export,
        discard_edits: args.discard_edits,
        dry_run,
    };
    let folder = Folder::Disk(path.clone());
    let report = args
        .threads
        .call(ShowBar::Always, |context| edit::update_pack(&folder, &options, context))?;
    Ok(outcome::updated(&report, path, dry_run)?)
}

fn curve(curve: Curve) -> PossibleValue {
    PossibleValue::new(curve.name()).help(match curve {
        Curve::Ramp => "Evenly from low to high, and never down",
        Curve::Waves => "Climbs that each end in a breather and begin higher than the last",
        Curve::Flat => "All in the middle of the range",
    })
}
