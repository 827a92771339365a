//! Writing a map a level, and the tileset that they share.

use std::fmt::Display;
use std::io;

use engine::grid::Pos;
use engine::level::text::Rating;
use engine::level::{Cost, Level, Tile};

use crate::format::destination::Subfolder;
use crate::format::editor::settings;
use crate::format::editor::tileset::{self, SIDE};
use crate::format::export::{Draw, FilePerLevel, Losses};
use crate::format::{ExportError, Exporter, Square};

pub(super) const TILESET_NAME: &str = "keymaze";
/// The class of the objects that only give a cost.
pub(super) const COST_CLASS: &str = "cost";
const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;

pub(crate) fn begin(folder: Subfolder) -> io::Result<impl Exporter + Send> {
    folder.write(tileset::FILE, tileset::IMAGE)?;
    folder.write("keymaze.tsx", tileset_xml())?;
    Ok(FilePerLevel::new(folder, "tmx", Map))
}

pub(crate) fn is_shared(name: &str) -> bool {
    matches!(name, tileset::FILE | "keymaze.tsx")
}

/// Tiles have a `type`, since Tiled 1.8 drops a `class` when it saves and later versions read both.
fn tileset_xml() -> String {
    let mut tiles = String::new();
    for tile in Tile::ALL {
        tiles += &format!(" <tile id=\"{}\" type=\"{}\"/>\n", tile as u8, Square::of(tile).word());
    }
    for (id, cost) in (Tile::ALL.len()..).zip(tileset::COSTS) {
        tiles += &format!(" <tile id=\"{id}\" type=\"floor\">{}</tile>\n", cost_property(cost));
    }
    let (count, width) = (tileset::COUNT, tileset::COUNT * SIDE);
    format!(
        r#"{DECLARATION}
<tileset version="1.8" name="{TILESET_NAME}" tilewidth="{SIDE}" tileheight="{SIDE}" tilecount="{count}" columns="{count}">
 <image source="keymaze.png" width="{width}" height="{SIDE}"/>
{tiles}</tileset>
"#
    )
}

fn cost_property(cost: impl Display) -> String {
    format!(r#"<properties><property name="cost" type="int" value="{cost}"/></properties>"#)
}

struct Map;

impl Draw for Map {
    const HOLDER: &str = "a Tiled map";

    fn draw(
        &self,
        level: &Level,
        rating: Option<Rating>,
        _: &mut Losses,
    ) -> Result<Vec<u8>, ExportError> {
        Ok(map_xml(level, rating).into_bytes())
    }
}

/// The layer of tiles comes last: Tiled selects the top layer, and it should be the one to paint on.
fn map_xml(level: &Level, rating: Option<Rating>) -> String {
    let (width, height) = (level.size().width(), level.size().height());
    let line = |element: String| format!("  {element}\n");
    let settings = settings(level.as_draft(), rating).into_iter();
    let properties = settings.filter_map(|(name, value)| Some(property(name, &value?)));
    let properties = String::from_iter(properties.map(line));
    let costs = cost_objects(level);
    let next_id = costs.len() + 1;
    let costs = String::from_iter(costs.into_iter().map(line));
    let gids = level.size().positions().map(|pos| 1 + tileset::picture(level, pos) as u32);
    let gids = tileset::csv(&Vec::from_iter(gids), width.into(), "\n");
    format!(
        r#"{DECLARATION}
<map version="1.8" orientation="orthogonal" renderorder="right-down" width="{width}" height="{height}" tilewidth="{SIDE}" tileheight="{SIDE}" infinite="0" nextlayerid="3" nextobjectid="{next_id}">
 <properties>
{properties} </properties>
 <tileset firstgid="1" source="keymaze.tsx"/>
 <objectgroup id="2" name="Costs">
{costs} </objectgroup>
 <layer id="1" name="Level" width="{width}" height="{height}">
  <data encoding="csv">
{gids}
</data>
 </layer>
</map>
"#
    )
}

/// An object for each cost that no tile shows.
fn cost_objects(level: &Level) -> Vec<String> {
    let object = |(id, pos): (u64, Pos)| {
        let [x, y] = [pos.x, pos.y].map(|at| f64::from(at) * SIDE as f64);
        square_object(id, COST_CLASS, (x, y), (SIDE as f64, SIDE as f64), Some(level.cost(pos)))
    };
    (1..).zip(tileset::hidden_costs(level)).map(object).collect()
}

pub(super) fn square_object(
    id: u64,
    class: &str,
    (x, y): (f64, f64),
    (width, height): (f64, f64),
    cost: Option<Cost>,
) -> String {
    let end = cost.map_or("/>".to_owned(), |cost| format!(">{}</object>", cost_property(cost)));
    format!(
        r#"<object id="{id}" type="{class}" x="{x}" y="{y}" width="{width}" height="{height}"{end}"#
    )
}

pub(super) fn property(name: &str, value: &str) -> String {
    let kind = match name {
        "steps" => "int",
        "difficulty" => "float",
        _ => "string",
    };
    format!(r#"<property name="{}" type="{kind}" value="{}"/>"#, escaped(name), escaped(value))
}

pub(super) fn escaped(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\n', "&#10;")];
    // XML has no way to write these two.
    let text = text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    entities.into_iter().fold(text, |text, (c, entity)| text.replace(c, entity))
}
