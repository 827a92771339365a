//! The command line. Each command parses its flags, makes a library call and prints the report.

mod advice;
mod call;
mod console;
mod exit;
mod files;
mod flags;
mod generate;
mod pack;
mod play;
mod score;
mod screen;
mod solve;
mod stats;
#[cfg(feature = "studio")]
mod studio;
mod summary;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use exit::{Answer, Outcome};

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
    Generate(Box<generate::GenerateArgs>),
    Solve(solve::SolveArgs),
    Analyze(files::AnalyzeArgs),
    Filter(files::FilterArgs),
    Check(files::CheckArgs),
    Repair(files::RepairArgs),
    Stats(stats::StatsArgs),
    Sweep(Box<stats::SweepArgs>),
    Score(score::ScoreArgs),
    Columns(stats::ColumnsArgs),
    Presets(generate::PresetsArgs),
    Pack(Box<pack::PackArgs>),
    Evolve(Box<generate::EvolveArgs>),
    Verify(pack::VerifyArgs),
    Convert(files::ConvertArgs),
    Play(play::PlayArgs),
    Report(stats::ReportArgs),
    #[cfg(feature = "studio")]
    Studio(studio::StudioArgs),
    /// Print a script that completes keymaze's commands and flags in a shell
    Completions {
        shell: clap_complete::Shell,
    },
}

/// Runs the command that the process was given.
pub fn main() -> ExitCode {
    let cli = Cli::parse_from(wild::args_os());
    console::set_quiet(cli.quiet);
    call::handle_signals();
    restore_terminal_on_panic();
    exit::exit_code(match cli.command {
        Command::Generate(args) => generate::generate(*args),
        Command::Solve(args) => solve::solve(args),
        Command::Analyze(args) => files::analyze(args),
        Command::Filter(args) => files::filter(args),
        Command::Check(args) => files::check(args),
        Command::Repair(args) => files::repair(args),
        Command::Stats(args) => stats::stats(args),
        Command::Sweep(args) => stats::sweep(*args),
        Command::Score(args) => score::score(args),
        Command::Columns(args) => stats::columns(args),
        Command::Presets(args) => generate::presets(args),
        Command::Pack(args) => pack::pack(*args),
        Command::Evolve(args) => generate::evolve(*args),
        Command::Verify(args) => pack::verify(args),
        Command::Convert(args) => files::convert(args),
        Command::Play(args) => play::play(args),
        Command::Report(args) => stats::report(args),
        #[cfg(feature = "studio")]
        Command::Studio(args) => studio::studio(args),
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

fn completions(shell: clap_complete::Shell) -> Outcome {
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
