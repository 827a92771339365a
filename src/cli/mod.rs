//! The command line: one file a command, and a few that they share.

mod advice;
mod analyze;
mod check;
mod columns;
mod console;
mod convert;
mod evolve;
mod exit;
mod filter;
mod generate;
mod hints;
mod input;
mod interrupt;
mod pack;
mod play;
mod presets;
mod recipe;
mod repair;
mod report;
mod screen;
mod select;
mod solve;
mod spacing;
mod stats;
#[cfg(feature = "studio")]
mod studio;
mod summary;
mod sweep;
mod values;
mod verify;
mod watcher;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use exit::{Answer, Ending};

#[derive(Parser)]
#[command(name = "keymaze", version, about, max_term_width = 100)]
#[command(before_help = "Examples:
  keymaze generate                            10,000 levels, solved and measured, under output/
  keymaze pack -n 30 --range 20..85           a pack of 30 that grows harder
  keymaze stats output/RUN                    how hard are they, and why?
  keymaze filter my-levels/ > solvable.txt    keep the ones that can be won
  keymaze play output/PACK                    try them yourself")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print no progress and no summary: only data, warnings and errors
    #[arg(short, long, global = true, display_order = 900)]
    quiet: bool,
}

#[derive(Subcommand)]
enum Command {
    Generate(Box<generate::Args>),
    Solve(solve::Args),
    Analyze(analyze::Args),
    Filter(filter::Args),
    Check(check::Args),
    Repair(repair::Args),
    Stats(stats::Args),
    Sweep(Box<sweep::Args>),
    Columns(columns::Args),
    Presets(presets::Args),
    Pack(Box<pack::Args>),
    Evolve(Box<evolve::Args>),
    Verify(verify::Args),
    Convert(convert::Args),
    Play(play::Args),
    Report(report::Args),
    #[cfg(feature = "studio")]
    Studio(studio::Args),
    /// Print a script that completes keymaze's commands and flags in a shell
    Completions {
        shell: clap_complete::Shell,
    },
}

/// Runs the command that the process was given.
pub fn main() -> ExitCode {
    let cli = Cli::parse_from(wild::args_os());
    console::set_quiet(cli.quiet);
    interrupt::install();
    restore_terminal_on_panic();
    exit::exit_code(match cli.command {
        Command::Generate(args) => generate::run(*args),
        Command::Solve(args) => solve::run(args),
        Command::Analyze(args) => analyze::run(args),
        Command::Filter(args) => filter::run(args),
        Command::Check(args) => check::run(args),
        Command::Repair(args) => repair::run(args),
        Command::Stats(args) => stats::run(args),
        Command::Sweep(args) => sweep::run(*args),
        Command::Columns(args) => columns::run(args),
        Command::Presets(args) => presets::run(args),
        Command::Pack(args) => pack::run(*args),
        Command::Evolve(args) => evolve::run(*args),
        Command::Verify(args) => verify::run(args),
        Command::Convert(args) => convert::run(args),
        Command::Play(args) => play::run(args),
        Command::Report(args) => report::run(args),
        #[cfg(feature = "studio")]
        Command::Studio(args) => studio::run(args),
        Command::Completions { shell } => completions(shell),
    })
}

/// A panic on a worker aborts, and then nothing is dropped.
fn restore_terminal_on_panic() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        screen::restore();
        report(panic);
    }));
}

fn completions(shell: clap_complete::Shell) -> Ending {
    // Into memory first: the generator panics if its output fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "keymaze", &mut script);
    console::print(String::from_utf8_lossy(&script))?;
    Ok(Answer::Yes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_flags_are_consistent() {
        Cli::command().debug_assert();
    }
}
