//! Writing a map a level, and the tileset that they share.

use std::fmt::Display;
use std::io::{self, Write};

use engine::grid::Pos;
use engine::level::text::Rating;
use engine::level::{Cost, Level, Tile};

use crate::format::destination::Subfolder;
use crate::format::editor::settings;
use crate::format::editor::tileset::{self, SIDE};
use crate::format::export::{Draw, ExportError, Exporter, FilePerLevel, Losses};

pub(super) const TILESET_NAME: &str = "keymaze";
/// The class of the objects that only give a cost.
pub(super) const COST_CLASS: &str = "cost";
const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;

pub(in crate::format) fn begin(folder: Subfolder) -> io::Result<impl Exporter + Send> {
    folder.write(tileset::FILE, tileset::IMAGE)?;
    folder.write("keymaze.tsx", tileset_xml()?)?;
    Ok(FilePerLevel::new(folder, "tmx", Map))
}

pub(in crate::format) fn is_shared(name: &str) -> bool {
    matches!(name, tileset::FILE | "keymaze.tsx")
}

/// Tiles have a `type`, since Tiled 1.8 drops a `class` when it saves and later versions read both.
fn tileset_xml() -> io::Result<Vec<u8>> {
    let (mut out, count) = (Vec::new(), tileset::COUNT);
    writeln!(out, "{DECLARATION}")?;
    writeln!(
        out,
        r#"<tileset version="1.8" name="{TILESET_NAME}" tilewidth="{SIDE}" tileheight="{SIDE}" tilecount="{count}" columns="{count}">"#
    )?;
    writeln!(out, r#" <image source="keymaze.png" width="{}" height="{SIDE}"/>"#, count * SIDE)?;
    for tile in Tile::ALL {
        let name = class_of(tile);
        writeln!(out, r#" <tile id="{}" type="{name}"/>"#, tile as u8)?;
    }
    for (id, cost) in (Tile::ALL.len()..).zip(tileset::COSTS) {
        writeln!(out, r#" <tile id="{id}" type="floor">{}</tile>"#, cost_property(cost))?;
    }
    writeln!(out, "</tileset>")?;
    Ok(out)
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
        Ok(map_xml(level, rating)?)
    }
}

fn map_xml(level: &Level, rating: Option<Rating>) -> io::Result<Vec<u8>> {
    let (width, height) = (level.size().width(), level.size().height());
    let costs = cost_objects(level);
    let mut out = Vec::new();
    writeln!(out, "{DECLARATION}")?;
    writeln!(
        out,
        r#"<map version="1.8" orientation="orthogonal" renderorder="right-down" width="{width}" height="{height}" tilewidth="{SIDE}" tileheight="{SIDE}" infinite="0" nextlayerid="3" nextobjectid="{}">"#,
        costs.len() + 1
    )?;
    write_properties(&mut out, level, rating)?;
    writeln!(out, r#" <tileset firstgid="1" source="keymaze.tsx"/>"#)?;
    // Tiled selects the top layer, and it should be the one to paint on.
    writeln!(out, r#" <objectgroup id="2" name="Costs">"#)?;
    for object in &costs {
        writeln!(out, "  {object}")?;
    }
    writeln!(out, " </objectgroup>")?;
    writeln!(out, r#" <layer id="1" name="Level" width="{width}" height="{height}">"#)?;
    let row = |y| {
        (0..width)
            .map(|x| (1 + tileset::picture(level, Pos::new(x, y))).to_string())
            .collect::<Vec<_>>()
    };
    let rows: Vec<_> = (0..height).map(|y| row(y).join(",")).collect();
    writeln!(out, "  <data encoding=\"csv\">\n{}\n</data>\n </layer>\n</map>", rows.join(",\n"))?;
    Ok(out)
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

/// The type of a tile or an object.
pub(super) fn class_of(tile: Tile) -> String {
    tile.to_string().replace(' ', "-")
}

fn write_properties(out: &mut Vec<u8>, level: &Level, rating: Option<Rating>) -> io::Result<()> {
    writeln!(out, " <properties>")?;
    for (name, value) in settings(level.as_draft(), rating) {
        if let Some(value) = value {
            writeln!(out, "  {}", property(name, &value))?;
        }
    }
    writeln!(out, " </properties>")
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
