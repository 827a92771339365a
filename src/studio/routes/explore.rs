//! A look at what a recipe makes. `page/explore.js` describes the answer.

use engine::generate::{Preset, Recipe, SettingInfo};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Call;
use super::forms::{RecipeForm, seed, unless_empty, whole};
use crate::job::Error;
use crate::run::{self, Preview, PreviewOptions};
use crate::store::StagedFile;
use crate::studio::drawing::Thumbnail;
use crate::studio::refusal::Refusal;
use crate::view::as_flags;

const MOST_SHOWN: usize = 600;
const MOST_CHARTS: usize = 8;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Look {
    recipe: RecipeForm,
    seed: String,
    #[serde(rename = "first-index")]
    first_index: String,
    count: String,
    keep: String,
    unique: bool,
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
        first_index: whole("first-index", &look.first_index)?,
        count: whole("count", &look.count)?,
        keep: whole("keep", &look.keep)?,
        unique: look.unique,
        condition: unless_empty(&look.r#where),
        charts: look.charts,
        sort: unless_empty(&look.sort),
        reverse: look.is_descending,
    };
    let preview = run::preview(&options, &call.context)?;
    let shown = &preview.kept[..preview.kept.len().min(look.shown).min(MOST_SHOWN)];
    let levels = shown.iter().map(|level| Thumbnail::of(level.as_draft(), call.context.solver()));
    let recipe = &preview.recipe;
    let default = Recipe::preset(Preset::DEFAULT.name).map_err(Error::from)?;
    let beside_default = recipe.settings_differing_from(&default);
    let settings = match look.recipe.file {
        Some(_) => beside_default.clone(),
        None => self_contained(look.recipe.settings, recipe),
    };
    Ok(json!({
        "values": Value::from_iter(SettingInfo::all().map(|setting| (setting.name, recipe.value(setting.name)))),
        "unused": Vec::from_iter(SettingInfo::all().map(|setting| setting.name).filter(|name| !recipe.uses(name))),
        "besideDefault": beside_default,
        "recipe": {"settings": settings},
        "seed": preview.seed.to_string(),
        "firstIndex": preview.first_index.to_string(),
        "count": preview.count,
        "made": preview.made,
        "keep": preview.keep,
        "unique": preview.unique,
        "ignored": preview.ignored,
        "where": preview.condition,
        "solvable": preview.solvable,
        "kept": preview.kept.len(),
        "rejections": preview.rejections,
        "histograms": preview.histograms,
        "levels": levels.collect::<Result<Vec<_>, _>>()?,
        "mostShown": MOST_SHOWN,
        "command": command(&preview, &settings, &options, shown.len()),
        "config": preview.config_text(),
    }))
}

/// Those of the `typed` settings that the `recipe` uses, with a template's drawing for its file.
fn self_contained(typed: Vec<(String, String)>, recipe: &Recipe) -> Vec<(String, String)> {
    let settled = |(name, value): (String, String)| match name.as_str() {
        "preset" => Some((name, value)),
        "template" => recipe.value(&name).map(|drawing| (name, drawing)),
        _ => recipe.uses(&name).then_some((name, value)),
    };
    typed.into_iter().filter_map(settled).collect()
}

/// The command that prints the `shown` levels in their order. It reads and writes no file, so it
/// works in any folder and any number of times.
fn command(
    preview: &Preview,
    recipe: &[(String, String)],
    options: &PreviewOptions,
    shown: usize,
) -> String {
    let mut run = preview.run_settings();
    let top = (1..preview.kept.len()).contains(&shown).then_some(shown);
    let mut sorting = String::new();
    if let Some(sort) = &options.sort {
        let sort = as_flags(&[("sort".into(), sort.clone())]);
        let reverse = if options.reverse { " --reverse" } else { "" };
        let top = top.map(|top| format!(" --top {top}")).unwrap_or_default();
        sorting = format!(" | keymaze filter -{sort}{reverse}{top}");
    } else if let Some(top) = top {
        run.insert("keep".into(), (top as i64).into());
    }
    let flag = |(name, value): (String, toml::Value)| match value {
        toml::Value::Boolean(_) => format!(" --{name}"),
        toml::Value::String(text) => as_flags(&[(name, text)]),
        number => format!(" --{name} {number}"),
    };
    let run = String::from_iter(run.into_iter().map(flag));
    format!("keymaze generate{}{run} -o -{sorting}", as_flags(recipe))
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
