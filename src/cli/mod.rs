//! The command line: one file a command, and a few that they share.

mod console;
mod convert;
mod exit;
mod input;
mod presets;
mod recipe;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(name = "keymaze", version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print no progress and no summary: only data, warnings and errors
    #[arg(short, long, global = true)]
    quiet: bool,
}

#[derive(Subcommand)]
enum Command {
    Convert(convert::Args),
    Presets(presets::Args),
}

/// The solver, on the kernel that `KEYMAZE_KERNEL` names or else the fastest.
fn solver() -> Result<crate::Solver, exit::Failure> {
    let Some(name) = std::env::var_os("KEYMAZE_KERNEL").filter(|name| !name.is_empty()) else {
        return Ok(crate::Solver::new());
    };
    let kernel = name.to_string_lossy().parse().map(crate::Solver::with_kernel);
    kernel.map_err(|error| exit::Failure::Input(format!("KEYMAZE_KERNEL: {error}")))
}

/// Runs the command that the process was given.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    console::set_quiet(cli.quiet);
    exit::exit_code(match cli.command {
        Command::Convert(args) => convert::run(args),
        Command::Presets(args) => presets::run(args),
    })
}
