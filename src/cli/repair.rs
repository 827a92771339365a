//! `keymaze repair`.

use super::console;
use super::exit::{Answer, Ending};
use super::input::InputArgs;
use super::watcher::{ShowBar, Threads};
use crate::batch;
use crate::review::{RepairReport, describe};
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

pub fn run(args: Args) -> Ending {
    let input = args.input.input()?;
    // A level that cannot be mended is printed as it is, so that none goes missing.
    let printer = console::Printer::new(|report: RepairReport| {
        explain(&report);
        format!("{}\n", report.level())
    });
    let totals =
        args.threads.call(ShowBar::Never, |context| batch::repair(&input, printer, context))?;
    Ok(Answer::yes_if(totals.failed == 0))
}

fn explain(report: &RepairReport) {
    let title = describe(&report.entry);
    match &report.repair {
        None => {
            let why = "its gates or its closed door are in the way; `keymaze check` shows where";
            console::warn(format!("{title} cannot be mended by clearing squares: {why}"));
        }
        Some(repair) if repair.cleared.is_empty() => {}
        Some(repair) => {
            let claim =
                if repair.minimal { "the fewest possible" } else { "which may not be the fewest" };
            let (count, changes) =
                (counted(repair.cleared.len(), "change"), short_list(report.changes(), 1_000));
            console::note(format!("{title}: {count}, {claim}: cleared {changes}"));
        }
    }
}
