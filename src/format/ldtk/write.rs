//! Writing one project, a level at a time, with its definitions and the picture of its tileset.

use std::io::{self, SeekFrom, Write};
use std::path::Path;

use engine::grid::Pos;
use engine::level::Level;
use engine::level::text::Rating;
use engine::level::text::normalized;
use xxhash_rust::xxh3::xxh3_128;

use super::definitions::{
    BACKGROUND, COST_ENTITY, COST_FIELD, ENTITIES_LAYER, ENTITY_COLOUR, Field, Kind, LEVELS,
    MechanicsDefs, RULES, TILES_LAYER, TILESET, definitions, entity_name, is_entity, level_fields,
};
use crate::format::declaring::declares_any;
use crate::format::destination::{OutputFile, Subfolder};
use crate::format::editor::settings;
use crate::format::editor::tileset::{self, MECHANICS, PLAIN, SIDE};
use crate::format::{ExportError, ExportVersion, Exporter, Style};

const VERSION: &str = "1.5.3";
/// The build of LDtk that saves this version.
const BUILD: u32 = 473_702;

pub(crate) fn is_shared(name: &str) -> bool {
    tileset::is_image(name)
}

pub(crate) struct Writer {
    folder: Subfolder,
    out: Box<dyn OutputFile>,
    version: ExportVersion,
    /// Where in the file the definitions stand, once they are written.
    defs_at: Option<u64>,
    /// Whether a level so far needs the definitions of mechanics.
    has_mechanics: bool,
    /// Whether that came to light after the definitions were written, so that they have to go last.
    are_defs_outdated: bool,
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
    /// Writes `levels.ldtk`, unless the style names another file.
    pub fn new(folder: &Subfolder, style: &Style) -> io::Result<Self> {
        let file = style.main_file.as_deref();
        folder.write(PLAIN.file, PLAIN.bytes)?;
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
"#,
            iid("project"),
            iid("world"),
        )?;
        Ok(Self {
            folder: folder.clone(),
            out,
            version: style.version,
            defs_at: None,
            has_mechanics: false,
            are_defs_outdated: false,
            number: 1,
            last_number: None,
        })
    }

    /// Writes what stands before the first level, unless that is done.
    fn begin_levels(&mut self) -> io::Result<()> {
        if self.defs_at.is_none() {
            self.defs_at = Some(self.out.stream_position()?);
            write!(self.out, "{}\n\"levels\":[", defs_member(self.version, self.has_mechanics))?;
        }
        Ok(())
    }

    /// Writes the definitions again here, and blanks those that lack the mechanics.
    fn replace_defs(&mut self, old_at: u64) -> io::Result<()> {
        self.out.seek(SeekFrom::Start(old_at))?;
        self.out.write_all(&b" ".repeat(defs_member(self.version, false).len()))?;
        self.out.seek(SeekFrom::End(0))?;
        writeln!(self.out, "{}", defs_member(self.version, true))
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
            field_instances(level, rating, self.version, self.has_mechanics),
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
            (TILESET.to_string(), format!("\"{}\"", PLAIN.file))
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
            let (uid, picture) = MechanicsDefs::NEW.entity(level.tile(pos));
            entities.push(self.entity(&entity_name(level.tile(pos)), uid, pos, &picture, ""));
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

fn defs_member(version: ExportVersion, has_mechanics: bool) -> String {
    format!("\"defs\":{},", definitions(version, has_mechanics))
}

fn field_instances(
    level: &Level,
    rating: Option<Rating>,
    version: ExportVersion,
    has_mechanics: bool,
) -> String {
    let mut values =
        settings(level.as_draft(), rating).map(|(name, value)| (normalized(name), value));
    let mut value_of = |known: &Field| {
        let name = normalized(known.name);
        values.iter_mut().find(|(own, _)| *own == name)?.1.take()
    };
    let added = MechanicsDefs::NEW.fields();
    let mut instance = |known: &Field| field(known, value_of(known));
    let mut fields = Vec::from_iter(level_fields(version).map(&mut instance));
    fields.extend(added.iter().filter(|_| has_mechanics).map(instance));
    fields.join(",")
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
        if !self.has_mechanics && declares_any(level) {
            self.folder.write(MECHANICS.file, MECHANICS.bytes)?;
            self.has_mechanics = true;
            self.are_defs_outdated = self.defs_at.is_some();
        }
        self.begin_levels()?;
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
        self.begin_levels()?;
        self.out.write_all(b"\n],\n")?;
        if let Some(old_at) = self.defs_at.filter(|_| self.are_defs_outdated) {
            self.replace_defs(old_at)?;
        }
        writeln!(self.out, "\"nextUid\":{next_uid}}}")?;
        self.out.flush()?;
        Ok(Vec::new())
    }
}

/// The values of an IntGrid layer, as a list with a line for each row.
pub(super) fn int_grid_csv(values: &[u32], width: usize) -> String {
    format!("[\n   {}]", tileset::csv(values, width, "\n   "))
}
