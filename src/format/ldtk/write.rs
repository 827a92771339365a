//! Writing one project, a level at a time, with its definitions and the picture of its tileset.

use std::io::{self, Write};
use std::path::Path;

use engine::grid::Pos;
use engine::level::text::Rating;
use engine::level::{Level, Tile};
use xxhash_rust::xxh3::xxh3_128;

use crate::format::destination::{OutputFile, Subfolder};
use crate::format::editor::tileset::{self, SIDE};
use crate::format::editor::{FIELDS, settings};
use crate::format::{ExportError, Exporter};

const VERSION: &str = "1.5.3";
/// The build of LDtk that saves this version.
const BUILD: u32 = 473_702;

pub(crate) fn is_shared(name: &str) -> bool {
    name == tileset::FILE
}

pub(crate) struct Writer {
    out: Box<dyn OutputFile>,
    /// The number of the level being written, which gives it its name and ids.
    number: u64,
    /// The highest so far.
    last_number: Option<u64>,
}

/// A UUID that depends only on `what`, so that links to a level survive a new export.
pub(super) fn iid(what: &str) -> String {
    let hex = format!("{:032x}", xxh3_128(format!("keymaze/ldtk/{what}").as_bytes()));
    format!("{}-{}-4{}-8{}-{}", &hex[..8], &hex[8..12], &hex[13..16], &hex[17..20], &hex[20..])
}

impl Writer {
    /// Writes `levels.ldtk`, unless the project's `file` is given.
    pub fn new(folder: &Subfolder, file: Option<&Path>) -> io::Result<Self> {
        folder.write(tileset::FILE, tileset::IMAGE)?;
        let mut out = folder.create(&file.unwrap_or(Path::new("levels.ldtk")).to_string_lossy())?;
        write!(
            out,
            r#"{{"__header__":{{"fileType":"LDtk Project JSON","app":"LDtk","appVersion":"{VERSION}"}},
"iid":"{}","dummyWorldIid":"{}","jsonVersion":"{VERSION}","appBuildId":{BUILD},
"identifierStyle":"Capitalize","toc":[],"worldLayout":"LinearHorizontal","worldGridWidth":256,
"worldGridHeight":256,"defaultLevelWidth":512,"defaultLevelHeight":512,"defaultPivotX":0,
"defaultPivotY":0,"defaultGridSize":{SIDE},"defaultEntityWidth":{SIDE},"defaultEntityHeight":{SIDE},
"bgColor":"{BACKGROUND}","defaultLevelBgColor":"{BACKGROUND}","minifyJson":false,"externalLevels":false,
"exportTiled":false,"simplifiedExport":false,"imageExportMode":"None","exportLevelBg":true,
"backupOnSave":false,"backupLimit":10,"levelNamePattern":"Level_%idx1","customCommands":[],"flags":[],
"worlds":[],
"defs":{},
"levels":["#,
            iid("project"),
            iid("world"),
            definitions()
        )?;
        Ok(Self { out, number: 1, last_number: None })
    }

    fn write_level(&mut self, level: &Level, rating: Option<Rating>) -> io::Result<()> {
        let (size, number) = (level.size(), self.number);
        write!(
            self.out,
            r#"
{{"identifier":"Level_{number}","iid":"{}","uid":{},"worldX":-1,"worldY":-1,"worldDepth":0,
 "pxWid":{},"pxHei":{},"__bgColor":"{BACKGROUND}","__smartColor":"{BACKGROUND}","bgPivotX":0.5,
 "bgPivotY":0.5,"useAutoIdentifier":false,"externalRelPath":null,"__neighbours":[],
 "fieldInstances":[{}],
 "layerInstances":["#,
            iid(&format!("level {number}")),
            LEVELS + number,
            usize::from(size.width()) * SIDE,
            usize::from(size.height()) * SIDE,
            level_fields(level, rating),
        )?;
        self.begin_layer(level, ENTITIES_LAYER, "Entities", "Entities")?;
        self.out.write_all(br#""intGridCsv":[],"autoLayerTiles":[],"entityInstances":["#)?;
        self.write_entities(level)?;
        self.out.write_all(b"]},")?;
        self.begin_layer(level, TILES_LAYER, "Level", "IntGrid")?;
        self.write_values(level)?;
        self.out.write_all(br#","entityInstances":[]}]}"#)
    }

    fn begin_layer(&mut self, level: &Level, uid: usize, name: &str, kind: &str) -> io::Result<()> {
        let (set, picture) = if uid == TILES_LAYER {
            (TILESET.to_string(), format!("\"{}\"", tileset::FILE))
        } else {
            ("null".to_owned(), "null".to_owned())
        };
        write!(
            self.out,
            r#"
 {{"__identifier":"{name}","__type":"{kind}","__cWid":{},"__cHei":{},"__gridSize":{SIDE},"__opacity":1,
  "__pxTotalOffsetX":0,"__pxTotalOffsetY":0,"__tilesetDefUid":{set},"__tilesetRelPath":{picture},
  "iid":"{}","levelId":{},"layerDefUid":{uid},"pxOffsetX":0,"pxOffsetY":0,
  "visible":true,"optionalRules":[],"seed":0,"gridTiles":[],
  "#,
            level.size().width(),
            level.size().height(),
            iid(&format!("level {} layer {uid}", self.number)),
            LEVELS + self.number,
        )
    }

    fn write_entities(&mut self, level: &Level) -> io::Result<()> {
        let mut entities = Vec::new();
        for pos in level.size().positions().filter(|&pos| is_entity(level.tile(pos))) {
            let (tile, name) = (level.tile(pos) as usize, entity_name(level.tile(pos)));
            let picture = picture_rect(tile);
            entities.push(self.entity(&name, ENTITIES + tile, pos, &picture, ""));
        }
        for pos in tileset::hidden_costs(level) {
            let cost = field(&COST_FIELD, Some(level.cost(pos).to_string()));
            entities.push(self.entity("Cost", COST_ENTITY, pos, "null", &cost));
        }
        self.out.write_all(entities.join(",").as_bytes())
    }

    fn entity(&self, name: &str, uid: usize, pos: Pos, picture: &str, fields: &str) -> String {
        format!(
            r#"
  {{"__identifier":"{name}","__grid":[{pos}],"px":[{}],"__pivot":[0,0],"__tags":[],"__tile":{picture},
   "__smartColor":"{ENTITY_COLOUR}","iid":"{}","width":{SIDE},"height":{SIDE},"defUid":{uid},"fieldInstances":[{fields}]}}"#,
            pixels(pos),
            iid(&format!("level {} {name} {pos}", self.number)),
        )
    }

    /// The values, and the pictures that LDtk's rules make of them, which games draw.
    fn write_values(&mut self, level: &Level) -> io::Result<()> {
        let size = level.size();
        let value = |pos| if is_entity(level.tile(pos)) { 0 } else { tileset::picture(level, pos) };
        let values = Vec::from_iter(size.positions().map(|pos| value(pos) as u32));
        let values = int_grid_csv(&values, size.width().into());
        write!(self.out, "\"intGridCsv\":{values},\n  \"autoLayerTiles\":[")?;
        for (number, pos) in size.positions().filter(|&pos| value(pos) != 0).enumerate() {
            let (comma, picture) = (if number == 0 { "" } else { "," }, value(pos));
            write!(
                self.out,
                "{comma}\n   {{\"px\":[{}],\"src\":[{},0],\"f\":0,\"t\":{picture},\"d\":[{},{}],\"a\":1}}",
                pixels(pos),
                picture * SIDE,
                RULES + picture,
                size.index(pos),
            )?;
        }
        self.out.write_all(b"]")
    }
}

fn pixels(pos: Pos) -> String {
    format!("{},{}", usize::from(pos.x) * SIDE, usize::from(pos.y) * SIDE)
}

fn level_fields(level: &Level, rating: Option<Rating>) -> String {
    let values = settings(level.as_draft(), rating).map(|(_, value)| value);
    let fields = LEVEL_FIELDS.iter().zip(values).map(|(known, value)| field(known, value));
    Vec::from_iter(fields).join(",")
}

fn field(&Field { uid, name, kind }: &Field, value: Option<String>) -> String {
    let json = match value {
        Some(text) if matches!(kind, Kind::Line | Kind::Lines) => {
            Some(serde_json::Value::from(text).to_string())
        }
        number => number,
    };
    let kind = kind.name();
    let edited = json.as_ref().map(|json| format!(r#"{{"id":"V_{kind}","params":[{json}]}}"#));
    format!(
        r#"
  {{"__identifier":"{name}","__type":"{kind}","__value":{},"__tile":null,"defUid":{uid},"realEditorValues":[{}]}}"#,
        json.as_deref().unwrap_or("null"),
        edited.unwrap_or_default()
    )
}

impl Exporter for Writer {
    fn write(&mut self, level: &Level, _: u64, rating: Option<Rating>) -> Result<(), ExportError> {
        if self.last_number.is_some() {
            self.out.write_all(b",")?;
        }
        self.write_level(level, rating)?;
        self.last_number = self.last_number.max(Some(self.number));
        self.number += 1;
        Ok(())
    }

    fn number_next(&mut self, number: u64) {
        self.number = number;
    }

    fn finish(mut self: Box<Self>) -> Result<Vec<String>, ExportError> {
        let next_uid = LEVELS + self.last_number.unwrap_or(0) + 1;
        writeln!(self.out, "\n],\n\"nextUid\":{next_uid}}}")?;
        self.out.flush()?;
        Ok(Vec::new())
    }
}

/// The values of an IntGrid layer, as a list with a line for each row.
pub(super) fn int_grid_csv(values: &[u32], width: usize) -> String {
    format!("[\n   {}]", tileset::csv(values, width, "\n   "))
}

const TILESET: usize = 1;
const TILES_LAYER: usize = 2;
const ENTITIES_LAYER: usize = 3;
const COST_ENTITY: usize = 4;
const RULE_GROUP: usize = 5;
const COST_FIELD: Field = Field { uid: 6, name: "cost", kind: Kind::Int };
/// The first `uid` of the rules, by picture; of the entities, by tile code; and of the levels.
const RULES: usize = 100;
const ENTITIES: usize = 200;
const LEVELS: u64 = 1000;
const BACKGROUND: &str = "#1C1C1C";
const ENTITY_COLOUR: &str = "#FFD700";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Int,
    Float,
    Line,
    Lines,
}

impl Kind {
    /// As a field's `__type`, and after the `V_` of its value.
    fn name(self) -> &'static str {
        match self {
            Self::Int => "Int",
            Self::Float => "Float",
            Self::Line | Self::Lines => "String",
        }
    }
}

struct Field {
    uid: usize,
    name: &'static str,
    kind: Kind,
}

const LEVEL_FIELDS: [Field; 8] = [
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
fn is_entity(tile: Tile) -> bool {
    tile != Tile::Floor && !tile.is_obstacle()
}

/// `Red_key`.
fn entity_name(tile: Tile) -> String {
    let name = tile.facts().name.replace(' ', "_");
    name[..1].to_uppercase() + &name[1..]
}

fn picture_rect(picture: usize) -> String {
    format!(r#"{{"tilesetUid":{TILESET},"x":{},"y":0,"w":{SIDE},"h":{SIDE}}}"#, picture * SIDE)
}

/// The value of `defs`. LDtk's schema requires every one of these keys, though most hold only its
/// defaults.
fn definitions() -> String {
    let mut entities = Vec::new();
    for tile in Tile::ALL.into_iter().filter(|&tile| is_entity(tile)) {
        entities.push(entity_def(ENTITIES + tile as usize, &entity_name(tile), Some(tile), ""));
    }
    entities.push(entity_def(COST_ENTITY, "Cost", None, &field_def(&COST_FIELD)));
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
        layer_def(ENTITIES_LAYER, "Entities", "Entities", NO_VALUES),
        layer_def(TILES_LAYER, "Level", "IntGrid", &value_defs()),
        entities.join(",\n"),
        tileset::FILE,
        tileset::COUNT * SIDE,
        LEVEL_FIELDS.each_ref().map(field_def).join(",\n"),
        count = tileset::COUNT,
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

fn entity_def(uid: usize, name: &str, tile: Option<Tile>, fields: &str) -> String {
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
