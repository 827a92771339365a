//! `keymaze verify`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::exit::{Answer, Ending};
use super::watcher::{ShowBar, Threads};
use super::{advice, console, hints};
use crate::store::Folder;
use crate::verify::{Difference, verify};
use crate::words::{counted, printable};

/// Solve a pack or run again, and report each level whose claims no longer hold
#[derive(clap::Args)]
#[command(before_help = "Example:\n  keymaze verify output/world-1")]
pub struct Args {
    /// The folder of a pack or run
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(Args { folder: path, threads }: Args) -> Ending {
    let folder = Folder::Disk(path.clone());
    let report = threads.call(ShowBar::Never, |context| verify(&folder, print, context))?;
    if report.is_pack && report.differences > 0 {
        console::note(format!(
            "To accept edits made by hand: keymaze pack --update {}",
            advice::typed(&path)
        ));
    }
    let verdict = match report.differences {
        0 => "every claim holds".into(),
        some => counted(some, "difference"),
    };
    console::note(format!("Checked {}: {verdict}.", counted(report.levels, "level")));
    Ok(Answer::yes_if(report.differences == 0))
}

fn print(difference: Difference) -> io::Result<()> {
    let line = match &difference {
        Difference::Invalid(error) => format!("invalid: {}", hints::read_error(error)),
        _ => difference.to_string(),
    };
    writeln!(io::stdout(), "{}", printable(&line))
}
