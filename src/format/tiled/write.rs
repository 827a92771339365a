//! Writing a map a level, and the tileset that they share.

use std::fmt::Display;
use std::io::{self, Write};

use super::FIELDS;
use crate::format::destination::Folder;
use crate::format::export::{Draw, ExportError, Exporter, FilePerLevel, Losses};
use crate::grid::Pos;
use crate::level::text::Rating;
use crate::level::{Cost, Level, Tile};

/// The side of a tile in pixels.
const SIDE: usize = 32;
/// One row of tiles: every tile by its code, then floor of cost 2 to 9.
const IMAGE: &[u8] = include_bytes!("keymaze.png");
const PAINTED_COSTS: std::ops::RangeInclusive<u16> = 2..=9;
const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;

pub(in crate::format) fn begin(folder: Folder) -> io::Result<impl Exporter + Send> {
    folder.write("keymaze.png", IMAGE)?;
    folder.write("keymaze.tsx", tileset()?)?;
    Ok(FilePerLevel::new(folder, "tmx", Map))
}

pub(in crate::format) fn is_shared(name: &str) -> bool {
    matches!(name, "keymaze.png" | "keymaze.tsx")
}

/// Tiles have a `type`, since Tiled 1.8 drops a `class` when it saves and later versions read both.
fn tileset() -> io::Result<Vec<u8>> {
    let (mut out, count) = (Vec::new(), Tile::ALL.len() + PAINTED_COSTS.len());
    writeln!(out, "{DECLARATION}")?;
    writeln!(
        out,
        r#"<tileset version="1.8" name="keymaze" tilewidth="{SIDE}" tileheight="{SIDE}" tilecount="{count}" columns="{count}">"#
    )?;
    writeln!(out, r#" <image source="keymaze.png" width="{}" height="{SIDE}"/>"#, count * SIDE)?;
    for tile in Tile::ALL {
        let name = tile.to_string().replace(' ', "-");
        writeln!(out, r#" <tile id="{}" type="{name}"/>"#, tile as u8)?;
    }
    for (id, cost) in (Tile::ALL.len()..).zip(PAINTED_COSTS) {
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
        let (width, height) = (level.size().width(), level.size().height());
        let is_hidden =
            |&pos: &Pos| level.cost(pos) != Cost::ONE && painted_cost(level, pos).is_none();
        let hidden: Vec<Pos> = level.size().positions().filter(is_hidden).collect();
        let mut out = Vec::new();
        writeln!(out, "{DECLARATION}")?;
        writeln!(
            out,
            r#"<map version="1.8" orientation="orthogonal" renderorder="right-down" width="{width}" height="{height}" tilewidth="{SIDE}" tileheight="{SIDE}" infinite="0" nextlayerid="3" nextobjectid="{}">"#,
            hidden.len() + 1
        )?;
        write_properties(&mut out, level, rating)?;
        writeln!(out, r#" <tileset firstgid="1" source="keymaze.tsx"/>"#)?;
        // Tiled selects the top layer, and it should be the one to paint on.
        writeln!(out, r#" <objectgroup id="2" name="Costs">"#)?;
        for (id, &pos) in (1..).zip(&hidden) {
            let (x, y) = (usize::from(pos.x) * SIDE, usize::from(pos.y) * SIDE);
            let cost = cost_property(level.cost(pos));
            writeln!(
                out,
                r#"  <object id="{id}" type="cost" x="{x}" y="{y}" width="{SIDE}" height="{SIDE}">{cost}</object>"#
            )?;
        }
        writeln!(out, " </objectgroup>")?;
        writeln!(out, r#" <layer id="1" name="Level" width="{width}" height="{height}">"#)?;
        let row =
            |y| (0..width).map(|x| gid(level, Pos::new(x, y)).to_string()).collect::<Vec<_>>();
        let rows: Vec<_> = (0..height).map(|y| row(y).join(",")).collect();
        writeln!(
            out,
            "  <data encoding=\"csv\">\n{}\n</data>\n </layer>\n</map>",
            rows.join(",\n")
        )?;
        Ok(out)
    }
}

fn painted_cost(level: &Level, pos: Pos) -> Option<u16> {
    let cost = level.cost(pos).get();
    (level.tile(pos) == Tile::Floor && PAINTED_COSTS.contains(&cost)).then_some(cost)
}

fn gid(level: &Level, pos: Pos) -> usize {
    let of_cost = |cost| Tile::ALL.len() + usize::from(cost - PAINTED_COSTS.start());
    1 + painted_cost(level, pos).map_or(level.tile(pos) as usize, of_cost)
}

fn write_properties(out: &mut Vec<u8>, level: &Level, rating: Option<Rating>) -> io::Result<()> {
    let labels = level.labels();
    let fields: Vec<_> = labels.fields().map(|(name, value)| format!("{name}: {value}")).collect();
    let properties = [
        ("name", "string", level.name().map(str::to_owned)),
        ("index", "string", labels.index.map(|index| index.to_string())),
        ("algorithm", "string", labels.algorithm.as_ref().map(ToString::to_string)),
        ("closed-door", "string", Some(level.closed_door().to_string())),
        (FIELDS, "string", (!fields.is_empty()).then(|| fields.join("\n"))),
        ("steps", "int", rating.map(|rating| rating.route.moves().len().to_string())),
        ("difficulty", "float", rating.map(|rating| format!("{:.1}", rating.difficulty))),
        ("route", "string", rating.map(|rating| rating.route.to_string())),
    ];
    writeln!(out, " <properties>")?;
    for (name, kind, value) in properties {
        if let Some(value) = value.as_deref().map(escaped) {
            writeln!(out, r#"  <property name="{name}" type="{kind}" value="{value}"/>"#)?;
        }
    }
    writeln!(out, " </properties>")
}

fn escaped(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\n', "&#10;")];
    // XML has no way to write these two.
    let text = text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    entities.into_iter().fold(text, |text, (c, entity)| text.replace(c, entity))
}
