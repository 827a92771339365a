//! The definitions of a project that keymaze writes: its layers, entities, tilesets and fields.

use engine::level::Tile;

use crate::format::ExportVersion;
use crate::format::editor::FIELDS;
use crate::format::editor::tileset::{self, Image, MECHANICS, PLAIN, SIDE};

/// The identifiers of the tilesets.
pub(super) const PLAIN_TILESET: &str = "Keymaze";
pub(super) const MECHANICS_TILESET: &str = "Keymaze_mechanics";

pub(super) const TILESET: usize = 1;
pub(super) const TILES_LAYER: usize = 2;
pub(super) const ENTITIES_LAYER: usize = 3;
pub(super) const COST_ENTITY: usize = 4;
const RULE_GROUP: usize = 5;
pub(super) const COST_FIELD: Field = Field { uid: 6, name: "cost", kind: Kind::Int };
/// The first `uid` of the rules, by picture; of the entities, by tile code; of all that mechanics
/// add; and of the levels.
pub(super) const RULES: usize = 100;
const ENTITIES: usize = 200;
const FOR_MECHANICS: usize = 300;
pub(super) const LEVELS: u64 = 1000;
pub(super) const BACKGROUND: &str = "#1C1C1C";
pub(super) const ENTITY_COLOUR: &str = "#FFD700";

#[derive(Clone, Copy, PartialEq, Eq)]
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

static LEVEL_FIELDS: [Field; 8] = [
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

const TRICKINESS_FIELD: Field = Field { uid: 18, name: "trickiness", kind: Kind::Float };

/// The fields that every level of a project has.
pub(super) fn level_fields(version: ExportVersion) -> impl Iterator<Item = &'static Field> {
    LEVEL_FIELDS.iter().chain((version >= ExportVersion::Two).then_some(&TRICKINESS_FIELD))
}

/// What mechanics add to a project: a tileset, an entity for each piece, and fields for the levels.
pub(super) struct MechanicsDefs {
    /// That of the tileset. The others follow it.
    first_uid: usize,
}

pub(super) fn of_mechanics(first_uid: usize) -> MechanicsDefs {
    MechanicsDefs { first_uid }
}

impl MechanicsDefs {
    /// As a new project has them.
    pub const NEW: Self = Self { first_uid: FOR_MECHANICS };

    /// The `uid` of the entity for `tile`, and its picture.
    pub fn entity(&self, tile: Tile) -> (usize, String) {
        match tileset::picture_of(tile).checked_sub(PLAIN.count) {
            Some(place) => (self.first_uid + 1 + place, picture_rect(self.first_uid, place)),
            None => (ENTITIES + tile as usize, picture_rect(TILESET, tile as usize)),
        }
    }

    pub fn fields(&self) -> [Field; 3] {
        let uid = self.first_uid + 1 + MECHANICS.count;
        [
            Field { uid, name: "mechanics", kind: Kind::Line },
            Field { uid: uid + 1, name: "keys_needed", kind: Kind::Int },
            Field { uid: uid + 2, name: "chaser_speed", kind: Kind::Int },
        ]
    }

    /// The definitions, by the key of their list.
    pub fn lists(&self) -> [(&'static str, Vec<String>); 3] {
        let entity = |tile| tile_entity_def(tile, self.entity(tile), self.first_uid, false);
        [
            ("entities", tileset::pieces().map(entity).collect()),
            ("tilesets", vec![tileset_def(self.first_uid, MECHANICS_TILESET, &MECHANICS)]),
            ("levelFields", self.fields().iter().map(field_def).collect()),
        ]
    }
}

/// Whether only mechanics let a level have several of the entity that is called `name`.
pub(super) fn may_repeat_with_mechanics(name: &str) -> bool {
    let may_repeat = |tile: Tile| tile == Tile::Door || tile.key_colour().is_some();
    Tile::ALL.into_iter().any(|tile| may_repeat(tile) && entity_name(tile) == name)
}

/// Whether the tile is placed as an entity, as opposed to painted as a value.
pub(super) fn is_entity(tile: Tile) -> bool {
    tile != Tile::Floor && !tile.is_obstacle()
}

/// `Red_key`.
pub(super) fn entity_name(tile: Tile) -> String {
    let name = tile.facts().name.replace(' ', "_");
    name[..1].to_uppercase() + &name[1..]
}

fn picture_rect(tileset: usize, picture: usize) -> String {
    format!(r#"{{"tilesetUid":{tileset},"x":{},"y":0,"w":{SIDE},"h":{SIDE}}}"#, picture * SIDE)
}

/// The value of `defs`. LDtk's schema requires every one of these keys, though most hold only its
/// defaults.
pub(super) fn definitions(version: ExportVersion, has_mechanics: bool) -> String {
    let mut entities = Vec::new();
    for tile in tileset::plain_tiles().filter(|&tile| is_entity(tile)) {
        let may_repeat = has_mechanics && may_repeat_with_mechanics(&entity_name(tile));
        let is_unique = tile.is_landmark() && tile != Tile::Key && !may_repeat;
        entities.push(tile_entity_def(tile, MechanicsDefs::NEW.entity(tile), TILESET, is_unique));
    }
    let outline = r#""renderMode":"Rectangle","hollow":true,"tilesetId":null,"tileRect":null"#;
    entities.push(entity_def(COST_ENTITY, "Cost", outline, false, &field_def(&COST_FIELD)));
    let mut tilesets = vec![tileset_def(TILESET, PLAIN_TILESET, &PLAIN)];
    let mut fields = Vec::from_iter(level_fields(version).map(field_def));
    if has_mechanics {
        let lists = [&mut entities, &mut tilesets, &mut fields];
        for (list, (_, added)) in lists.into_iter().zip(MechanicsDefs::NEW.lists()) {
            list.extend(added);
        }
    }
    format!(
        r#"{{
"layers":[
{},
{}],
"entities":[
{}],
"tilesets":[{}],
"enums":[],"externalEnums":[],
"levelFields":[
{}]}}"#,
        layer_def(ENTITIES_LAYER, "Entities", "Entities", NO_VALUES),
        layer_def(TILES_LAYER, "Level", "IntGrid", &value_defs()),
        entities.join(",\n"),
        tilesets.join(",\n"),
        fields.join(",\n"),
    )
}

fn tileset_def(uid: usize, name: &str, Image { file, count, .. }: &Image) -> String {
    format!(
        r#"{{"__cWid":{count},"__cHei":1,"identifier":"{name}","uid":{uid},"relPath":"{file}",
 "embedAtlas":null,"pxWid":{},"pxHei":{SIDE},"tileGridSize":{SIDE},"spacing":0,"padding":0,"tags":[],
 "tagsSourceEnumUid":null,"enumTags":[],"customData":[],"savedSelections":[],"cachedPixelData":null}}"#,
        count * SIDE
    )
}

const NO_VALUES: &str = r#""intGridValues":[],"autoRuleGroups":[],"tilesetDefUid":null"#;

fn layer_def(uid: usize, name: &str, kind: &str, values: &str) -> String {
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
fn value_defs() -> String {
    let obstacles = Tile::ALL.into_iter().filter(|tile| tile.is_obstacle());
    let mut named: Vec<_> =
        obstacles.map(|tile| (tile as usize, tile.to_string(), "#767676")).collect();
    for (picture, cost) in tileset::costs() {
        named.push((picture, format!("cost_{cost}"), "#5F875F"));
    }
    let (mut values, mut rules) = (Vec::new(), Vec::new());
    for (value, name, colour) in named {
        let (rect, uid) = (picture_rect(TILESET, value), RULES + value);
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

fn tile_entity_def(
    tile: Tile,
    (uid, picture): (usize, String),
    tileset: usize,
    is_unique: bool,
) -> String {
    let look =
        format!(r#""renderMode":"Tile","hollow":false,"tilesetId":{tileset},"tileRect":{picture}"#);
    entity_def(uid, &entity_name(tile), &look, is_unique, "")
}

/// Placing a second one that `is_unique` moves the first.
fn entity_def(uid: usize, name: &str, look: &str, is_unique: bool, fields: &str) -> String {
    let most = u8::from(is_unique);
    format!(
        r#"{{"identifier":"{name}","uid":{uid},{look},
 "maxCount":{most},"limitScope":"PerLevel","limitBehavior":"MoveLastOne","tags":[],"exportToToc":false,
 "allowOutOfBounds":false,"width":{SIDE},"height":{SIDE},"resizableX":false,"resizableY":false,
 "keepAspectRatio":false,"tileOpacity":1,"fillOpacity":0,"lineOpacity":1,"color":"{ENTITY_COLOUR}",
 "showName":false,"tileRenderMode":"FitInside","nineSliceBorders":[],"pivotX":0,"pivotY":0,
 "fieldDefs":[{fields}]}}"#
    )
}

fn field_def(&Field { uid, name, kind }: &Field) -> String {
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
