//! A map's layers, flattened into one grid: tile layers from the bottom up, then objects.

use std::fs;
use std::io::{self, Cursor};
use std::path::Path;

use tiled::{Map, Orientation};

use super::canvas::Canvas;
use super::guard::Guard;
use super::layers::{Leaf, Placed, gather, place_objects};
use super::objects::Area;
use super::{FIELDS, meaning};
use crate::format::{ParseError, ReadOptions};
use crate::level::text::{Hint, Legend, Message, Place, Sketch, decode, quoted, say};
use crate::words::short_list;

pub(in crate::format) fn read(
    xml: &str,
    path: Option<&Path>,
    options: &ReadOptions,
) -> Result<Sketch, ParseError> {
    let map = load(xml, path.unwrap_or(Path::new("stdin.tmx")))?;
    let mut sketch = flatten(&map, &options.legend).map_err(|fault| Place::NOWHERE.error(fault))?;
    let mut properties: Vec<_> = map.properties.iter().collect();
    properties.sort_by_key(|&(name, _)| (name != FIELDS, name));
    for (name, value) in properties {
        let Some(value) = meaning::text(value) else { continue };
        if name != FIELDS {
            sketch.set_field(name, &value, Place::NOWHERE)?;
            continue;
        }
        for line in value.lines() {
            let (name, value) = line.split_once(':').unwrap_or((FIELDS, line));
            sketch.set_field(name, value, Place::NOWHERE)?;
        }
    }
    Ok(sketch)
}

/// Hands the crate the map's text, and checks each file that the map refers to.
struct Files {
    map: Option<String>,
    guard: Guard,
}

impl tiled::ResourceReader for Files {
    type Resource = Cursor<String>;
    type Error = io::Error;

    fn read_from(&mut self, path: &Path) -> io::Result<Cursor<String>> {
        if let Some(map) = self.map.take() {
            return Ok(Cursor::new(map));
        }
        if !fs::metadata(path)?.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        let xml = decode(&fs::read(path)?);
        self.guard.check(&xml, false).map_err(io::Error::other)?;
        Ok(Cursor::new(xml))
    }
}

fn load(xml: &str, path: &Path) -> Result<Map, ParseError> {
    let mut guard = Guard::default();
    let xml = xml.trim_start();
    guard.check(xml, true)?;
    let files = Files { map: Some(xml.to_owned()), guard };
    let map = tiled::Loader::with_reader(files).load_tmx_map(path);
    map.map_err(|error| {
        Place::NOWHERE.error(match error {
            tiled::Error::ResourceLoadingError { path, err } => format!(
                "the map needs {}, which cannot be read: {err}; put it there, or embed the \
                 tileset in the map",
                path.display()
            ),
            error => format!("{error}; save the map again from Tiled"),
        })
    })
}

fn flatten(map: &Map, legend: &Legend) -> Result<Sketch, Message> {
    if map.orientation != Orientation::Orthogonal || map.tile_width.min(map.tile_height) == 0 {
        return Err(
            "the map is not a plain grid of squares; make its orientation Orthogonal".into()
        );
    }
    let (mut leaves, mut unknown) = (Vec::new(), Vec::new());
    gather(map.layers().collect(), None, legend, &mut leaves)?;
    let objects = place_objects(&leaves, legend, &mut unknown)?;
    let mut canvas = Canvas::new(extent(map, &leaves, &objects)?, legend)?;
    canvas.paint_tiles(map, &leaves, legend)?;
    objects.iter().try_for_each(|object| canvas.place(object))?;
    let mut warn = |message: Message| canvas.sketch.warnings.push(Place::NOWHERE.error(message));
    if !unknown.is_empty() {
        let fix = "give each a type such as key, trap or wall, or name its type with ";
        warn(
            say(format!("passed over {}, of no known type; {fix}", short_list(unknown, 4)))
                + Hint::Legend(None),
        );
    }
    for hidden in leaves.iter().filter(|leaf| !leaf.visible) {
        let name = quoted(&hidden.layer.name);
        warn(say(format!("the hidden layer {name} is read too; delete it if it should not count")));
    }
    Ok(canvas.sketch)
}

/// The declared size, or for an infinite map the least rectangle that holds everything.
fn extent(map: &Map, leaves: &[Leaf], objects: &[Placed]) -> Result<Area, String> {
    if !map.infinite() {
        return Ok(Area { x: 0..map.width.into(), y: 0..map.height.into() });
    }
    let mut extent = objects.iter().map(|object| object.area.clone()).reduce(Area::union);
    for leaf in leaves {
        leaf.each_tile(|x, y, _| {
            extent = extent.take().into_iter().chain([Area::square(x, y)]).reduce(Area::union)
        });
    }
    extent.ok_or_else(|| "the map is empty; paint a level in it".into())
}
