//! Writing a map a level, and the tileset that they share.

use std::fmt::Display;
use std::io;

use engine::grid::Pos;
use engine::level::text::Rating;
use engine::level::{Cost, Level};

use crate::format::destination::Subfolder;
use crate::format::editor::settings;
use crate::format::editor::tileset::{self, Image, MECHANICS, PLAIN, SIDE};
use crate::format::export::{Draw, FilePerLevel, Losses};
use crate::format::{ExportError, Exporter, Square};

pub(super) const TILESET_NAME: &str = "keymaze";
pub(super) const MECHANICS_TILESET_NAME: &str = "keymaze-mechanics";
/// The class of the objects that only give a cost.
pub(super) const COST_CLASS: &str = "cost";
const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;

pub(crate) fn begin(folder: Subfolder) -> io::Result<impl Exporter + Send> {
    folder.write(PLAIN.file, PLAIN.bytes)?;
    folder.write("keymaze.tsx", tileset_xml())?;
    Ok(FilePerLevel::new(folder, "tmx", Map))
}

pub(crate) fn is_shared(name: &str) -> bool {
    tileset::is_image(name) || name == "keymaze.tsx"
}

/// Tiles have a `type`, since Tiled 1.8 drops a `class` when it saves and later versions read both.
fn tileset_xml() -> String {
    let mut tiles = String::new();
    for tile in tileset::plain_tiles() {
        tiles += &format!(" <tile id=\"{}\" type=\"{}\"/>\n", tile as u8, Square::of(tile).word());
    }
    for (id, cost) in tileset::costs() {
        tiles += &format!(" <tile id=\"{id}\" type=\"floor\">{}</tile>\n", cost_property(cost));
    }
    let tileset = tileset_element(r#"version="1.8""#, TILESET_NAME, &PLAIN, &tiles);
    format!("{DECLARATION}\n{tileset}\n")
}

/// The tileset of mechanics, to stand in a map that needs it.
pub(super) fn mechanics_tileset(first_gid: u64) -> String {
    let tile = |(id, tile)| format!(" <tile id=\"{id}\" type=\"{}\"/>\n", Square::of(tile).word());
    let tiles = String::from_iter(tileset::pieces().enumerate().map(tile));
    let first = format!(r#"firstgid="{first_gid}""#);
    tileset_element(&first, MECHANICS_TILESET_NAME, &MECHANICS, &tiles).replace('\n', "\n ")
}

fn tileset_element(first_attribute: &str, name: &str, image: &Image, tiles: &str) -> String {
    let Image { file, count, .. } = image;
    let width = count * SIDE;
    format!(
        r#"<tileset {first_attribute} name="{name}" tilewidth="{SIDE}" tileheight="{SIDE}" tilecount="{count}" columns="{count}">
 <image source="{file}" width="{width}" height="{SIDE}"/>
{tiles}</tileset>"#
    )
}

fn cost_property(cost: impl Display) -> String {
    format!(r#"<properties><property name="cost" type="int" value="{cost}"/></properties>"#)
}

struct Map;

impl Draw for Map {
    const HOLDER: &str = "a Tiled map";

    fn shared_file(level: &Level) -> Option<(&'static str, &'static [u8])> {
        tileset::has_pieces(level).then_some((MECHANICS.file, MECHANICS.bytes))
    }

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
    let mut mechanics = String::new();
    if tileset::has_pieces(level) {
        mechanics = format!("\n {}", mechanics_tileset(1 + PLAIN.count as u64));
    }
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
 <tileset firstgid="1" source="keymaze.tsx"/>{mechanics}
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
        "steps" | "keys-needed" | "chaser-speed" => "int",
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
