//! `keymaze pack`.

mod project;
mod shortfall;
mod update;
mod write;

use std::path::{Path, PathBuf};

use project::Project;

use super::exit::{Answer, Failure, Outcome};
use super::input::ReadArgs;
use super::recipe::RecipeArgs;
use super::search::VarietyArgs;
use super::work::Threads;
use super::{folder, interrupt, values};
use crate::format::Export;
use crate::measure::Columns;
use crate::pack::{Curve, Span};
use crate::run::{Replace, StagedFolder};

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
    #[arg(long)]
    curve: Option<Curve>,
    /// Each slot's target, in place of a curve
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', allow_hyphen_values = true)]
    targets: Vec<f64>,
    /// How far a level may be from its target [default: 2]
    #[arg(long, value_name = "T")]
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
    variety: VarietyArgs,
    /// Evaluations to search for each slot [default: 1,000,000 for steps at 20x15; fewer for dearer ones]
    #[arg(long, value_name = "N", value_parser = values::whole)]
    budget: Option<u64>,
    /// The seed [default: chosen at random, and shown]
    #[arg(long, value_name = "S", value_parser = values::whole)]
    seed: Option<u64>,
    /// What the levels are named after [default: the folder's name]
    #[arg(long)]
    name: Option<String>,
    /// The columns of stats.csv, or `all`
    #[arg(long, value_name = "A,B,...")]
    columns: Option<Columns>,
    /// Also write the levels in these formats
    #[arg(long, value_name = "FORMAT", value_delimiter = ',')]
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

pub fn run(args: Args) -> Outcome {
    if let Some(path) = &args.update {
        return update::run(&args, path);
    }
    if args.output.as_deref() == Some(Path::new("-")) {
        return Err(Failure::input(
            "a pack is a folder, and cannot go to stdout; name one with -o",
        ));
    }
    let mut project = Project::new(&args, args.recipe.resolve()?)?;
    let path = args
        .output
        .clone()
        .unwrap_or_else(|| folder::default_path(&project.stem, &format!("pack-{}", project.seed)));
    project.settings.name.get_or_insert_with(|| folder::stem(&path));

    interrupt::defer();
    let staged = StagedFolder::open(&path, Replace::earlier_run_if(args.force), &project.inputs)?;
    staged.reserve(&write::NAMES)?;
    project.fill(args.threads)?;
    write::write(&mut project, staged)?;
    Ok(Answer::yes_if(!project.warn_of_misses()))
}
