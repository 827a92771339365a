//! `keymaze pack`.

use std::path::{Path, PathBuf};

use clap::builder::PossibleValue;

use super::exit::{Answer, Ending, Failure};
use super::input::ReadArgs;
use super::recipe::RecipeArgs;
use super::spacing::SpacingArgs;
use super::watcher::{ShowBar, Threads};
use super::{console, summary, values};
use crate::format::Export;
use crate::measure::Columns;
use crate::pack::{
    self, Course, Curve, Edit, PackOptions, PackReport, Remedy, SearchOptions, UpdateOptions,
};
use crate::search::Span;
use crate::store::Folder;
use crate::view::terminal;
use crate::words::{counted, number};

/// What fixes a pack's slots and place, and so cannot change in an update.
const FIXED: [&str; 8] = ["count", "range", "curve", "targets", "by", "name", "output", "force"];

/// Build a pack: solvable levels in playing order, along a curve, with no look-alikes
#[derive(clap::Args)]
#[command(before_help = "Examples:
  keymaze pack -n 30 --range 20..85 --curve waves -o output/world-1
  keymaze pack -n 10 --by steps --range 30..120 --tolerance 0 --export unity
  keymaze pack --update output/world-1 --replace 12,27")]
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
    /// How far a level may be from its target [default: 2]
    #[arg(long, value_name = "T", value_parser = values::real)]
    tolerance: Option<f64>,
    /// Only levels that meet this
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    condition: Option<String>,
    /// Choose from the levels in these files instead of making new ones
    #[arg(long, value_name = "FILE", num_args = 1..)]
    from: Vec<PathBuf>,
    /// Keep out the levels in these files, and their look-alikes
    #[arg(long, value_name = "FILE", num_args = 1..)]
    exclude: Vec<PathBuf>,
    #[command(flatten)]
    spacing: SpacingArgs,
    /// Levels to try for each slot [default: 1,000,000 for steps at 20x15; fewer for slower measures]
    #[arg(long, value_name = "N", value_parser = values::whole)]
    budget: Option<u64>,
    /// The seed [default: chosen at random, and shown]
    #[arg(long, value_name = "S", value_parser = values::whole)]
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
    /// Revise this pack: accept the edits made to its levels.txt, and refill the --replace slots
    #[arg(long, value_name = "DIR", conflicts_with_all = FIXED)]
    update: Option<PathBuf>,
    /// The slots to refill, counted from 1
    #[arg(long, value_name = "SLOT,...", value_delimiter = ',', requires = "update")]
    replace: Vec<u64>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    recipe: RecipeArgs,
}

pub fn run(args: Args) -> Ending {
    let read = args.read.input()?;
    let search = SearchOptions {
        tolerance: args.tolerance,
        condition: args.condition,
        from: read.clone().with_sources(values::sources(&args.from)),
        exclude: read.with_sources(values::sources(&args.exclude)),
        spacing: args.spacing.spacing(),
        budget: args.budget,
        seed: args.seed,
    };
    let (recipe, columns, export) = (args.recipe.options(), args.columns, args.export);
    if let Some(path) = &args.update {
        if recipe.config.is_some() || !recipe.settings.is_empty() {
            return Err(Failure::usage(
                "--update uses the pack's own recipe; to change that, edit its config.toml",
            ));
        }
        return update(
            path,
            &UpdateOptions { replace: args.replace, search, columns, export },
            args.threads,
        );
    }
    if args.output.as_deref().is_some_and(values::is_dash) {
        return Err(Failure::usage(
            "a pack is a folder, and cannot go to stdout; name one with -o",
        ));
    }
    let course =
        Course { count: args.count, range: args.range, curve: args.curve, targets: args.targets };
    let (name, by, force) = (args.name, args.by, args.force);
    let options = PackOptions { recipe, name, by, course, search, columns, export, force };
    let build = |context: &_| pack::build(&options, values::output(args.output), context);
    let report = args.threads.call(ShowBar::Always, build)?;
    show(&report);
    if !report.is_complete() {
        warn_of_misses(&report);
    }
    Ok(Answer::yes_if(report.is_complete()))
}

fn update(path: &Path, options: &UpdateOptions, threads: Threads) -> Ending {
    let folder = Folder::Disk(path.to_owned());
    let report =
        threads.call(ShowBar::Always, |context| pack::update(&folder, options, context))?;
    for edit in &report.edits {
        console::warn(match edit {
            Edit::OffTarget { slot, value, target } => {
                format!(
                    "slot {slot} is now at {}, off its target of {}",
                    number(*value),
                    number(*target)
                )
            }
            Edit::Spoilt { slot, fault } => {
                format!("the level in slot {slot} {fault}; mend it, or --replace it")
            }
        });
    }
    let pack = &report.pack;
    if pack.written.is_none() {
        if !report.edits.iter().any(|edit| matches!(edit, Edit::Spoilt { .. })) {
            warn_of_misses(pack);
        }
        console::warn(format!("{} was left as it was", path.display()));
        return Ok(Answer::No);
    }
    show(pack);
    let empty: Vec<_> = pack.empty_slots().map(|slot| slot.slot.to_string()).collect();
    if !empty.is_empty() {
        let lacking = counted(empty.len(), "level");
        console::warn(format!(
            "the pack lacks {lacking}; fill them with --replace {}",
            empty.join(",")
        ));
    }
    Ok(Answer::yes_if(empty.is_empty()))
}

fn show(pack: &PackReport) {
    console::show(terminal::pack::overview(console::stderr_ink(), pack));
    if let Some(written) = &pack.written {
        summary::announce(written);
    }
}

fn warn_of_misses(pack: &PackReport) {
    let flags = |remedy: &Remedy| match remedy {
        Remedy::NearerTargets => "narrow --range or raise --tolerance",
        Remedy::LessSpacing => "lower --min-layout-distance or --min-route-distance",
        Remedy::LooserCondition => "loosen --where",
        Remedy::MoreLevels => "give more levels to --from",
        Remedy::LongerSearch => {
            "raise --budget, or allow more in the recipe (--size, --keys, --ensure-solvable)"
        }
    };
    let fixes = Vec::from_iter(pack.remedies.iter().map(flags)).join("; or ");
    console::warn(format!("{}\nTo fill them: {fixes}.", terminal::pack::misses(pack)));
}

fn curve(curve: Curve) -> PossibleValue {
    PossibleValue::new(curve.name()).help(match curve {
        Curve::Ramp => "Evenly from low to high, and never down",
        Curve::Waves => "Climbs that each end in a breather and begin higher than the last",
        Curve::Flat => "All in the middle of the range",
    })
}
