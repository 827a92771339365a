//! `pack`, which builds and revises a pack, and `verify`, which checks one or a run.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::builder::PossibleValue;
use engine::expr::number;
use engine::measure::Columns;
use engine::solve::Objective;

use super::call::{ShowBar, Threads};
use super::exit::{Answer, Failure, Outcome};
use super::flags::{self, ReadArgs, RecipeArgs, SpacingArgs};
use super::{advice, console, summary};
use crate::batch::Input;
use crate::edit;
use crate::format::Export;
use crate::pack::{
    Change, Curve, PackOptions, PackReport, Progression, SearchOptions, Suggestion, UpdateOptions,
    UpdateReport,
};
use crate::search::Span;
use crate::store::Folder;
use crate::verify::{self, Difference};
use crate::view::terminal;
use crate::words::{counted, printable};

const REVISING: &str = "Revising a pack";
/// More than any pack has.
const MOST_SLOTS: u64 = 1_000_000;

/// Build a pack: solvable levels in playing order, along a curve, with no look-alikes
#[derive(clap::Args)]
#[command(before_help = "Examples:
  keymaze pack -n 30 --range 20..85 --curve waves -o output/world-1
  keymaze pack --preset puzzle -n 10 --by trickiness --export unity
  keymaze pack --preset adventure -o output/game
  keymaze pack --preset ice --size 7x6..12x9
  keymaze pack --from my-levels/ --as-given -o output/mine
  keymaze pack --update output/world-1 --replace 12,27 --move 9:4 --extend 5")]
pub struct PackArgs {
    /// Levels in the pack [default: 20]
    #[arg(short = 'n', long, value_name = "N", value_parser = flags::count)]
    count: Option<u64>,
    /// The measure that the curve is of: a column, or an expression [default: difficulty; with mechanics, trickiness]
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    by: Option<String>,
    /// The lowest and highest target [default: what the recipe yields]
    #[arg(long, value_name = "LO..HI", allow_hyphen_values = true)]
    range: Option<Span>,
    /// How the targets run [default: ramp]
    #[arg(long, value_parser = flags::one_of(&Curve::ALL, curve))]
    curve: Option<Curve>,
    /// Each slot's target, in place of a curve
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', allow_hyphen_values = true)]
    #[arg(value_parser = flags::real)]
    targets: Vec<f64>,
    /// How far a level may be from its target [default: 2; less for a measure such as order_miss]
    #[arg(long, value_name = "T", value_parser = flags::real)]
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
    #[arg(long, value_name = "N", value_parser = flags::whole)]
    budget: Option<u64>,
    /// The seed: a number, a date or a word [default: chosen at random, and shown]
    #[arg(long, value_name = "S", value_parser = flags::seed)]
    seed: Option<u64>,
    /// What the levels are named after [default: the folder's name]
    #[arg(long)]
    name: Option<String>,
    /// The columns of stats.csv, or `all`
    #[arg(long, value_name = "A,B,...", value_parser = flags::columns)]
    columns: Option<Columns>,
    /// Also write the levels in these formats
    #[arg(long, value_name = "FORMAT", value_delimiter = ',', value_parser = flags::one_of(&Export::ALL, Export::name))]
    export: Vec<Export>,
    /// Draw the tiled and tmj exports with this tileset of yours (.tsx or .tsj)
    #[arg(long, value_name = "FILE")]
    tileset: Option<PathBuf>,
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

#[derive(clap::Args)]
struct EditArgs {
    /// Revise this pack: accept the edits made to its levels.txt, and make those below
    #[arg(long, value_name = "DIR", help_heading = REVISING)]
    #[arg(conflicts_with_all = ["count", "by", "name", "output", "force", "as_given"])]
    update: Option<PathBuf>,
    /// Refill these slots, counted from 1, such as 3,7 or 10..12
    #[arg(long, value_name = "SLOTS", value_delimiter = ',', value_parser = slots, help_heading = REVISING)]
    replace: Vec<RangeInclusive<u64>>,
    /// Take these slots out; their levels are kept in avoided.txt
    #[arg(long, value_name = "SLOTS", value_delimiter = ',', value_parser = slots, help_heading = REVISING)]
    remove: Vec<RangeInclusive<u64>>,
    /// Move the level in slot FROM so that it ends up in slot TO
    #[arg(long = "move", value_name = "FROM:TO", value_delimiter = ',', value_parser = slot_move, help_heading = REVISING)]
    moves: Vec<(u64, u64)>,
    /// Put the levels of this file in, the first of them as this slot
    #[arg(long, value_name = "SLOT:FILE", value_parser = insertion, help_heading = REVISING)]
    insert: Vec<(u64, PathBuf)>,
    /// Add this many slots at the end; the curve goes on, unless you give --range or --targets
    #[arg(long, value_name = "N", value_parser = flags::count, help_heading = REVISING)]
    extend: Option<u64>,
}

impl EditArgs {
    /// The first flag given that means nothing without `--update`.
    fn first_given(&self) -> Option<&'static str> {
        let given = [
            ("--replace", !self.replace.is_empty()),
            ("--remove", !self.remove.is_empty()),
            ("--move", !self.moves.is_empty()),
            ("--insert", !self.insert.is_empty()),
            ("--extend", self.extend.is_some()),
        ];
        given.into_iter().find(|(_, is_given)| *is_given).map(|(flag, _)| flag)
    }
}

impl PackArgs {
    /// Files are read as `read` would read them.
    fn search(&self, read: &Input) -> SearchOptions {
        SearchOptions {
            tolerance: self.tolerance,
            condition: self.condition.clone(),
            from: read.clone().with_sources(flags::sources(&self.from)),
            exclude: read.clone().with_sources(flags::sources(&self.exclude)),
            spacing: self.spacing.spacing(),
            budget: self.budget,
            seed: self.seed,
        }
    }

    fn course(&self, count: Option<u64>) -> Progression {
        Progression { count, range: self.range, curve: self.curve, targets: self.targets.clone() }
    }
}

pub fn pack(mut args: PackArgs) -> Outcome {
    let read = args.read.input()?;
    match args.edits.update.take() {
        Some(path) => update(args, &read, &path),
        None => build(args, &read),
    }
}

fn build(args: PackArgs, read: &Input) -> Outcome {
    if let Some(flag) = args.edits.first_given() {
        let message = format!("{flag} revises a pack; name it with --update DIR, in place of -o");
        return Err(Failure::usage(message));
    }
    if args.output.as_deref().is_some_and(flags::is_dash) {
        let message = "a pack is a folder, and cannot go to stdout; name one with -o";
        return Err(Failure::usage(message));
    }
    let options = PackOptions {
        course: args.course(args.count),
        search: args.search(read),
        recipe: args.recipe.0,
        name: args.name,
        by: args.by,
        as_given: args.as_given,
        objective: args.objective,
        columns: args.columns,
        export: args.export,
        tileset: args.tileset,
        overwrite: flags::overwrite(args.force, args.discard_edits)?,
        dry_run: args.dry_run,
    };
    let build = |context: &_| edit::build_pack(&options, flags::output(args.output), context);
    let report = args.threads.call(ShowBar::Always, build)?;
    let pack = &report.pack;
    show(pack, args.dry_run)?;
    report.outdated_files().for_each(console::warn);
    if !pack.is_complete() {
        warn_of_misses(pack);
    }
    Ok(Answer::yes_if(pack.is_complete()))
}

fn update(args: PackArgs, read: &Input, path: &Path) -> Outcome {
    if args.recipe.0.config.is_some() || !args.recipe.0.settings.is_empty() {
        let message = "--update uses the pack's own recipe; to change that, edit its config.toml";
        return Err(Failure::usage(message));
    }
    let has_targets = args.range.is_some() || args.curve.is_some() || !args.targets.is_empty();
    if has_targets && args.edits.extend.is_none() {
        let message =
            "in an update, --range, --curve and --targets are of new slots; add --extend N";
        return Err(Failure::usage(message));
    }
    let insertion = |(slot, file)| (slot, read.clone().with_sources(flags::sources(&[file])));
    let options = UpdateOptions {
        search: args.search(read),
        extend: args.edits.extend.map(|count| args.course(Some(count))),
        put: Vec::new(),
        replace: args.edits.replace.into_iter().flatten().collect(),
        remove: args.edits.remove.into_iter().flatten().collect(),
        moves: args.edits.moves,
        insert: args.edits.insert.into_iter().map(insertion).collect(),
        objective: args.objective,
        columns: args.columns,
        export: args.export,
        tileset: args.tileset,
        discard_edits: args.discard_edits,
        dry_run: args.dry_run,
    };
    let update = |context: &_| edit::update_pack(&Folder::Disk(path.into()), &options, context);
    show_update(&args.threads.call(ShowBar::Always, update)?, path, args.dry_run)
}

fn show_update(report: &UpdateReport, path: &Path, dry_run: bool) -> Outcome {
    let UpdateReport { changes, pack, .. } = report;
    let mut is_broken = false;
    for change in changes {
        match change {
            Change::OffTarget { .. } => console::warn(change),
            Change::Broken { .. } => {
                console::warn(format!("{change}; fix it, or --replace it"));
                is_broken = true;
            }
            _ if pack.written.is_none() => {}
            _ if dry_run => console::print(format_args!("{}\n", printable(&change.to_string())))?,
            _ => console::note(change),
        }
    }
    if pack.written.is_none() {
        if !is_broken {
            warn_of_misses(pack);
        }
        console::warn(format!("{} was left as it was", path.display()));
        return Ok(Answer::No);
    }
    show(pack, dry_run)?;
    report.outdated_files().for_each(console::warn);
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

fn show(pack: &PackReport, dry_run: bool) -> io::Result<()> {
    console::show(terminal::pack_overview(console::stderr_ink(), pack));
    for violation in &pack.violations {
        console::note(format!("{violation}; config.toml now lists it among the `exceptions`"));
    }
    match &pack.written {
        Some(written) if dry_run => summary::dry_run(written)?,
        Some(written) => summary::written(written),
        None => {}
    }
    Ok(())
}

fn warn_of_misses(pack: &PackReport) {
    let flags = |remedy: &Suggestion| match remedy {
        Suggestion::NearerTargets => "narrow --range or raise --tolerance",
        Suggestion::LessSpacing => "lower --min-layout-distance or --min-route-distance",
        Suggestion::LooserCondition => "loosen --where",
        Suggestion::MoreLevels => "give more levels to --from",
        Suggestion::LongerSearch => {
            "raise --budget, or allow more in the recipe (--size, --keys, --ensure-solvable)"
        }
    };
    let fixes = Vec::from_iter(pack.remedies.iter().map(flags)).join("; or ");
    console::warn(format!("{}\nTo fill them: {fixes}.", pack.misses()));
}

fn slots(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (first, last) = number::ends(text);
    match (number::whole(first), number::whole(last)) {
        (Some(first), Some(last)) if first <= last && last - first < MOST_SLOTS => Ok(first..=last),
        _ => Err("write slots such as 3,7 or 10..12"),
    }
}

fn slot_move(text: &str) -> Result<(u64, u64), &'static str> {
    let slots =
        text.split_once(':').and_then(|(from, to)| number::whole(from).zip(number::whole(to)));
    slots.ok_or("write two slots, such as 7:2")
}

fn insertion(text: &str) -> Result<(u64, PathBuf), &'static str> {
    let parts = text.split_once(':').filter(|(_, file)| !file.is_empty());
    parts
        .and_then(|(slot, file)| Some((number::whole(slot)?, file.into())))
        .ok_or("write a slot and a file, such as 4:boss.txt")
}

fn curve(curve: Curve) -> PossibleValue {
    PossibleValue::new(curve.name()).help(match curve {
        Curve::Ramp => "Evenly from low to high, and never down",
        Curve::Waves => "Climbs that each end in a breather and begin higher than the last",
        Curve::Flat => "All in the middle of the range",
    })
}

/// Solve a pack or run again, and report each level whose claims no longer hold
#[derive(clap::Args)]
#[command(before_help = "Example:\n  keymaze verify output/world-1")]
pub struct VerifyArgs {
    /// The folder of a pack or run
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    threads: Threads,
}

pub fn verify(VerifyArgs { folder: path, threads }: VerifyArgs) -> Outcome {
    let folder = Folder::Disk(path.clone());
    let report = threads
        .call(ShowBar::Never, |context| verify::verify(&folder, print_difference, context))?;
    if report.is_pack && report.differences > 0 {
        console::note(format!(
            "To accept edits made by hand: keymaze pack --update {}",
            advice::shell_path(&path)
        ));
    }
    let verdict = match report.differences {
        0 => "every claim holds".into(),
        some => counted(some, "difference"),
    };
    console::note(format!("Checked {}: {verdict}.", counted(report.levels, "level")));
    Ok(Answer::yes_if(report.differences == 0))
}

fn print_difference(difference: Difference) -> io::Result<()> {
    let line = match &difference {
        Difference::Invalid(error) => format!("invalid: {}", advice::read_error(error)),
        _ => difference.to_string(),
    };
    writeln!(io::stdout(), "{}", printable(&line))
}
