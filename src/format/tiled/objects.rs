//! Objects, which lie in pixels, as squares.

use std::ops::Range;

use tiled::{Object, ObjectAlignment, ObjectShape};

use super::meaning::Meaning;
use crate::level::Tile;
use crate::level::text::{Legend, quoted};

/// A rectangle of squares, counted from the map's origin.
#[derive(Debug, Clone)]
pub(super) struct Area {
    pub x: Range<i64>,
    pub y: Range<i64>,
}

impl Area {
    pub fn square(x: i64, y: i64) -> Self {
        Self { x: x..x + 1, y: y..y + 1 }
    }

    pub fn union(self, other: Self) -> Self {
        let span = |a: Range<i64>, b: Range<i64>| a.start.min(b.start)..a.end.max(b.end);
        Self { x: span(self.x, other.x), y: span(self.y, other.y) }
    }
}

pub(super) fn describe(object: &Object) -> String {
    let words = [&object.name, &object.user_type].into_iter().find(|word| !word.is_empty());
    format!(
        "object {}{}",
        object.id(),
        words.map_or(String::new(), |w| format!(" ({})", quoted(w)))
    )
}

/// By its type and properties, or else its tile, or else its name.
pub(super) fn meaning(object: &Object, legend: &Legend) -> Result<Meaning, String> {
    let of_tile =
        object.get_tile().map(|tile| Meaning::of_tile(tile.get_tileset(), tile.id(), legend));
    let own = Meaning::of(&object.user_type, &object.properties, legend)?;
    Ok(own.or(of_tile.transpose()?.unwrap_or_default()).or(Meaning::of_name(&object.name, legend)))
}

/// The square under a start, a door or a key, and for anything else every square whose centre
/// the object covers. `offset` is its layer's, in pixels.
pub(super) fn area(object: &Object, meaning: Meaning, offset: (f64, f64)) -> Result<Area, String> {
    let map = object.map();
    let (tile_width, tile_height) = (f64::from(map.tile_width), f64::from(map.tile_height));
    let (width, height) = match (&object.shape, object.get_tile()) {
        (ObjectShape::Rect { width: 0.0, .. }, Some(_)) => (tile_width, tile_height),
        (ObjectShape::Rect { width, height } | ObjectShape::Ellipse { width, height }, _) => {
            (f64::from(*width), f64::from(*height))
        }
        (ObjectShape::Point(..), _) => (0.0, 0.0),
        _ => return Err("has a shape that is not read; use a point, a rectangle or a tile".into()),
    };
    let (across, down) = anchor(object);
    let (dx, dy) = ((0.5 - across) * width, (0.5 - down) * height);
    let (sin, cos) = f64::from(object.rotation).to_radians().sin_cos();
    let x = (offset.0 + f64::from(object.x) + dx * cos - dy * sin) / tile_width;
    let y = (offset.1 + f64::from(object.y) + dx * sin + dy * cos) / tile_height;
    let is_single =
        meaning.tile.is_some_and(|tile| (Tile::Start..=Tile::PurpleKey).contains(&tile));
    let is_large = width > 1.5 * tile_width || height > 1.5 * tile_height;
    if is_single || !is_large {
        return Ok(Area::square(whole(x.floor()), whole(y.floor())));
    }
    if object.rotation % 90.0 != 0.0 || matches!(object.shape, ObjectShape::Ellipse { .. }) {
        return Err("covers many squares and is no upright rectangle; paint tiles instead".into());
    }
    let (width, height) =
        if object.rotation % 180.0 == 0.0 { (width, height) } else { (height, width) };
    Ok(Area { x: covered(x, width / tile_width), y: covered(y, height / tile_height) })
}

/// Which point of an object its position names, as shares of its width and height.
fn anchor(object: &Object) -> (f64, f64) {
    use ObjectAlignment::*;
    match object.get_tile().map(|tile| tile.get_tileset().object_alignment) {
        None | Some(TopLeft) => (0.0, 0.0),
        Some(Top) => (0.5, 0.0),
        Some(TopRight) => (1.0, 0.0),
        Some(Left) => (0.0, 0.5),
        Some(Center) => (0.5, 0.5),
        Some(Right) => (1.0, 0.5),
        Some(Unspecified | BottomLeft) => (0.0, 1.0),
        Some(Bottom) => (0.5, 1.0),
        Some(BottomRight) => (1.0, 1.0),
    }
}

/// The squares whose centres lie along `length` about `centre`, or else the one under `centre`.
fn covered(centre: f64, length: f64) -> Range<i64> {
    let squares = whole((centre - length / 2.0).round())..whole((centre + length / 2.0).round());
    if squares.is_empty() { whole(centre.floor())..whole(centre.floor()) + 1 } else { squares }
}

/// A whole number, held to a range in which sums cannot overflow.
pub(super) fn whole(number: f64) -> i64 {
    i64::from(number as i32)
}
