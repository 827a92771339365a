//! A look at what a recipe makes. `page/explore.js` describes the answer.

use serde::Deserialize;
use serde_json::{Value, json};

use super::Call;
use super::recipe::{RecipeForm, count, seed, unless_empty};
use crate::generate::{Preset, Recipe, SettingInfo};
use crate::job::Error;
use crate::run::{self, Preview, PreviewOptions};
use crate::store::StagedFile;
use crate::studio::refusal::Refusal;
use crate::studio::thumbnail::Thumbnail;
use crate::view::as_flags;

const MOST_SHOWN: usize = 600;
const MOST_CHARTS: usize = 8;
/// What the command calls the config file, where flags cannot say the recipe.
const CONFIG_FILE: &str = "recipe.toml";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Look {
    recipe: RecipeForm,
    seed: String,
    count: String,
    r#where: String,
    charts: Vec<String>,
    sort: String,
    is_descending: bool,
    shown: usize,
}

pub(super) fn preview(call: &Call, mut look: Look) -> Result<Value, Refusal> {
    look.charts.truncate(MOST_CHARTS);
    let options = PreviewOptions {
        recipe: look.recipe.options(call)?,
        seed: seed(&look.seed)?,
        count: count(&look.count)?,
        condition: unless_empty(&look.r#where),
        charts: look.charts,
        sort: unless_empty(&look.sort),
    };
    let mut preview = run::preview(&options, &call.context)?;
    if look.is_descending {
        preview.kept.reverse();
    }
    let shown = preview.kept.iter().take(look.shown.min(MOST_SHOWN));
    let levels = shown.map(|level| Thumbnail::of(level.as_draft(), call.context.solver()));
    let recipe = &preview.recipe;
    let default = Recipe::preset(Preset::DEFAULT.name).map_err(Error::from)?;
    let mut typed = look.recipe.settings;
    typed.retain(|(name, _)| name == "preset" || recipe.uses(name));
    Ok(json!({
        "values": Value::from_iter(SettingInfo::all().map(|setting| (setting.name, recipe.value(setting.name)))),
        "unused": Vec::from_iter(SettingInfo::all().map(|setting| setting.name).filter(|name| !recipe.uses(name))),
        "besideDefault": recipe.settings_beside(&default),
        "seed": preview.seed.to_string(),
        "count": preview.count,
        "where": preview.condition,
        "solvable": preview.solvable,
        "kept": preview.kept.len(),
        "rejections": preview.rejections,
        "histograms": preview.histograms,
        "levels": levels.collect::<Result<Vec<_>, _>>()?,
        "mostShown": MOST_SHOWN,
        "command": command(&preview, typed, look.recipe.file.is_some()),
        "config": preview.config_text(),
    }))
}

/// The command that keeps the same levels.
fn command(preview: &Preview, mut flags: Vec<(String, String)>, has_file: bool) -> String {
    flags.push(("seed".into(), preview.seed.to_string()));
    flags.push(("count".into(), preview.count.to_string()));
    flags.extend(preview.condition.clone().map(|condition| ("where".into(), condition)));
    let cannot_be_typed =
        |(_, value): &(String, String)| value.contains('\n') || value.starts_with('-');
    if has_file || flags.iter().any(cannot_be_typed) {
        flags = vec![("config".into(), CONFIG_FILE.into())];
    }
    format!("keymaze generate{}", as_flags(&flags))
}

#[derive(Deserialize)]
pub(super) struct Save {
    path: String,
    text: String,
    #[serde(default)]
    force: bool,
}

/// Answers with the file's name.
pub(super) fn save(call: &Call, Save { path, text, force }: Save) -> Result<String, Refusal> {
    call.workspace.new_path(&path)?;
    let path =
        call.workspace.new_path(&format!("{}.toml", path.trim().trim_end_matches(".toml")))?;
    StagedFile::write_whole(&path, force, text.as_bytes()).map_err(Error::from)?;
    Ok(call.workspace.name_of(&path))
}
