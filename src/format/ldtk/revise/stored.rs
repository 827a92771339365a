//! A level and the project's definitions, as they are stored.

use engine::level::text::normalized;
use serde::Deserialize;
use serde_json::Value;

use crate::format::editor::Frame;
use crate::format::json::{Members, Node};
use crate::format::revision::{cannot_save, unsupported_layout};
use crate::format::{ExportError, Legend, ParseError};

/// A level as it is stored, and where the new one lies on it.
pub(super) struct Stored<'a> {
    pub project: &'a Node<'a>,
    pub definitions: Definitions,
    /// With the mechanics that the level will declare.
    pub legend: Legend,
    pub level: Node<'a>,
    /// From the top down.
    pub layers: Vec<Node<'a>>,
    /// Of a square, in pixels.
    pub side: u32,
    pub frame: Frame,
}

impl<'a> Stored<'a> {
    /// The layers of one type with their places, from the bottom up.
    pub fn of_type(&self, kind: &str) -> impl Iterator<Item = (usize, &Node<'a>)> {
        self.layers
            .iter()
            .enumerate()
            .rev()
            .filter(move |(_, layer)| layer.string("__type") == kind)
    }
}

/// Why the project cannot take the level.
pub(super) struct ReviseError(pub ExportError);

impl ReviseError {
    pub fn new(why: String) -> Self {
        Self(cannot_save(why))
    }
}

/// The file was read a moment ago, so an error here is in a part that reading ignores.
impl From<ParseError> for ReviseError {
    fn from(_: ParseError) -> Self {
        Self(unsupported_layout())
    }
}

impl From<ExportError> for ReviseError {
    fn from(error: ExportError) -> Self {
        Self(error)
    }
}

pub(super) fn members(object: &str) -> Result<Members, ReviseError> {
    Ok(Members::of(object).ok_or_else(unsupported_layout)?)
}

/// As much of a project's `defs` as it takes to add entities and to draw auto-layers.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Definitions {
    pub layers: Vec<LayerDef>,
    pub entities: Vec<EntityDef>,
    pub tilesets: Vec<TilesetDef>,
    pub enums: Vec<EnumDef>,
    pub level_fields: Vec<FieldDef>,
}

impl Definitions {
    pub fn level_field(&self, name: &str) -> Option<&FieldDef> {
        self.level_fields.iter().find(|field| normalized(&field.identifier) == normalized(name))
    }

    pub fn layer(&self, uid: Option<i64>) -> Option<&LayerDef> {
        self.layers.iter().find(|layer| Some(layer.uid) == uid)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LayerDef {
    pub uid: i64,
    pub required_tags: Vec<String>,
    pub excluded_tags: Vec<String>,
    pub int_grid_values: Vec<ValueDef>,
    pub auto_rule_groups: Vec<RuleGroup>,
    pub auto_source_layer_def_uid: Option<i64>,
    pub auto_tiles_killed_by_other_layer_uid: Option<i64>,
    pub biome_field_uid: Option<i64>,
    pub tile_pivot_x: f64,
    pub tile_pivot_y: f64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct ValueDef {
    pub value: i64,
    pub group_uid: i64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct RuleGroup {
    pub uid: i64,
    pub active: bool,
    pub is_optional: bool,
    pub required_biome_values: Vec<String>,
    /// 0 if any of the values will do, and 1 if all are needed.
    pub biome_requirement_mode: u8,
    pub rules: Vec<Rule>,
}

/// What an older version of LDtk left out is 0 here, or `None` where 0 is not the default.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Rule {
    pub uid: i64,
    pub active: bool,
    pub size: u8,
    pub pattern: Vec<i32>,
    pub out_of_bounds_value: Option<u32>,
    pub chance: Option<f64>,
    pub perlin_active: bool,
    pub break_on_match: bool,
    pub flip_x: bool,
    pub flip_y: bool,
    pub checker: String,
    pub x_modulo: i32,
    pub y_modulo: i32,
    pub x_offset: i32,
    pub y_offset: i32,
    pub tile_mode: String,
    pub tile_rects_ids: Vec<Vec<u32>>,
    /// In place of those before version 1.5.
    pub tile_ids: Option<Vec<u32>>,
    pub alpha: Option<f64>,
    pub pivot_x: f64,
    pub pivot_y: f64,
    pub tile_x_offset: i32,
    pub tile_y_offset: i32,
    pub tile_random_x_min: i32,
    pub tile_random_x_max: i32,
    pub tile_random_y_min: i32,
    pub tile_random_y_max: i32,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct TilesetDef {
    pub uid: i64,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    pub tile_grid_size: u16,
    pub spacing: u16,
    pub padding: u16,
    /// Its `opaqueTiles` has a `1` for each tile that hides what is under it.
    pub cached_pixel_data: Value,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct EntityDef {
    pub uid: i64,
    pub identifier: String,
    pub tags: Vec<String>,
    pub color: Value,
    pub tile_rect: Value,
    pub width: u32,
    pub height: u32,
    pub pivot_x: f64,
    pub pivot_y: f64,
    pub export_to_toc: bool,
    pub field_defs: Vec<FieldDef>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct FieldDef {
    pub uid: i64,
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    pub is_array: bool,
    pub can_be_null: bool,
    pub default_override: Value,
    pub export_to_toc: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct EnumDef {
    pub identifier: String,
    pub values: Vec<EnumValue>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct EnumValue {
    pub id: String,
}
