//! A map's layers, flattened into one grid: tile layers from the bottom up, then objects.

use std::collections::HashMap;

use super::load::load;
use super::map::{Content, Layer, Map, MapTile, Object, Shape, Traits, unflipped};
use super::project::Project;
use crate::format::editor::{Area, Canvas, Clues, Meaning, Placed, Property, set_fields};
use crate::format::source::{Input, Opened, single};
use crate::format::text::{Hint, Legend, Message, ParseError, Place, Sketch, say};
use crate::format::tiled::write::{COST_CLASS, TILESET_NAME};
use crate::words::{quoted, short_list};

pub(in crate::format) fn open(mut input: Input) -> Opened {
    let project = Project::of(input.path, &input.options.boundary);
    let map = load(&input.text()?, input.path, &project)?;
    let legend = &input.options.legend;
    let mut sketch = Flattener::new(&map, &project, legend).flatten()?;
    let mut properties = map.traits.properties.clone();
    for default in project.defaults(&map.traits.class)? {
        if map.traits.properties.iter().all(|own| own.name != default.name) {
            properties.push(default.clone());
        }
    }
    properties.sort_by(|a, b| a.name.cmp(&b.name));
    set_fields(&properties, &mut sketch)?;
    single(sketch)
}

pub(in crate::format::tiled) struct Flattener<'a> {
    map: &'a Map,
    project: &'a Project<'a>,
    legend: &'a Legend,
    /// The names of enum properties that look as if they matter.
    unread: Vec<&'a str>,
}

fn fault(message: impl Into<Message>) -> ParseError {
    Place::NOWHERE.error(message)
}

impl<'a> Flattener<'a> {
    pub fn new(map: &'a Map, project: &'a Project<'a>, legend: &'a Legend) -> Self {
        Self { map, project, legend, unread: Vec::new() }
    }

    /// The part of the map that is its level.
    pub fn bounds(&mut self) -> Result<Area, ParseError> {
        let objects = self.objects(&mut Vec::new())?;
        self.extent(&objects)
    }

    fn flatten(mut self) -> Result<Sketch, ParseError> {
        let mut unknown = Vec::new();
        let objects = self.objects(&mut unknown)?;
        let mut canvas = Canvas::new(self.extent(&objects)?, self.legend).map_err(fault)?;
        self.paint_tiles(&mut canvas)?;
        for object in &objects {
            canvas.place(object).map_err(fault)?;
        }
        let warnings = &mut canvas.sketch.warnings;
        if !unknown.is_empty() {
            let passed = format!("passed over {}, of no known type; ", short_list(unknown, 4));
            let fix = "give each a type such as key, trap or wall, or name its type with ";
            warnings.push(fault(say(passed) + fix + Hint::Legend(None)));
        }
        for layer in &self.map.layers {
            if !layer.is_visible && !matches!(layer.content, Content::Group) {
                let name = quoted(&layer.traits.name);
                let fix = "delete it if it should not count";
                warnings.push(fault(format!("the hidden layer {name} is read too; {fix}")));
            }
        }
        warnings.extend(self.unread.iter().map(|name| fault(Clues::unread_warning(name))));
        Ok(canvas.sketch)
    }

    /// Calls `visit` with the square and the global ID of each tile that is painted on `layer`.
    fn each_tile(&self, layer: &Layer, visit: &mut dyn FnMut(i64, i64, u32)) {
        let Content::Tiles(chunks) = &layer.content else { return };
        let left = Area::shift(layer.offset.0, self.map.tile_size.0);
        let top = Area::shift(layer.offset.1, self.map.tile_size.1);
        for chunk in chunks {
            for (y, row) in (top + chunk.y..).zip(chunk.gids.chunks(chunk.width)) {
                let gids = row.iter().copied().map(unflipped);
                for (x, gid) in (left + chunk.x..).zip(gids).filter(|&(_, gid)| gid != 0) {
                    visit(x, y, gid);
                }
            }
        }
    }

    /// The declared size, or for an infinite map the least rectangle that holds everything.
    fn extent(&self, objects: &[Placed]) -> Result<Area, ParseError> {
        if let Some((width, height)) = self.map.size {
            return Ok(Area { x: 0..width.into(), y: 0..height.into() });
        }
        let mut extent: Option<Area> = None;
        let mut include = |area: Area| {
            let Area { x, y } = extent.get_or_insert(area.clone());
            *x = x.start.min(area.x.start)..x.end.max(area.x.end);
            *y = y.start.min(area.y.start)..y.end.max(area.y.end);
        };
        for object in objects {
            include(object.area.clone());
        }
        for layer in &self.map.layers {
            self.each_tile(layer, &mut |x, y, _| include(Area::square(x, y)));
        }
        extent.ok_or_else(|| fault("the map is empty; paint a level in it"))
    }

    fn paint_tiles(&mut self, canvas: &mut Canvas) -> Result<(), ParseError> {
        let mut unknown = Vec::new();
        for layer in &self.map.layers {
            let mut gids = Vec::new();
            self.each_tile(layer, &mut |_, _, gid| gids.push(gid));
            gids.sort_unstable();
            gids.dedup();
            let mut meanings = HashMap::new();
            for gid in gids {
                let Some(tile) = self.map.tilesets.tile(gid) else { continue };
                match self.tile_meaning(tile, Some(layer))? {
                    Some(meaning) => {
                        meanings.insert(gid, meaning);
                    }
                    None => unknown.push(gid),
                }
            }
            self.each_tile(layer, &mut |x, y, gid| {
                if let Some(&meaning) = meanings.get(&gid) {
                    canvas.paint(x, y, meaning);
                }
            });
        }
        unknown.sort_unstable();
        unknown.dedup();
        let name = |tile: MapTile| match self.map.tilesets.0.len() {
            1 => tile.id.to_string(),
            _ => format!("{}/{}", tile.set.name, tile.id),
        };
        let names: Vec<_> =
            unknown.iter().filter_map(|&gid| self.map.tilesets.tile(gid)).map(name).collect();
        let Some(first) = names.first() else { return Ok(()) };
        let message = format!(
            "nothing says what the tiles with ID {} are; give each a type such as wall in the \
             tileset, or pass ",
            short_list(&names, 12)
        );
        Err(fault(say(message) + Hint::legend(format!("{first}=wall,other=floor"))))
    }

    /// What `tile` means on a `layer`, or with none by itself.
    pub fn tile_meaning(
        &mut self,
        tile: MapTile<'a>,
        layer: Option<&'a Layer>,
    ) -> Result<Option<Meaning>, ParseError> {
        let in_tile = |why| fault(format!("tile {}: {why}", tile.id));
        let mut clues = Clues::new(self.legend);
        self.add_tile(&mut clues, tile, false, &in_tile)?;
        let meaning = Some(self.conclude(&mut clues, layer, &in_tile)?);
        Ok(meaning.filter(|meaning| meaning.is_known()).or(layer.and(Canvas::other(self.legend))))
    }

    /// Adds what is said of a tile, where the legend has the first word, and by its class unless
    /// an object that shows it has another.
    fn add_tile(
        &self,
        clues: &mut Clues<'a>,
        tile: MapTile<'a>,
        has_other_class: bool,
        fault: &dyn Fn(String) -> ParseError,
    ) -> Result<(), ParseError> {
        let id = tile.id.to_string();
        if clues.add_given(&[&format!("{}/{id}", tile.set.name), &id]) {
            return Ok(());
        }
        let Some(traits) = tile.set.tiles.get(&tile.id) else { return Ok(()) };
        let has_defaults = !has_other_class && tile.set.name != TILESET_NAME;
        let defaults = if has_defaults { self.project.defaults(&traits.class)? } else { &[] };
        clues.add(&traits.class, &[&traits.properties, defaults]).map_err(fault)
    }

    /// Adds what the `layer` and its groups say, and gives the meaning of all the clues.
    fn conclude(
        &mut self,
        clues: &mut Clues<'a>,
        layer: Option<&'a Layer>,
        fault: &dyn Fn(String) -> ParseError,
    ) -> Result<Meaning, ParseError> {
        let map = self.map;
        for layer in std::iter::successors(layer, |layer| Some(&map.layers[layer.group?])) {
            let Traits { name, class, properties } = &layer.traits;
            let lists: [&[Property]; 2] = [properties, self.project.defaults(class)?];
            clues.add_layer(name, class, &lists).map_err(fault)?;
        }
        for name in &clues.unread {
            if self.unread.len() < 16 && !self.unread.contains(name) {
                self.unread.push(name);
            }
        }
        clues.meaning().map_err(fault)
    }

    /// The objects that mean something. The names of the others go in `unknown`.
    fn objects(&mut self, unknown: &mut Vec<String>) -> Result<Vec<Placed>, ParseError> {
        let mut placed = Vec::new();
        for layer in &self.map.layers {
            let Content::Objects(objects) = &layer.content else { continue };
            for object in objects {
                placed.extend(self.object(object, layer, unknown)?);
            }
        }
        Ok(placed)
    }

    pub fn object(
        &mut self,
        object: &'a Object,
        layer: &'a Layer,
        unknown: &mut Vec<String>,
    ) -> Result<Option<Placed>, ParseError> {
        if object.shape == Shape::Text {
            return Ok(None);
        }
        let name = object.description();
        let in_object = |why| fault(format!("{name}: {why}"));
        let mut clues = self.object_clues(object, &in_object)?;
        let meaning = self.conclude(&mut clues, Some(layer), &in_object)?;
        if !meaning.is_known() {
            unknown.extend((!clues.is_cleared).then_some(name));
            return Ok(None);
        }
        let area = object.area(meaning, layer.offset, self.map.tile_size);
        let area = area.map_err(|why| fault(format!("{name} {why}")))?;
        Ok(Some(Placed { name, meaning, area }))
    }

    /// As in Tiled, an object overrides its template, which overrides its tile, and that its class.
    fn object_clues(
        &self,
        object: &'a Object,
        fault: &dyn Fn(String) -> ParseError,
    ) -> Result<Clues<'a>, ParseError> {
        let (mut clues, class) = (Clues::new(self.legend), object.class());
        let inherited = object.template.as_ref().map_or(&[][..], |base| &base.traits.properties);
        clues.add(class, &[&object.traits.properties, inherited]).map_err(fault)?;
        if let Some((set, id)) = &object.tile {
            self.add_tile(&mut clues, MapTile { set, id: *id }, !class.is_empty(), fault)?;
        }
        if class != COST_CLASS {
            clues.add("", &[self.project.defaults(class)?]).map_err(fault)?;
        }
        clues.add_name(object.name());
        Ok(clues)
    }
}
