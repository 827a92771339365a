//! `studio`: starts the server, and opens a browser on it.

use std::path::PathBuf;

use super::exit::{Failure, Outcome};
use super::{call, console};
use crate::studio::{Studio, StudioError};

/// Paint levels, explore recipes and curate packs in a browser
#[derive(clap::Args)]
#[command(before_help = "Examples:
  keymaze studio                   on the current folder
  keymaze studio output/world-1    on a pack")]
pub struct StudioArgs {
    /// The folder to work in; nothing outside it is read or written
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// The port to listen on; 0 takes a free one [default: 5396, or else a free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
}

pub fn studio(StudioArgs { folder, port, no_open }: StudioArgs) -> Outcome {
    let solver = call::solver()?;
    let studio = Studio::bind(&folder, port).map_err(failure)?;
    let address = studio.address();
    call::defer_interrupt();
    console::print(format_args!("{address}\n"))?;
    console::note(
        "The studio is running at that address. Ctrl-C stops it, and unsaved work is kept.",
    );
    if !no_open {
        // A browser in the terminal does not return until it is closed.
        std::thread::spawn(move || {
            if let Err(error) = opener::open_browser(&address) {
                console::warn(format!(
                    "cannot open a browser ({error}); open the address yourself"
                ));
            }
        });
    }
    studio.serve(solver, call::is_interrupted).map_err(failure)?;
    Err(Failure::Interrupted)
}

fn failure(error: StudioError) -> Failure {
    match error {
        StudioError::Port(..) => {
            Failure::usage(format!("{error}; choose another --port, or 0 for a free one"))
        }
        _ => Failure::usage(error.to_string()),
    }
}
