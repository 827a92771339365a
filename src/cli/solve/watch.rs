//! `solve --watch`: solving again on each save.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use crossterm::terminal::{Clear, ClearType};
use crossterm::{cursor, execute};

use super::wording::Wording;
use crate::cli::exit::{Ending, Failure};
use crate::cli::input::InputArgs;
use crate::cli::{console, hints, values, watcher};
use crate::job::Context;
use crate::review::{SolveOptions, SolveReport};

/// Polling by name, unlike a subscription, survives editors that save by replacing the file.
const POLL: Duration = Duration::from_millis(100);

/// Only Ctrl-C or a failed write ends it.
pub fn run(input: &InputArgs, options: &SolveOptions, wording: Wording) -> Ending {
    if input.files.iter().any(|path| values::is_dash(path)) {
        return Err(Failure::usage("--watch cannot watch stdin; name a file"));
    }
    let (context, mut shown) = (watcher::plain_context()?, None);
    loop {
        let now = Some(stamps(&input.files));
        if now != shown {
            if io::stdout().is_terminal() {
                execute!(io::stdout(), Clear(ClearType::All), cursor::MoveTo(0, 0))?;
            }
            // A file that is half typed, or gone for the moment, shows its error and no more.
            match show(input, options, wording, &context) {
                Err(Failure::Input(message)) => console::error(message),
                shown => shown?,
            }
            console::note("Watching for changes; Ctrl-C ends.");
            shown = now;
        }
        std::thread::sleep(POLL);
    }
}

fn show(
    input: &InputArgs,
    options: &SolveOptions,
    wording: Wording,
    context: &Context,
) -> Result<(), Failure> {
    let input = input.input()?;
    for entry in input.open(context)?.with_invalid() {
        match entry {
            Ok(entry) => {
                let report =
                    SolveReport::new(entry.level, options, input.options.origin, context.solver());
                console::print(wording.of(&report))?;
            }
            Err(error) => console::error(hints::read_error(&error)),
        }
    }
    Ok(())
}

/// When each of the files, and each entry of the folders, last changed, and its length.
fn stamps(paths: &[PathBuf]) -> Vec<Option<(SystemTime, u64)>> {
    let within = paths.iter().flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
    let stamp =
        |path: PathBuf| path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok();
    paths.iter().cloned().chain(within).map(stamp).collect()
}
