//! As much of a Tiled map as bears on its level.

use std::collections::HashMap;
use std::rc::Rc;

use crate::format::editor::{Area, Meaning, Property};
use crate::words::quoted;

pub(in crate::format::tiled) struct Map {
    /// In tiles, unless the map is infinite.
    pub size: Option<(u32, u32)>,
    /// In pixels.
    pub tile_size: (f64, f64),
    pub traits: Traits,
    pub tilesets: Tilesets,
    /// From the bottom up, with each group before what is in it.
    pub layers: Vec<Layer>,
}

/// What a designer says of a map, a layer, a tile or an object.
#[derive(Default)]
pub(in crate::format::tiled) struct Traits {
    pub name: String,
    pub class: String,
    pub properties: Vec<Property>,
}

pub(in crate::format::tiled) struct Tileset {
    pub name: String,
    pub tiles: HashMap<u32, Traits>,
    /// Which point of a tile object its position names, as shares of its width and height.
    pub anchor: (f64, f64),
}

/// Tilesets in the order of their first global IDs.
#[derive(Default)]
pub(in crate::format::tiled) struct Tilesets(pub Vec<(u32, Rc<Tileset>)>);

#[derive(Clone, Copy)]
pub(in crate::format::tiled) struct MapTile<'a> {
    pub set: &'a Rc<Tileset>,
    pub id: u32,
}

impl Tilesets {
    pub fn tile(&self, gid: u32) -> Option<MapTile<'_>> {
        let after = self.0.partition_point(|&(first, _)| first <= gid);
        let (first, set) = self.0[..after].last().filter(|_| gid != 0)?;
        Some(MapTile { set, id: gid - first })
    }
}

/// A global tile ID without the top four bits, which flip and turn the tile.
pub(in crate::format::tiled) fn unflipped(gid: u32) -> u32 {
    gid & 0x0fff_ffff
}

pub(in crate::format::tiled) struct Layer {
    pub traits: Traits,
    /// The place of its group among the map's layers.
    pub group: Option<usize>,
    /// In pixels, with those of its groups added.
    pub offset: (f64, f64),
    /// Whether it and all its groups are shown.
    pub is_visible: bool,
    pub content: Content,
}

pub(in crate::format::tiled) enum Content {
    Tiles(Vec<Chunk>),
    Objects(Vec<Object>),
    Group,
}

/// A rectangle of global tile IDs with their flips, in which 0 is no tile.
pub(in crate::format::tiled) struct Chunk {
    pub x: i64,
    pub y: i64,
    pub width: usize,
    pub gids: Vec<u32>,
}

/// All but the `traits` have the template's values where the object has none.
#[derive(Default)]
pub(in crate::format::tiled) struct Object {
    pub id: u32,
    pub traits: Traits,
    pub template: Option<Rc<Object>>,
    /// The tileset and the ID of the tile that it shows.
    pub tile: Option<(Rc<Tileset>, u32)>,
    pub shape: Shape,
    /// In pixels.
    pub position: (f64, f64),
    pub size: (f64, f64),
    /// In degrees, clockwise.
    pub rotation: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(in crate::format::tiled) enum Shape {
    #[default]
    Rectangle,
    Ellipse,
    Point,
    Text,
    /// A polygon, a line or a capsule.
    Other,
}

impl Object {
    pub fn name(&self) -> &str {
        match &self.template {
            Some(template) if self.traits.name.is_empty() => &template.traits.name,
            _ => &self.traits.name,
        }
    }

    pub fn class(&self) -> &str {
        match &self.template {
            Some(template) if self.traits.class.is_empty() => &template.traits.class,
            _ => &self.traits.class,
        }
    }

    /// What messages call it.
    pub fn description(&self) -> String {
        match [self.name(), self.class()].into_iter().find(|word| !word.is_empty()) {
            Some(word) => format!("object {} ({})", self.id, quoted(word)),
            None => format!("object {}", self.id),
        }
    }

    /// The square under a start, a door or a key, and for anything else every square whose centre
    /// it covers. The `offset` of its layer and the `tile_size` of its map are in pixels.
    pub fn area(
        &self,
        meaning: Meaning,
        offset: (f64, f64),
        tile_size: (f64, f64),
    ) -> Result<Area, &'static str> {
        let (width, height) = match self.shape {
            Shape::Rectangle if self.size.0 == 0.0 && self.tile.is_some() => tile_size,
            Shape::Rectangle | Shape::Ellipse => self.size,
            Shape::Point => (0.0, 0.0),
            _ => return Err("has a shape that is not read; use a point, a rectangle or a tile"),
        };
        let (across, down) = self.tile.as_ref().map_or((0.0, 0.0), |(set, _)| set.anchor);
        let (dx, dy) = ((0.5 - across) * width, (0.5 - down) * height);
        let (sin, cos) = self.rotation.to_radians().sin_cos();
        let x = (offset.0 + self.position.0 + dx * cos - dy * sin) / tile_size.0;
        let y = (offset.1 + self.position.1 + dx * sin + dy * cos) / tile_size.1;
        if meaning.is_single() || !Area::is_large(width / tile_size.0, height / tile_size.1) {
            return Ok(Area::under(x, y));
        }
        if self.rotation % 90.0 != 0.0 || self.shape == Shape::Ellipse {
            return Err("covers many squares and is no upright rectangle; paint tiles instead");
        }
        let (width, height) =
            if self.rotation % 180.0 == 0.0 { (width, height) } else { (height, width) };
        Ok(Area::covered(x, y, width / tile_size.0, height / tile_size.1))
    }
}
