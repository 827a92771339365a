//! What a written project declares: its layers, entities, fields and tileset.
//!
//! LDtk's schema requires every one of these keys, though most hold only its defaults.

use engine::level::Tile;

use crate::format::editor::FIELDS;
use crate::format::editor::tileset::{self, SIDE};

pub(super) const TILESET: usize = 1;
pub(super) const TILES_LAYER: usize = 2;
pub(super) const ENTITIES_LAYER: usize = 3;
pub(super) const COST_ENTITY: usize = 4;
const RULE_GROUP: usize = 5;
pub(super) const COST_FIELD: Field = Field { uid: 6, name: "cost", kind: Kind::Int };
/// The first `uid` of the rules, by picture; of the entities, by tile code; and of the levels.
pub(super) const RULES: usize = 100;
pub(super) const ENTITIES: usize = 200;
pub(super) const LEVELS: u64 = 1000;
pub(super) const BACKGROUND: &str = "#1C1C1C";
pub(super) const ENTITY_COLOUR: &str = "#FFD700";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Int,
    Float,
    Line,
    Lines,
}

impl Kind {
    /// As a field's `__type`, and after the `V_` of its value.
    pub fn name(self) -> &'static str {
        match self {
            Self::Int => "Int",
            Self::Float => "Float",
            Self::Line | Self::Lines => "String",
        }
    }
}

pub(super) struct Field {
    pub uid: usize,
    pub name: &'static str,
    pub kind: Kind,
}

pub(super) const LEVEL_FIELDS: [Field; 8] = [
    Field { uid: 10, name: "name", kind: Kind::Line },
    // An index may be too large for LDtk's integers.
    Field { uid: 11, name: "index", kind: Kind::Line },
    Field { uid: 12, name: "algorithm", kind: Kind::Line },
    Field { uid: 13, name: "closed_door", kind: Kind::Line },
    Field { uid: 14, name: FIELDS, kind: Kind::Lines },
    Field { uid: 15, name: "steps", kind: Kind::Int },
    Field { uid: 16, name: "difficulty", kind: Kind::Float },
    Field { uid: 17, name: "route", kind: Kind::Line },
];

/// Whether the tile is placed as an entity, as opposed to painted as a value.
pub(super) fn is_entity(tile: Tile) -> bool {
    tile != Tile::Floor && !tile.is_obstacle()
}

/// `Red_key`.
pub(super) fn entity_name(tile: Tile) -> String {
    let name = tile.facts().name.replace(' ', "_");
    name[..1].to_uppercase() + &name[1..]
}

pub(super) fn picture_rect(picture: usize) -> String {
    format!(r#"{{"tilesetUid":{TILESET},"x":{},"y":0,"w":{SIDE},"h":{SIDE}}}"#, picture * SIDE)
}

/// The value of `defs`.
pub(super) fn all() -> String {
    let mut entities = Vec::new();
    for tile in Tile::ALL.into_iter().filter(|&tile| is_entity(tile)) {
        entities.push(entity(ENTITIES + tile as usize, &entity_name(tile), Some(tile), ""));
    }
    entities.push(entity(COST_ENTITY, "Cost", None, &field(&COST_FIELD)));
    format!(
        r#"{{
"layers":[
{},
{}],
"entities":[
{}],
"tilesets":[{{"__cWid":{count},"__cHei":1,"identifier":"Keymaze","uid":{TILESET},"relPath":"{}",
 "embedAtlas":null,"pxWid":{},"pxHei":{SIDE},"tileGridSize":{SIDE},"spacing":0,"padding":0,"tags":[],
 "tagsSourceEnumUid":null,"enumTags":[],"customData":[],"savedSelections":[],"cachedPixelData":null}}],
"enums":[],"externalEnums":[],
"levelFields":[
{}]}}"#,
        layer(ENTITIES_LAYER, "Entities", "Entities", NO_VALUES),
        layer(TILES_LAYER, "Level", "IntGrid", &values()),
        entities.join(",\n"),
        tileset::FILE,
        tileset::COUNT * SIDE,
        LEVEL_FIELDS.each_ref().map(field).join(",\n"),
        count = tileset::COUNT,
    )
}

const NO_VALUES: &str = r#""intGridValues":[],"autoRuleGroups":[],"tilesetDefUid":null"#;

fn layer(uid: usize, name: &str, kind: &str, values: &str) -> String {
    format!(
        r#"{{"__type":"{kind}","identifier":"{name}","type":"{kind}","uid":{uid},"gridSize":{SIDE},
 "guideGridWid":0,"guideGridHei":0,"displayOpacity":1,"inactiveOpacity":1,"hideInList":false,
 "hideFieldsWhenInactive":false,"canSelectWhenInactive":true,"renderInWorldView":true,"pxOffsetX":0,
 "pxOffsetY":0,"parallaxFactorX":0,"parallaxFactorY":0,"parallaxScaling":true,"requiredTags":[],
 "excludedTags":[],"uiFilterTags":[],"useAsyncRender":false,"intGridValuesGroups":[],
 "autoSourceLayerDefUid":null,"tilePivotX":0,"tilePivotY":0,{values}}}"#
    )
}

/// Each value is the place of its picture in the tileset, and has a rule that draws it.
fn values() -> String {
    let obstacles = Tile::ALL.into_iter().filter(|tile| tile.is_obstacle());
    let mut named: Vec<_> =
        obstacles.map(|tile| (tile as usize, tile.to_string(), "#767676")).collect();
    for (picture, cost) in (Tile::ALL.len()..).zip(tileset::COSTS) {
        named.push((picture, format!("cost_{cost}"), "#5F875F"));
    }
    let (mut values, mut rules) = (Vec::new(), Vec::new());
    for (value, name, colour) in named {
        let (rect, uid) = (picture_rect(value), RULES + value);
        values.push(format!(
            r#"{{"value":{value},"identifier":"{name}","color":"{colour}","tile":{rect},"groupUid":0}}"#
        ));
        rules.push(format!(
            r#"{{"uid":{uid},"active":true,"size":1,"tileRectsIds":[[{value}]],"pattern":[{value}],
 "alpha":1,"chance":1,"breakOnMatch":true,"flipX":false,"flipY":false,"xModulo":1,"yModulo":1,
 "xOffset":0,"yOffset":0,"tileXOffset":0,"tileYOffset":0,"tileRandomXMin":0,"tileRandomXMax":0,
 "tileRandomYMin":0,"tileRandomYMax":0,"checker":"None","tileMode":"Single","pivotX":0,"pivotY":0,
 "outOfBoundsValue":null,"invalidated":false,"perlinActive":false,"perlinSeed":0,"perlinScale":0.2,
 "perlinOctaves":2}}"#
        ));
    }
    format!(
        r#""tilesetDefUid":{TILESET},"intGridValues":[
{}],
 "autoRuleGroups":[{{"uid":{RULE_GROUP},"name":"Pictures","active":true,"isOptional":false,
 "usesWizard":false,"requiredBiomeValues":[],"biomeRequirementMode":0,"rules":[
{}]}}]"#,
        values.join(",\n"),
        rules.join(",\n")
    )
}

fn entity(uid: usize, name: &str, tile: Option<Tile>, fields: &str) -> String {
    let look = match tile {
        Some(tile) => format!(
            r#""renderMode":"Tile","hollow":false,"tilesetId":{TILESET},"tileRect":{}"#,
            picture_rect(tile as usize)
        ),
        None => {
            r#""renderMode":"Rectangle","hollow":true,"tilesetId":null,"tileRect":null"#.to_owned()
        }
    };
    // Placing a second start, door or coloured key moves the first.
    let most = u8::from(tile.is_some_and(|tile| tile.is_landmark() && tile != Tile::Key));
    format!(
        r#"{{"identifier":"{name}","uid":{uid},{look},
 "maxCount":{most},"limitScope":"PerLevel","limitBehavior":"MoveLastOne","tags":[],"exportToToc":false,
 "allowOutOfBounds":false,"width":{SIDE},"height":{SIDE},"resizableX":false,"resizableY":false,
 "keepAspectRatio":false,"tileOpacity":1,"fillOpacity":0,"lineOpacity":1,"color":"{ENTITY_COLOUR}",
 "showName":false,"tileRenderMode":"FitInside","nineSliceBorders":[],"pivotX":0,"pivotY":0,
 "fieldDefs":[{fields}]}}"#
    )
}

fn field(&Field { uid, name, kind }: &Field) -> String {
    let (shown, stored) = (kind.name(), if kind == Kind::Lines { "Text" } else { kind.name() });
    let display = if uid == COST_FIELD.uid { "ValueOnly" } else { "Hidden" };
    format!(
        r#"{{"identifier":"{name}","__type":"{shown}","uid":{uid},"type":"F_{stored}","isArray":false,
 "canBeNull":true,"editorDisplayMode":"{display}","editorDisplayScale":1,"editorDisplayPos":"Center",
 "editorLinkStyle":"StraightArrow","editorAlwaysShow":false,"editorShowInWorld":true,
 "editorCutLongValues":true,"useForSmartColor":false,"exportToToc":false,"searchable":false,
 "defaultOverride":null,"symmetricalRef":false,"autoChainRef":false,"allowOutOfLevelRef":false,
 "allowedRefs":"OnlySame","allowedRefTags":[]}}"#
    )
}
