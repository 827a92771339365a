//! `keymaze report`.

use std::path::PathBuf;

use super::exit::{Answer, Ending};
use super::input::InputArgs;
use super::watcher::{ShowBar, Threads};
use super::{console, interrupt, values};
use crate::view::{self, ReportOptions};

/// Write an HTML page of charts and levels for a run, a pack or level files
#[derive(clap::Args)]
#[command(before_help = "Example:\n  keymaze report output/world-1 -o report.html")]
pub struct Args {
    /// The page to write, or - for stdout
    #[arg(short, long, value_name = "FILE", default_value = "report.html")]
    output: PathBuf,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
    /// The two columns of the expressive-range map [default: steps,difficulty]
    #[arg(long, value_name = "X,Y", value_parser = values::two_columns)]
    heatmap: Option<[String; 2]>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    input: InputArgs,
}

pub fn run(Args { output, force, heatmap, threads, input }: Args) -> Ending {
    let input = input.input()?;
    let options = heatmap.map_or_else(ReportOptions::default, |heatmap| ReportOptions { heatmap });
    if values::is_dash(&output) {
        console::print(
            threads.call(ShowBar::Never, |context| view::report(&input, &options, context))?,
        )?;
    } else {
        interrupt::defer();
        let write = |context: &_| view::report_to_file(&input, &options, (&output, force), context);
        threads.call(ShowBar::Never, write)?;
        console::note(format!("Wrote {}", output.display()));
    }
    Ok(Answer::Yes)
}
