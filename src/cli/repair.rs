//! `keymaze repair`.

use super::exit::{Answer, Failure, Outcome};
use super::input::InputArgs;
use super::work::{self, Printer, Threads};
use super::{console, describe};
use crate::format::{Entry, Origin};
use crate::solve::Repair;
use crate::words::{counted, short_list};

/// Print each level with the fewest walls, traps and enemies turned to floor that make it solvable
#[derive(clap::Args)]
#[command(before_help = "Example:\n  keymaze repair crypt.txt > mended.txt")]
pub struct Args {
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: Args) -> Outcome {
    let solver = super::solver()?;
    let repair = move |entry: Result<Entry, Failure>| {
        entry.map(|entry| (solver.repair(&entry.level), entry))
    };
    let output =
        Output { printer: Printer::new(), origin: args.input.read.origin(), all_mended: true };
    let mut output =
        work::each_level(args.input.open()?, args.threads, repair, output, Output::add)?;
    output.printer.flush()?;
    Ok(Answer::yes_if(output.all_mended))
}

struct Output {
    printer: Printer,
    origin: Origin,
    all_mended: bool,
}

impl Output {
    /// A level that cannot be mended is printed as it is, so that none goes missing.
    fn add(&mut self, (repair, entry): (Option<Repair>, Entry)) -> Result<(), Failure> {
        let (before, title) = (&entry.level, describe(&entry));
        match &repair {
            None => {
                self.all_mended = false;
                let why =
                    "its gates or its closed door are in the way; `keymaze check` shows where";
                console::warn(format!("{title} cannot be mended by clearing squares: {why}"));
            }
            Some(Repair { cleared, minimal, .. }) if !cleared.is_empty() => {
                let change = |&pos| {
                    format!(
                        "the {} at ({})",
                        before.tile(pos),
                        self.origin.convert(before.size(), pos)
                    )
                };
                let claim =
                    if *minimal { "the fewest possible" } else { "which may not be the fewest" };
                let (count, changes) = (
                    counted(cleared.len(), "change"),
                    short_list(cleared.iter().map(change), 1_000),
                );
                console::note(format!("{title}: {count}, {claim}: cleared {changes}"));
            }
            Some(_) => {}
        }
        self.printer.print(
            format!("{}\n", repair.as_ref().map_or(before, |repair| &repair.level)).as_bytes(),
        )
    }
}
