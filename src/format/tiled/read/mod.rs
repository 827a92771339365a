//! Reading a map. `element` hides whether it is XML or JSON, and `load` turns the elements into a
//! `map`. Here that is flattened into one grid: tile layers from the bottom up, then objects.

pub(super) mod element;
mod embed;
pub(super) mod load;
pub(super) mod map;
mod tileset;

use std::collections::HashMap;

use self::load::load;
use self::map::{
    Attributes, Content, Flips, Layer, Map, MapTile, Object, Project, Shape, unflipped,
};
use super::write::{COST_CLASS, MECHANICS_TILESET_NAME, TILESET_NAME};
use crate::format::editor::{
    Area, Canvas, Classifier, Meaning, Placed, Property, Undeclared, declared_by_map, set_fields,
};
use crate::format::source::{Input, Opened, single};
use crate::format::{Hint, Legend, ParseError, RawLevel, say};
use crate::words::short_list;

pub(crate) fn open(mut input: Input) -> Opened {
    let project = Project::of(input.path, &input.options.boundary);
    let map = load(&input.text()?, input.path, &project)?;
    let properties = map.properties(&project)?;
    let legend = input.options.legend.declaring(declared_by_map(&properties));
    let mut raw = Flattener::new(&map, &project, &legend).flatten()?;
    set_fields(&properties, &mut raw)?;
    single(raw)
}

pub(crate) struct Flattener<'a> {
    map: &'a Map,
    project: &'a Project<'a>,
    legend: &'a Legend,
    /// The names of enum properties that look as if they matter.
    unread: Vec<&'a str>,
    undeclared: Undeclared,
    ground_offset: (f64, f64),
    /// The hidden objects that count, on layers that are not hidden themselves.
    hidden: Vec<String>,
}

impl<'a> Flattener<'a> {
    pub fn new(map: &'a Map, project: &'a Project<'a>, legend: &'a Legend) -> Self {
        Self {
            map,
            project,
            legend,
            unread: Vec::new(),
            undeclared: Undeclared::default(),
            ground_offset: map.ground_offset(),
            hidden: Vec::new(),
        }
    }

    /// How far an `object` of `layer` lies from where its position says, in pixels.
    fn offset_of(&self, object: &Object, layer: &Layer) -> (f64, f64) {
        let (right, down) = if object.tile.is_some() { self.ground_offset } else { (0.0, 0.0) };
        (layer.offset.0 - right, layer.offset.1 - down)
    }

    /// The part of the map that is its level.
    pub fn bounds(&mut self) -> Result<Area, ParseError> {
        let objects = self.objects(&mut Vec::new())?;
        self.extent(&objects)
    }

    fn flatten(mut self) -> Result<RawLevel, ParseError> {
        let mut unknown = Vec::new();
        let objects = self.objects(&mut unknown)?;
        let mut canvas = Canvas::new(self.extent(&objects)?, self.legend)?;
        self.paint_tiles(&mut canvas)?;
        for object in &objects {
            canvas.place(object).map_err(ParseError::new)?;
        }
        if !unknown.is_empty() {
            let ignored = format!("ignored {}, of no known type; ", short_list(unknown, 4));
            let fix = "give each a type such as key, trap or wall, or name its type with ";
            canvas.raw.warn(say(ignored) + fix + Hint::Legend(None));
        }
        for layer in &self.map.layers {
            if !layer.is_visible && !matches!(layer.content, Content::Group) {
                canvas.warn_of_hidden_layer(&layer.attributes.name);
            }
        }
        if !self.hidden.is_empty() {
            let hidden = short_list(&self.hidden, 4);
            canvas.raw.warn(format!(
                "hidden objects are read too: {hidden}; delete any that should not count"
            ));
        }
        for name in self.unread {
            canvas.raw.warn(Classifier::unread_warning(name));
        }
        if let Some(warning) = self.undeclared.warning(self.legend) {
            canvas.raw.warn(warning);
        }
        Ok(canvas.raw)
    }

    /// Calls `visit` with the square and the global ID, with its flips, of each tile that is painted on `layer`.
    fn each_tile(&self, layer: &Layer, visit: &mut dyn FnMut(i64, i64, u32)) {
        let Content::Tiles(chunks) = &layer.content else { return };
        let left = Area::shift(layer.offset.0, self.map.tile_size.0);
        let top = Area::shift(layer.offset.1, self.map.tile_size.1);
        for chunk in chunks {
            for (y, row) in (top + chunk.y..).zip(chunk.gids.chunks(chunk.width)) {
                let gids = (left + chunk.x..).zip(row.iter().copied());
                for (x, gid) in gids.filter(|&(_, gid)| unflipped(gid) != 0) {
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
        extent.ok_or_else(|| ParseError::new("the map is empty; paint a level in it"))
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
                    None => unknown.push(unflipped(gid)),
                }
            }
            self.each_tile(layer, &mut |x, y, gid| match meanings.get(&gid) {
                Some(&meaning) if meaning.is_known() => canvas.paint(x, y, meaning),
                Some(_) => canvas.paint_passable(x, y),
                None => {}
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
        if names.is_empty() {
            return Ok(());
        }
        let message = format!(
            "nothing says what the tiles with ID {} are; give each a type such as wall in the \
             tileset, or ",
            short_list(&names, 12)
        );
        let message =
            say(message) + self.legend.ask(&[], &names) + "; `other` stands for all the rest";
        Err(ParseError::new(self.undeclared.added_to(message, self.legend)))
    }

    /// What `tile` means on a `layer`, or with none by itself.
    pub fn tile_meaning(
        &mut self,
        tile: MapTile<'a>,
        layer: Option<&'a Layer>,
    ) -> Result<Option<Meaning>, ParseError> {
        let in_tile = |why| ParseError::new(format!("tile {}: {why}", tile.id));
        let mut classifier = Classifier::new(self.legend);
        self.add_tile(&mut classifier, tile, false, &in_tile)?;
        // Where the layer gives the direction, a flip only makes the picture match it.
        let flips = if classifier.has_direction() { tile.flips } else { Flips::default() };
        let meaning = self.conclude(&mut classifier, layer, &in_tile)?;
        let meaning = Some(meaning.turned(|direction| flips.apply(direction)));
        // A tile that only says that it does not collide may be decoration over a wall.
        let is_explained =
            |meaning: &Meaning| meaning.is_known() || classifier.is_no_wall && layer.is_some();
        Ok(meaning.filter(is_explained).or(layer.and(Canvas::other(self.legend))))
    }

    /// Adds what is said of a tile, where the legend has the first word, and by its class unless
    /// an object that shows it has another.
    fn add_tile(
        &self,
        classifier: &mut Classifier<'a>,
        tile: MapTile<'a>,
        has_other_class: bool,
        locate: &dyn Fn(String) -> ParseError,
    ) -> Result<(), ParseError> {
        let id = tile.id.to_string();
        if classifier.add_given(&[&format!("{}/{id}", tile.set.name), &id]) {
            return Ok(());
        }
        let Some(attributes) = tile.set.tiles.get(&tile.id) else { return Ok(()) };
        if tile.set.name == MECHANICS_TILESET_NAME {
            classifier.add_own(&attributes.class);
        }
        let is_own = [TILESET_NAME, MECHANICS_TILESET_NAME].contains(&&*tile.set.name);
        let has_defaults = !has_other_class && !is_own;
        let defaults = if has_defaults { self.project.defaults(&attributes.class)? } else { &[] };
        classifier.add(&attributes.class, &[&attributes.properties, defaults]).map_err(locate)
    }

    /// Adds what the `layer` and its groups say, and gives what it all means.
    fn conclude(
        &mut self,
        classifier: &mut Classifier<'a>,
        layer: Option<&'a Layer>,
        locate: &dyn Fn(String) -> ParseError,
    ) -> Result<Meaning, ParseError> {
        let map = self.map;
        for layer in std::iter::successors(layer, |layer| Some(&map.layers[layer.group?])) {
            let Attributes { name, class, properties } = &layer.attributes;
            let lists: [&[Property]; 2] = [properties, self.project.defaults(class)?];
            classifier.add_layer(name, class, &lists).map_err(locate)?;
        }
        for name in &classifier.unread {
            if self.unread.len() < 16 && !self.unread.contains(name) {
                self.unread.push(name);
            }
        }
        self.undeclared.add_all(&classifier.undeclared);
        classifier.meaning().map_err(locate)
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
        let in_object = |why| ParseError::new(format!("{name}: {why}"));
        let (mut classifier, faces_as_tile) = self.classify_object(object, &in_object)?;
        let mut meaning = self.conclude(&mut classifier, Some(layer), &in_object)?;
        if !meaning.is_known() {
            let is_explained = classifier.is_cleared || !classifier.undeclared.is_empty();
            unknown.extend((!is_explained).then_some(name));
            return Ok(None);
        }
        let unreadable = |why| ParseError::new(format!("{name} {why}"));
        if faces_as_tile {
            meaning = object.turned(meaning).map_err(unreadable)?;
        }
        let area = object
            .area(meaning, self.offset_of(object, layer), self.map.tile_size)
            .map_err(unreadable)?;
        if object.is_hidden && layer.is_visible {
            self.hidden.push(name.clone());
        }
        Ok(Some(Placed { name, meaning, area }))
    }

    /// As in Tiled, an object overrides its template, which overrides its tile, and that its class.
    /// With the evidence comes whether it is the tile that gives a direction.
    fn classify_object(
        &self,
        object: &'a Object,
        locate: &dyn Fn(String) -> ParseError,
    ) -> Result<(Classifier<'a>, bool), ParseError> {
        let (mut classifier, class) = (Classifier::new(self.legend), object.class());
        let inherited =
            object.template.as_ref().map_or(&[][..], |base| &base.attributes.properties);
        classifier.add(class, &[&object.attributes.properties, inherited]).map_err(locate)?;
        let has_own_direction = classifier.has_direction();
        if let Some(&(ref set, id, flips)) = object.tile.as_ref() {
            self.add_tile(&mut classifier, MapTile { set, id, flips }, !class.is_empty(), locate)?;
        }
        let faces_as_tile = !has_own_direction && classifier.has_direction();
        if class != COST_CLASS {
            classifier.add("", &[self.project.defaults(class)?]).map_err(locate)?;
        }
        classifier.add_name(object.name());
        Ok((classifier, faces_as_tile))
    }
}
