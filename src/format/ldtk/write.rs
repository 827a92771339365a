//! Writing one project, a level at a time, and the picture of its tileset.

use std::io::{self, Write};
use std::path::Path;

use engine::grid::Pos;
use engine::level::Level;
use engine::level::text::Rating;
use xxhash_rust::xxh3::xxh3_128;

use super::definitions::{self as defs, BACKGROUND, ENTITY_COLOUR, Field, Kind};
use crate::format::destination::{OutputFile, Subfolder};
use crate::format::editor::settings;
use crate::format::editor::tileset::{self, SIDE};
use crate::format::export::{ExportError, Exporter};

const VERSION: &str = "1.5.3";
/// The build of LDtk that saves this version.
const BUILD: u32 = 473_702;

pub(in crate::format) fn is_shared(name: &str) -> bool {
    name == tileset::FILE
}

pub(in crate::format) struct Writer {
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
            defs::all()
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
            defs::LEVELS + number,
            usize::from(size.width()) * SIDE,
            usize::from(size.height()) * SIDE,
            level_fields(level, rating),
        )?;
        self.begin_layer(level, defs::ENTITIES_LAYER, "Entities", "Entities")?;
        self.out.write_all(br#""intGridCsv":[],"autoLayerTiles":[],"entityInstances":["#)?;
        self.write_entities(level)?;
        self.out.write_all(b"]},")?;
        self.begin_layer(level, defs::TILES_LAYER, "Level", "IntGrid")?;
        self.write_values(level)?;
        self.out.write_all(br#","entityInstances":[]}]}"#)
    }

    fn begin_layer(&mut self, level: &Level, uid: usize, name: &str, kind: &str) -> io::Result<()> {
        let (set, picture) = if uid == defs::TILES_LAYER {
            (defs::TILESET.to_string(), format!("\"{}\"", tileset::FILE))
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
            defs::LEVELS + self.number,
        )
    }

    fn write_entities(&mut self, level: &Level) -> io::Result<()> {
        let mut entities = Vec::new();
        for pos in level.size().positions().filter(|&pos| defs::is_entity(level.tile(pos))) {
            let (tile, name) = (level.tile(pos) as usize, defs::entity_name(level.tile(pos)));
            entities.push(self.entity(
                &name,
                defs::ENTITIES + tile,
                pos,
                &defs::picture_rect(tile),
                "",
            ));
        }
        for pos in tileset::hidden_costs(level) {
            let cost = field(&defs::COST_FIELD, Some(level.cost(pos).to_string()));
            entities.push(self.entity("Cost", defs::COST_ENTITY, pos, "null", &cost));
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
        let value =
            |pos| if defs::is_entity(level.tile(pos)) { 0 } else { tileset::picture(level, pos) };
        self.out.write_all(br#""intGridCsv":["#)?;
        for (index, pos) in size.positions().enumerate() {
            let comma = if index == 0 { "" } else { "," };
            let indent = if pos.x == 0 { "\n   " } else { "" };
            write!(self.out, "{comma}{indent}{}", value(pos))?;
        }
        self.out.write_all(b"],\n  \"autoLayerTiles\":[")?;
        for (number, pos) in size.positions().filter(|&pos| value(pos) != 0).enumerate() {
            let (comma, picture) = (if number == 0 { "" } else { "," }, value(pos));
            write!(
                self.out,
                "{comma}\n   {{\"px\":[{}],\"src\":[{},0],\"f\":0,\"t\":{picture},\"d\":[{},{}],\"a\":1}}",
                pixels(pos),
                picture * SIDE,
                defs::RULES + picture,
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
    let fields = defs::LEVEL_FIELDS.iter().zip(values).map(|(known, value)| field(known, value));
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
        let next_uid = defs::LEVELS + self.last_number.unwrap_or(0) + 1;
        writeln!(self.out, "\n],\n\"nextUid\":{next_uid}}}")?;
        self.out.flush()?;
        Ok(Vec::new())
    }
}
