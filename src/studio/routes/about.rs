//! The library's tables, from which the page builds its forms, and some levels to begin with.

use std::path::Path;
use std::time::UNIX_EPOCH;

use engine::generate::{Preset, Recipe, SettingInfo, ValueKind};
use engine::grid::Size;
use engine::level::{Draft, KeysNeeded, Level, Mechanic, Tile};
use engine::measure::{CellType, Columns};
use engine::solve::Objective;
use serde_json::{Value, json};

use super::{Call, Nothing};
use crate::config::{game, preset_file, preset_summary};
use crate::edit::ContentHash;
use crate::format::{Export, Format};
use crate::job::{Error, parallel};
use crate::pack::Curve;
use crate::store::PACK;
use crate::studio::drawing::{MOST_SQUARES, Thumbnail};
use crate::studio::refusal::Refusal;

const STARTER_SEED: u64 = 7;

pub(super) fn about(call: &Call, _: Nothing) -> Result<Value, Refusal> {
    let root = &call.workspace.root;
    let preset =
        |preset: Preset| json!({"name": preset.name, "about": preset_summary(preset_file(preset))});
    let measures = Columns::all();
    let measures =
        measures.iter().filter(|column| matches!(column.cell_type(), CellType::Figure { .. }));
    Ok(json!({
        "folder": root.file_name().unwrap_or(root.as_os_str()).to_string_lossy(),
        "folderStamp": ContentHash::of([root.as_os_str().as_encoded_bytes()]),
        "folderSecret": secret_of(root),
        "isPack": root.join(PACK).is_file(),
        "presets": Vec::from_iter(Preset::all().map(preset)),
        "game": {"name": game::NAME, "about": preset_summary(game::FILE)},
        "settings": Vec::from_iter(SettingInfo::all().map(setting_json)),
        "measures": Value::from_iter(measures.map(|column| (column.name, column.meaning))),
        "readable": Vec::from_iter(Format::ALL.iter().map(|format| format.name())),
        "writable": Vec::from_iter(Export::ALL.iter().map(|format| format.name())),
        "curves": Curve::ALL,
        "objectives": Objective::ALL.map(Objective::name),
        "uniqueSymbols": unique_symbols()?,
        "mostKeys": Level::MAX_KEYS,
        "mostSquares": MOST_SQUARES,
    }))
}

/// The tiles that a level has at most one of: as a rule, and with each setting that allows more.
fn unique_symbols() -> Result<Value, Refusal> {
    let plain = Draft::new(Size::new(2, 1).map_err(Refusal::invalid)?);
    let mut with_exits = plain.clone();
    with_exits.mechanics = plain.mechanics.with(Mechanic::Exits);
    let mut with_keys_needed = plain.clone();
    with_keys_needed.keys_needed = KeysNeeded::Any(0);
    let symbols = |draft: Draft| {
        let unique = Tile::ALL.into_iter().filter(|&tile| draft.is_unique(tile));
        String::from_iter(unique.map(Tile::symbol))
    };
    Ok(json!({
        "plain": symbols(plain),
        "withExits": symbols(with_exits),
        "withKeysNeeded": symbols(with_keys_needed),
    }))
}

/// A number that outlives the server without a file, and that no other site can know.
fn secret_of(folder: &Path) -> ContentHash {
    let created = folder.metadata().and_then(|folder| folder.created()).unwrap_or(UNIX_EPOCH);
    let nanoseconds = created.duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
    ContentHash::of([folder.as_os_str().as_encoded_bytes(), &nanoseconds.to_le_bytes()])
}

/// Shows the page that the studio is still there.
pub(super) fn ping(_: &Call, _: Nothing) -> Result<(), Refusal> {
    Ok(())
}

/// A solvable level of each preset.
pub(super) fn starters(call: &Call, _: Nothing) -> Result<Vec<Thumbnail>, Refusal> {
    let solver = call.context.solver();
    let starter = |preset: Preset| {
        let recipe = Recipe::preset(preset.name).map_err(Error::from)?;
        let mut levels = (0..).map_while(|index| recipe.level(STARTER_SEED, index).ok());
        let level = levels.find(|level| solver.steps(level).is_some());
        let mut draft =
            level.ok_or_else(|| Refusal::invalid("the preset makes no level"))?.to_draft();
        draft.labels = Default::default();
        Thumbnail::of(&draft, solver)
    };
    let all = parallel::scope(&call.context, || parallel::map(Preset::all().collect(), starter))?;
    all.into_iter().collect()
}

fn setting_json(SettingInfo { name, group, meaning, kind, .. }: SettingInfo) -> Value {
    let kind = match kind {
        ValueKind::Figure => json!({"kind": "figure"}),
        ValueKind::Switch => json!({"kind": "switch"}),
        ValueKind::OneOf(words) => json!({"kind": "one_of", "words": words}),
        ValueKind::SomeOf(words) => json!({"kind": "some_of", "words": words}),
        ValueKind::Drawing => json!({"kind": "drawing"}),
    };
    json!({"name": name, "group": group, "meaning": meaning, "takes": kind})
}
