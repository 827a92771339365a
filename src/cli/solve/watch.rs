//! `solve --watch`: solving again on each save.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crossterm::terminal::{Clear, ClearType};
use crossterm::{cursor, execute};

use super::answer::Question;
use crate::cli::console;
use crate::cli::exit::{Failure, Outcome};
use crate::cli::input::InputArgs;

/// Polling by name, unlike a subscription, survives editors that save by replacing the file.
const POLL: Duration = Duration::from_millis(100);

/// Only Ctrl-C or a failed write ends it.
pub fn run(input: &InputArgs, question: &Question) -> Outcome {
    if input.files.iter().any(|path| path == Path::new("-")) {
        return Err(Failure::input("--watch cannot watch stdin; name a file"));
    }
    let mut shown = None;
    loop {
        let now = Some(stamps(&input.files));
        if now != shown {
            if io::stdout().is_terminal() {
                execute!(io::stdout(), Clear(ClearType::All), cursor::MoveTo(0, 0))?;
            }
            show(input, question)?;
            console::note("Watching for changes; Ctrl-C ends.");
            shown = now;
        }
        std::thread::sleep(POLL);
    }
}

/// A file that is half typed, or gone for the moment, shows its error and no more.
fn show(input: &InputArgs, question: &Question) -> Result<(), Failure> {
    match input.open() {
        Ok(input) => input.with_invalid().try_for_each(|entry| match entry {
            Ok(entry) => console::print(question.answer(&entry.level).text),
            Err(error) => {
                console::error(crate::cli::hints::read_error(&error));
                Ok(())
            }
        })?,
        Err(Failure::Input(message)) => console::error(message),
        Err(other) => return Err(other),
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
