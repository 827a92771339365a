//! `keymaze presets`.

use std::io::Write;

use engine::generate::{Preset, Recipe};

use super::console;
use super::exit::{Answer, Ending, Failure};
use crate::config::{preset_file, preset_summary};
use crate::job::Error;

/// List the built-in recipes with a sample level each, or print one to edit
#[derive(clap::Args)]
#[command(
    before_help = "Example:\n  keymaze presets dungeon > mine.toml\n  keymaze generate --config mine.toml"
)]
pub struct Args {
    /// The preset to print as a recipe file
    name: Option<String>,
}

/// The seed whose first level each preset shows.
const SAMPLE_SEED: u64 = 1;

pub fn run(args: Args) -> Ending {
    match args.name {
        Some(name) => console::print(preset_file(Preset::named(&name).map_err(Error::Recipe)?))?,
        None => list()?,
    }
    Ok(Answer::Yes)
}

fn list() -> Result<(), Failure> {
    let mut out = console::stdout();
    for preset in Preset::all() {
        let sample = Recipe::preset(preset.name).and_then(|recipe| recipe.level(SAMPLE_SEED, 0));
        let sample = sample.map_err(Error::Recipe)?;
        writeln!(out, "{}: {}\n", preset.name, preset_summary(preset))?;
        for row in sample.to_string().lines().filter(|line| !line.contains(':')) {
            writeln!(out, "    {row}")?;
        }
        writeln!(out)?;
    }
    out.flush()?;
    console::note(
        "Use one with `keymaze generate --preset NAME`; print it with `keymaze presets NAME`.",
    );
    Ok(())
}
