//! `keymaze stats`.

use std::path::PathBuf;

use serde_json::json;

use super::exit::{Answer, Ending, Failure};
use super::{console, values, watcher};
use crate::run::{self, StatsOptions};
use crate::view::terminal::{comparison, layout, summary};
use crate::words::list;

/// Summarise runs or CSV files
#[derive(clap::Args)]
#[command(before_help = "Examples:
  keymaze stats output/run
  keymaze stats output/shard-* --group-by keys --correlate
  keymaze stats output/run --heatmap steps,difficulty
  keymaze stats output/prim output/caves --compare")]
pub struct Args {
    /// Folders of runs or packs, CSV files, or - for stdin; several count as one
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Only the rows that meet this, such as 'keys >= 3'
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    condition: Option<String>,
    /// Also summarise each value of this column
    #[arg(long, value_name = "COLUMN")]
    group_by: Option<String>,
    /// Show how closely each pair of columns moves together
    #[arg(long)]
    correlate: bool,
    /// Draw where the levels fall over two columns
    #[arg(long, value_name = "X,Y", value_parser = values::two_columns)]
    heatmap: Option<[String; 2]>,
    /// Compare the levels' figures with attempts recorded by `play` or by the HTML page
    #[arg(long, value_name = "FILE", num_args = 1..)]
    playtests: Vec<PathBuf>,
    /// Tell how the second of two differs from the first, column by column
    #[arg(long, conflicts_with_all = ["group_by", "correlate", "heatmap", "playtests"])]
    compare: bool,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(
    Args { paths, condition, group_by, correlate, heatmap, playtests, compare, json }: Args,
) -> Ending {
    if compare {
        return comparison(&paths, condition.as_deref(), json);
    }
    let playtests = values::sources(&playtests);
    let options = StatsOptions { condition, group_by, correlate, heatmap, playtests };
    let report = run::stats(&values::sources(&paths), &options, &watcher::plain_context()?)?;
    if report.summary.rows() * 100 < report.rows_read {
        report.rejections.iter().for_each(console::note);
    }
    if let Some(playtests) = &report.playtests {
        playtests.caveats().iter().for_each(console::warn);
    }
    if json {
        console::print(format_args!("{:#}\n", json!(report)))?;
    } else {
        console::print(layout::text(summary::stats(
            console::stdout_ink(),
            &report,
            console::columns(),
        )))?;
    }
    Ok(Answer::Yes)
}

fn comparison(paths: &[PathBuf], condition: Option<&str>, json: bool) -> Ending {
    let [first, second] = &values::sources(paths)[..] else {
        return Err(Failure::usage("--compare takes two runs or CSV files; name just those"));
    };
    let found = run::compare([first, second], condition, &watcher::plain_context()?)?;
    if !found.unmatched.is_empty() {
        console::warn(format!("only one of the two has values of {}", list(&found.unmatched)));
    }
    if json {
        console::print(format_args!("{:#}\n", json!(found)))?;
    } else if found.columns.is_empty() {
        console::note("The two have no values to compare.");
    } else {
        let names = [first, second].map(|source| source.name().to_string_lossy());
        console::print(layout::text(comparison::table(console::stdout_ink(), &names, &found)))?;
    }
    Ok(Answer::yes_if(!found.columns.is_empty()))
}
