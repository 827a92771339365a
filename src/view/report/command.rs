//! The command line that gives one level of a report again.

use std::path::Path;

use engine::generate::{Preset, Recipe};

use super::gallery::{Command, Surveyed};
use crate::config::RecipeOptions;
use crate::job::Context;
use crate::run::stored_run;
use crate::store::Folder;
use crate::words::{printable, shell_word};

pub struct Commands {
    /// The recipe and seed of the run that the levels are of, and those as flags.
    run: Option<(Recipe, u64, String)>,
    /// Whether `filter` reads the files as the report did, without any flag.
    are_files_plain: bool,
}

impl Commands {
    pub fn new(run: Option<&Folder>, are_files_plain: bool, context: &Context) -> Self {
        let run = run.and_then(|folder| stored_run(folder, context).ok()).and_then(|run| {
            let flags = flags_of(&run.recipe, Preset::named(&run.name).unwrap_or(Preset::DEFAULT))?;
            Some((run.recipe, run.seed, flags))
        });
        Self { run, are_files_plain }
    }

    /// One that makes the level if its seed does, and else one that takes it from its file.
    pub fn of(&self, Surveyed { level, file, reason, .. }: &Surveyed) -> Option<Command> {
        let unsolvable = if reason.is_some() { " --include-unsolvable" } else { "" };
        if let (Some((recipe, seed, flags)), Some(index)) = (&self.run, level.labels().index)
            && recipe
                .level(*seed, index)
                .is_ok_and(|made| (made.tiles(), made.id()) == (level.tiles(), level.id()))
        {
            let line = format!(
                "keymaze generate {flags} --seed {seed} --first-index {index} -n 1{unsolvable} -o -"
            );
            return Some(Command { line, makes: true });
        }
        let file =
            file.as_deref().filter(|file| self.are_files_plain && Path::new(file).is_file())?;
        // A name that cannot stand on one line cannot be typed either.
        if printable(file) != file || file.contains('\n') {
            return None;
        }
        let file =
            shell_word(&if file.starts_with('-') { format!("./{file}") } else { file.to_owned() });
        let line =
            format!("keymaze filter {file} --where \"id == '{}'\" --top 1{unsolvable}", level.id());
        Some(Command { line, makes: false })
    }
}

/// The flags that turn `preset` into `recipe`, unless it takes a file to say it.
fn flags_of(recipe: &Recipe, preset: Preset) -> Option<String> {
    let mut settings = recipe.settings_differing_from(&Recipe::preset(preset.name).ok()?);
    if settings.iter().any(|(setting, _)| setting == "template") {
        return None;
    }
    let is_enough = |settings: &[(String, String)]| {
        let options =
            RecipeOptions { config: None, settings: settings.to_vec() }.with("preset", preset.name);
        options.recipe().is_ok_and(|made| made == *recipe)
    };
    // Some differ only because others do.
    for place in (0..settings.len()).rev() {
        if is_enough(&[&settings[..place], &settings[place + 1..]].concat()) {
            settings.remove(place);
        }
    }
    is_enough(&settings).then(|| format!("--preset {}{}", preset.name, as_flags(&settings)))
}

/// Each name and value as a flag, after a space.
pub fn as_flags(settings: &[(String, String)]) -> String {
    let flag = |(name, value): &(String, String)| {
        // On its own, such a value would be taken for a flag.
        let joint = if value.starts_with('-') { '=' } else { ' ' };
        format!(" --{name}{joint}{}", shell_word(value))
    };
    settings.iter().map(flag).collect()
}
