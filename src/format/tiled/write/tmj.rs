//! A map as JSON. Its tilesets are embedded and its layers are plain lists, since Phaser and other
//! game libraries load nothing else.

use engine::level::text::Rating;
use engine::level::{Level, Tile};
use serde_json::{Value, json};

use super::layers::{Layers, class_of, properties_of};
use super::{COST_CLASS, MECHANICS_TILESET_NAME, TILESET_NAME, property_type};
use crate::format::Square;
use crate::format::editor::settings;
use crate::format::editor::tileset::{self, Image, MECHANICS, PLAIN, SIDE};
use crate::format::tiled::Tileset;
use crate::format::tiled::tileset::{Pixels, Sprite};

pub(super) fn map(
    level: &Level,
    rating: Option<Rating>,
    layers: &Layers,
    users: Option<&Tileset>,
) -> String {
    let (width, height) = (level.size().width(), level.size().height());
    let (tile_width, tile_height) = layers.tile_size;
    let settings = settings(level.as_draft(), rating).into_iter();
    let properties = list(settings.filter_map(|(name, value)| Some(property(name, &value?))));
    let tilesets = match users {
        Some(tileset) => list([tileset.embedded()]),
        None => list(own_tilesets(level)),
    };

    let tile_layer = |id: u8, name: &str, gids: &[u32]| {
        let rows = tileset::csv(gids, width.into(), "\n  ");
        let data = format!("\"width\":{width},\"height\":{height},\"data\":[\n  {rows}]");
        layer(id, name, "tilelayer", &data)
    };
    let object_layer = |id: u8, name: &str, objects: String| {
        layer(id, name, "objectgroup", &format!(r#""draworder":"topdown","objects":{objects}"#))
    };
    let costs = (1..).zip(&layers.costs).map(|(id, &pos)| {
        let mut marker = object(id, "", COST_CLASS, layers.corner(pos), layers.tile_size);
        marker["properties"] = json!([property("cost", &level.cost(pos).to_string())]);
        marker
    });
    let pieces = (layers.first_piece_id()..).zip(layers.pieces.iter().flatten()).map(piece);
    let ground = layers.ground.as_ref().map(|gids| tile_layer(4, "Ground", gids));
    let all_layers = list(ground.into_iter().chain([
        tile_layer(1, "Level", &layers.tiles),
        object_layer(2, "Costs", list(costs)),
        object_layer(3, "Pieces", list(pieces)),
    ]));
    let next_id = layers.next_object_id();
    format!(
        r#"{{"type":"map","version":"1.8","orientation":"orthogonal","renderorder":"right-down","infinite":false,
"width":{width},"height":{height},"tilewidth":{tile_width},"tileheight":{tile_height},"nextlayerid":5,"nextobjectid":{next_id},
"properties":{properties},
"layers":{all_layers},
"tilesets":{tilesets}}}
"#
    )
}

/// A list with each item on a line of its own.
fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    let lines = Vec::from_iter(items.into_iter().map(|item| format!("\n {}", item.to_string())));
    format!("[{}]", lines.join(","))
}

fn layer(id: u8, name: &str, kind: &str, members: &str) -> String {
    format!(
        r#"{{"id":{id},"name":"{name}","type":"{kind}","x":0,"y":0,"opacity":1,"visible":true,{members}}}"#
    )
}

fn piece((id, &(tile, sprite)): (u64, &(Tile, Sprite))) -> Value {
    let name = Square::of(tile).word();
    let mut piece = object(id, &name, &class_of(tile), sprite.position, sprite.size);
    piece["gid"] = sprite.gid.into();
    let properties = Vec::from_iter(properties_of(tile).map(|(name, value)| property(name, value)));
    if !properties.is_empty() {
        piece["properties"] = properties.into();
    }
    piece
}

fn object(id: u64, name: &str, class: &str, (x, y): Pixels, (width, height): Pixels) -> Value {
    // A whole number is written as one, which a loader that expects an integer needs.
    let number =
        |pixels: f64| if pixels.fract() == 0.0 { json!(pixels as i64) } else { json!(pixels) };
    let [x, y, width, height] = [x, y, width, height].map(number);
    json!({
        "id": id, "name": name, "type": class, "x": x, "y": y, "width": width, "height": height,
        "rotation": 0, "visible": true,
    })
}

fn property(name: &str, text: &str) -> Value {
    let kind = property_type(name);
    let number = text.parse().ok().filter(|_| kind != "string");
    json!({"name": name, "type": kind, "value": number.map_or_else(|| text.into(), Value::Number)})
}

/// The property by which a game tells the tiles that block.
pub fn collides() -> Value {
    json!({"name": "collides", "type": "bool", "value": true})
}

fn own_tilesets(level: &Level) -> Vec<Value> {
    let typed = |(id, tile): (usize, Tile)| json!({"id": id, "type": Square::of(tile).word()});
    let mut tiles = Vec::from_iter(tileset::plain_tiles().enumerate().map(typed));
    tiles[Tile::Wall as usize]["properties"] = json!([collides()]);
    tiles.extend(tileset::costs().map(|(id, cost)| {
        json!({"id": id, "type": "floor", "properties": [property("cost", &cost.to_string())]})
    }));
    let mut tilesets = vec![own_tileset(1, TILESET_NAME, &PLAIN, tiles)];
    if tileset::has_pieces(level) {
        let tiles = tileset::pieces().enumerate().map(typed).collect();
        tilesets.push(own_tileset(1 + PLAIN.count, MECHANICS_TILESET_NAME, &MECHANICS, tiles));
    }
    tilesets
}

fn own_tileset(first_gid: usize, name: &str, image: &Image, tiles: Vec<Value>) -> Value {
    json!({
        "firstgid": first_gid, "name": name, "image": image.file, "imagewidth": image.count * SIDE,
        "imageheight": SIDE, "tilewidth": SIDE, "tileheight": SIDE, "tilecount": image.count,
        "columns": image.count, "margin": 0, "spacing": 0, "tiles": tiles,
    })
}

/// The map of a `new` level in the place of `text`, if that holds nothing but the `old` one.
#[cfg(feature = "tiled")]
pub fn redrawn(text: &str, old: &Level, new: &Level, rating: Option<Rating>) -> Option<String> {
    let draw = |level, rating| map(level, rating, &Layers::for_a_game(level), None);
    let mut stored: Value = serde_json::from_str(text).ok()?;
    let is_figure = |name: &str| crate::format::editor::FIGURES.contains(&name);
    let properties = stored.get_mut("properties")?.as_array_mut()?;
    properties.retain(|property| !property["name"].as_str().is_some_and(is_figure));
    (serde_json::from_str::<Value>(&draw(old, None)).ok()? == stored).then(|| draw(new, rating))
}
