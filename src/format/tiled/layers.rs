//! A map's tree of layers as a flat list, and what lies on each.

use tiled::{ChunkData, Layer, LayerTileData, LayerType, ObjectShape, TileLayer};

use super::meaning::Meaning;
use super::objects::{self, Area, whole};
use crate::level::text::Legend;

/// A layer of tiles or objects, with what the groups around it add.
pub(super) struct Leaf<'map> {
    pub layer: Layer<'map>,
    /// In pixels.
    offset: (f64, f64),
    /// For what is on it and has no meaning of its own.
    pub meaning: Meaning,
    pub visible: bool,
}

pub(super) fn gather<'map>(
    layers: Vec<Layer<'map>>,
    group: Option<&Leaf>,
    legend: &Legend,
    leaves: &mut Vec<Leaf<'map>>,
) -> Result<(), String> {
    for layer in layers {
        let (x, y) = group.map_or((0.0, 0.0), |group| group.offset);

        let own = Meaning::of(&layer.user_type, &layer.properties, legend)?
            .or(Meaning::of_name(&layer.name, legend));
        let leaf = Leaf {
            layer,
            offset: (x + f64::from(layer.offset_x), y + f64::from(layer.offset_y)),
            meaning: own.or(group.map(|group| group.meaning).unwrap_or_default()),
            visible: layer.visible && group.is_none_or(|group| group.visible),
        };
        match layer.layer_type() {
            LayerType::Group(inner) => {
                gather(inner.layers().collect(), Some(&leaf), legend, leaves)?
            }
            LayerType::Image(_) => {}
            _ => leaves.push(leaf),
        }
    }
    Ok(())
}

impl Leaf<'_> {
    /// Calls `visit` with each painted square.
    pub fn each_tile(&self, mut visit: impl FnMut(i64, i64, &LayerTileData)) {
        let map = self.layer.map();
        let shift_x = whole((self.offset.0 / f64::from(map.tile_width)).round());
        let shift_y = whole((self.offset.1 / f64::from(map.tile_height)).round());
        let mut visit = |x: i32, y: i32, tile: Option<&LayerTileData>| {
            tile.into_iter().for_each(|t| visit(i64::from(x) + shift_x, i64::from(y) + shift_y, t));
        };
        let squares = |width, height| {
            (0..height as i32).flat_map(move |y| (0..width as i32).map(move |x| (x, y)))
        };
        match self.layer.as_tile_layer() {
            Some(TileLayer::Finite(tiles)) => squares(tiles.width(), tiles.height())
                .for_each(|(x, y)| visit(x, y, tiles.get_tile_data(x, y))),
            Some(TileLayer::Infinite(tiles)) => {
                let (width, height) = (ChunkData::WIDTH, ChunkData::HEIGHT);
                for ((across, down), chunk) in tiles.chunk_data() {
                    let (left, top) = (across * width as i32, down * height as i32);
                    squares(width, height)
                        .for_each(|(x, y)| visit(left + x, top + y, chunk.get_tile_data(x, y)));
                }
            }
            None => {}
        }
    }
}

/// An object that means something, and where it lies.
pub(super) struct Placed {
    pub name: String,
    pub meaning: Meaning,
    pub area: Area,
}

pub(super) fn place_objects(
    leaves: &[Leaf],
    legend: &Legend,
    unknown: &mut Vec<String>,
) -> Result<Vec<Placed>, String> {
    let mut placed = Vec::new();
    for leaf in leaves {
        let objects = leaf.layer.as_object_layer().into_iter().flat_map(|layer| layer.objects());
        for object in objects.filter(|object| !matches!(object.shape, ObjectShape::Text { .. })) {
            let name = objects::describe(&object);
            let meaning =
                objects::meaning(&object, legend).map_err(|fault| format!("{name}: {fault}"))?;
            let meaning = meaning.or(leaf.meaning);
            if !meaning.is_known() {
                unknown.push(name);
                continue;
            }
            let area = objects::area(&object, meaning, leaf.offset);
            placed.push(Placed {
                area: area.map_err(|fault| format!("{name} {fault}"))?,
                name,
                meaning,
            });
        }
    }
    Ok(placed)
}
