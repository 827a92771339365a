//! `keymaze convert`.

use std::path::PathBuf;

use clap::builder::PossibleValue;

use super::exit::{Answer, Ending};
use super::input::{InputArgs, read_legend};
use super::{console, interrupt, values, watcher};
use crate::convert::{self, ConvertOptions, Target};
use crate::format::Legend;
use crate::store::Source;
use crate::words::{counted, short_list};

/// Move levels between formats
#[derive(clap::Args)]
#[command(before_help = "Examples:
  keymaze convert levels.txt --to json -o levels.json
  keymaze convert my-pack --to unity -o MyGame/Assets
  keymaze convert maze.txt --legend 'X=wall,@=start' --write-legend standard --to text")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// The format to write; html is a page to play the levels in
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    #[arg(value_parser = values::one_of(Target::all(), |to| PossibleValue::new(to.name())))]
    to: Target,
    /// A file, or a folder for npy, unity, tiled and many CSV grids [default: stdout]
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
    /// The pack's name in Unity, which decides its GUIDs, or on the page [default: the input's]
    #[arg(long)]
    name: Option<String>,
}

pub fn run(
    Args { input, to, output, force, write_legend, like, accept_losses, name }: Args,
) -> Ending {
    let legends = [input.legend(), write_legend.as_deref()].into_iter().flatten();
    let also_read = legends.map(PathBuf::from).collect();
    let (input, context) = (input.input()?, watcher::plain_context()?);
    let write_legend = match write_legend.as_deref() {
        None => None,
        Some("standard") => Some(Legend::default()),
        Some(given) => Some(read_legend(given)?),
    };
    let options = ConvertOptions {
        to,
        write_legend,
        like: like.map(Source::Path),
        accept_losses,
        name,
        force,
        also_read,
    };
    let Some(path) = output.filter(|path| !values::is_dash(path)) else {
        let report = convert::to_stream(&input, &options, &mut console::stdout(), &context)?;
        report.losses.iter().for_each(console::warn);
        return Ok(Answer::Yes);
    };
    // Winding down removes what was staged. A wait on stdin could not be wound down.
    if !input.sources.iter().any(|source| matches!(source, Source::Stdin)) {
        interrupt::defer();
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
