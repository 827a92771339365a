//! A map as XML, and the file of keymaze's own tileset.

use std::fmt::Display;

use engine::level::text::Rating;
use engine::level::{Cost, Level, Tile};

use super::layers::{Layers, class_of, properties_of};
use super::{COST_CLASS, MECHANICS_TILESET_NAME, TILESET_NAME, property_type};
use crate::format::Square;
use crate::format::editor::settings;
use crate::format::editor::tileset::{self, Image, MECHANICS, PLAIN, SIDE};
use crate::format::tiled::Tileset;
use crate::format::tiled::tileset::Sprite;

pub(super) const TILESET_FILE: &str = "keymaze.tsx";
pub const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;

/// Tiles have a `type`, since Tiled 1.8 drops a `class` when it saves and later versions read both.
pub(super) fn tileset_xml() -> String {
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
pub fn mechanics_tileset(first_gid: u64) -> String {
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

/// The layer of tiles lies above the costs: Tiled selects the top layer, and in a map without pieces
/// as objects that should be the one to paint on.
pub(super) fn map(
    level: &Level,
    rating: Option<Rating>,
    layers: &Layers,
    users: Option<&Tileset>,
) -> String {
    let (width, height) = (level.size().width(), level.size().height());
    let (tile_width, tile_height) = layers.tile_size;
    let settings = settings(level.as_draft(), rating).into_iter();
    let properties = lines(settings.filter_map(|(name, value)| Some(property(name, &value?))));
    let source = escaped(users.map_or(TILESET_FILE, |tileset| &tileset.file));
    let mut mechanics = String::new();
    if users.is_none() && tileset::has_pieces(level) {
        mechanics = format!("\n {}", mechanics_tileset(1 + PLAIN.count as u64));
    }

    let tile_layer = |id: u8, name: &str, gids: &[u32]| {
        let gids = tileset::csv(gids, width.into(), "\n");
        format!(
            r#" <layer id="{id}" name="{name}" width="{width}" height="{height}">
  <data encoding="csv">
{gids}
</data>
 </layer>
"#
        )
    };
    let object_layer = |id: u8, name: &str, objects: String| {
        format!(" <objectgroup id=\"{id}\" name=\"{name}\">\n{objects} </objectgroup>\n")
    };
    let costs = (1..).zip(&layers.costs).map(|(id, &pos)| {
        square_object(id, COST_CLASS, layers.corner(pos), layers.tile_size, Some(level.cost(pos)))
    });
    let pieces = |pieces| lines((layers.first_piece_id()..).zip(pieces).map(piece));
    let all_layers = [
        layers.ground.as_ref().map(|gids| tile_layer(4, "Ground", gids)),
        Some(object_layer(2, "Costs", lines(costs))),
        Some(tile_layer(1, "Level", &layers.tiles)),
        layers.pieces.as_ref().map(|all| object_layer(3, "Pieces", pieces(all))),
    ];
    let next_layer = 1 + all_layers.iter().flatten().count();
    let all_layers = String::from_iter(all_layers.into_iter().flatten());
    let next_object = layers.next_object_id();
    format!(
        r#"{DECLARATION}
<map version="1.8" orientation="orthogonal" renderorder="right-down" width="{width}" height="{height}" tilewidth="{tile_width}" tileheight="{tile_height}" infinite="0" nextlayerid="{next_layer}" nextobjectid="{next_object}">
 <properties>
{properties} </properties>
 <tileset firstgid="1" source="{source}"/>{mechanics}
{all_layers}</map>
"#
    )
}

fn lines(elements: impl Iterator<Item = String>) -> String {
    elements.map(|element| format!("  {element}\n")).collect()
}

fn piece((id, &(tile, sprite)): (u64, &(Tile, Sprite))) -> String {
    let Sprite { gid, position: (x, y), size: (width, height) } = sprite;
    let (name, class) = (Square::of(tile).word(), class_of(tile));
    let end = match &*String::from_iter(properties_of(tile).map(|(name, it)| property(name, it))) {
        "" => "/>".to_owned(),
        properties => format!("><properties>{properties}</properties></object>"),
    };
    format!(
        r#"<object id="{id}" name="{name}" type="{class}" gid="{gid}" x="{x}" y="{y}" width="{width}" height="{height}"{end}"#
    )
}

pub fn square_object(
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

pub fn property(name: &str, value: &str) -> String {
    let kind = property_type(name);
    format!(r#"<property name="{}" type="{kind}" value="{}"/>"#, escaped(name), escaped(value))
}

pub fn escaped(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\n', "&#10;")];
    // XML has no way to write these two.
    let text = text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    entities.into_iter().fold(text, |text, (c, entity)| text.replace(c, entity))
}
