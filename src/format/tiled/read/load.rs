//! From the elements of a map, and of the tilesets and templates that it names, to a [`Map`].

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::element::{Element, chunks, with_root};
use super::map::{Attributes, Content, Layer, Map, Object, Project, Shape, Tileset, Tilesets};
use crate::boundary::Boundary;
use crate::format::ParseError;
use crate::format::editor::{Property, SquareBudget, Value};
use crate::format::json::scalar;
use crate::format::source::read_linked;
use crate::words::quoted;

/// How deeply groups may nest.
const DEEPEST: usize = 64;

pub(crate) fn load(text: &str, path: Option<&Path>, project: &Project) -> Result<Map, ParseError> {
    let folder = path.and_then(Path::parent).unwrap_or(Path::new(""));
    with_root(text, |root| Loader::new(project, folder).map(root))
}

pub(super) fn load_tileset(root: &Element, project: &Project) -> Result<Tileset, ParseError> {
    Loader::new(project, Path::new("")).tileset(root)
}

struct Loader<'a> {
    project: &'a Project<'a>,
    /// Where the map lies.
    folder: &'a Path,
    /// The files that have been read.
    tilesets: HashMap<PathBuf, Rc<Tileset>>,
    templates: HashMap<PathBuf, Rc<Object>>,
    budget: SquareBudget,
}

impl<'a> Loader<'a> {
    fn new(project: &'a Project<'a>, folder: &'a Path) -> Self {
        let (tilesets, templates) = (HashMap::new(), HashMap::new());
        Self { project, folder, tilesets, templates, budget: SquareBudget::default() }
    }

    fn map(&mut self, root: &Element) -> Result<Map, ParseError> {
        let kind = root.kind();
        if kind != "map" && !(matches!(root, Element::Json(_)) && root.has("layers")) {
            let kind = quoted(if kind.is_empty() { "tileset" } else { &kind });
            return Err(ParseError::foreign(format!(
                "this file is a {kind}, not a map; give a .tmx or a .tmj"
            )));
        }
        let (width, height): (u32, u32) =
            (root.required("tilewidth")?, root.required("tileheight")?);
        if root.text("orientation").is_some_and(|kind| kind != "orthogonal")
            || width.min(height) == 0
        {
            return Err(ParseError::new(
                "the map is not a plain grid of squares; make its orientation Orthogonal",
            ));
        }
        let mut map = Map {
            size: None,
            tile_size: (width.into(), height.into()),
            attributes: self.attributes(root, "class")?,
            tilesets: self.tilesets(root.children(Some("tileset"), "tilesets")?, self.folder)?,
            layers: Vec::new(),
        };
        if root.flag("infinite") != Some(true) {
            map.size = Some((root.required("width")?, root.required("height")?));
        }
        self.add_layers(root, None, 0, &mut map)?;
        Ok(map)
    }

    fn add_layers(
        &mut self,
        parent: &Element,
        group: Option<usize>,
        depth: usize,
        map: &mut Map,
    ) -> Result<(), ParseError> {
        if depth > DEEPEST {
            return Err(ParseError::new(
                "the groups are nested past the limit of 64; flatten them",
            ));
        }
        for element in parent.children(None, "layers")? {
            let content = match &*element.kind() {
                "layer" | "tilelayer" => {
                    Content::Tiles(chunks(&element, map.size.is_none(), &mut self.budget)?)
                }
                "objectgroup" => Content::Objects(self.objects(&element, &map.tilesets)?),
                "group" => Content::Group,
                "imagelayer" => continue,
                _ if matches!(element, Element::Xml(_)) => continue,
                _ => {
                    return Err(element
                        .error("this layer is of no known type; save the map again from Tiled"));
                }
            };
            let is_group = matches!(content, Content::Group);
            let around = group.map(|group| &map.layers[group]);
            let (x, y) = around.map_or((0.0, 0.0), |group| group.offset);
            let offset = |name| element.number::<f64>(name).map(Option::unwrap_or_default);
            map.layers.push(Layer {
                attributes: self.attributes(&element, "class")?,
                group,
                offset: (x + offset("offsetx")?, y + offset("offsety")?),
                is_visible: element.flag("visible") != Some(false)
                    && around.is_none_or(|group| group.is_visible),
                content,
            });
            if is_group {
                self.add_layers(&element, Some(map.layers.len() - 1), depth + 1, map)?;
            }
        }
        Ok(())
    }

    fn objects(&mut self, layer: &Element, tilesets: &Tilesets) -> Result<Vec<Object>, ParseError> {
        let mut objects = Vec::new();
        for element in layer.children(Some("object"), "objects")? {
            let template = match element.text("template") {
                Some(file) => Some(self.template(self.folder.join(&*file))?),
                None => None,
            };
            objects.push(self.object(&element, template, tilesets)?);
        }
        Ok(objects)
    }

    fn object(
        &self,
        element: &Element,
        template: Option<Rc<Object>>,
        tilesets: &Tilesets,
    ) -> Result<Object, ParseError> {
        const SHAPES: [(&str, Shape); 6] = [
            ("point", Shape::Point),
            ("ellipse", Shape::Ellipse),
            ("text", Shape::Text),
            ("polygon", Shape::Other),
            ("polyline", Shape::Other),
            ("capsule", Shape::Other),
        ];
        let blank = Object::default();
        let base = template.as_deref().unwrap_or(&blank);
        let number = |name, or: f64| element.number(name).map(|number| number.unwrap_or(or));
        let tile = element.number("gid")?.and_then(|gid| tilesets.tile(gid));
        let shape = SHAPES.into_iter().find(|(name, _)| element.has(name));
        Ok(Object {
            id: element.number("id")?.unwrap_or(0),
            attributes: self.attributes(element, "type")?,
            tile: tile
                .map(|tile| (Rc::clone(tile.set), tile.id, tile.flips))
                .or_else(|| base.tile.clone()),
            shape: shape.map_or(base.shape, |(_, shape)| shape),
            position: (number("x", 0.0)?, number("y", 0.0)?),
            size: (number("width", base.size.0)?, number("height", base.size.1)?),
            rotation: number("rotation", base.rotation)?,
            is_hidden: element.flag("visible").map_or(base.is_hidden, |is_visible| !is_visible),
            template,
        })
    }

    fn template(&mut self, path: PathBuf) -> Result<Rc<Object>, ParseError> {
        if let Some(known) = self.templates.get(&path) {
            return Ok(Rc::clone(known));
        }
        let template =
            Rc::new(linked(&path, self.project.boundary, "detach the template", |root| {
                let folder = path.parent().unwrap_or(&path);
                let tilesets = self.tilesets(Vec::from_iter(root.child("tileset")?), folder)?;
                let object =
                    root.child("object")?.ok_or_else(|| root.error("it is no template"))?;
                if object.text("template").is_some() {
                    return Err(object.error("a template is used inside a template"));
                }
                self.object(&object, None, &tilesets)
            })?);
        self.templates.insert(path, Rc::clone(&template));
        Ok(template)
    }

    fn tilesets(&mut self, listed: Vec<Element>, folder: &Path) -> Result<Tilesets, ParseError> {
        let mut tilesets = Tilesets::default();
        for element in listed {
            let set = match element.text("source") {
                Some(file) => self.tileset_file(folder.join(&*file))?,
                None => Rc::new(self.tileset(&element)?),
            };
            let first = element.required("firstgid")?;
            let place = tilesets.0.partition_point(|&(earlier, _)| earlier <= first);
            tilesets.0.insert(place, (first, set));
        }
        Ok(tilesets)
    }

    fn tileset_file(&mut self, path: PathBuf) -> Result<Rc<Tileset>, ParseError> {
        if let Some(known) = self.tilesets.get(&path) {
            return Ok(Rc::clone(known));
        }
        let fix = "embed the tileset in the map";
        let set = Rc::new(linked(&path, self.project.boundary, fix, |root| self.tileset(root))?);
        self.tilesets.insert(path, Rc::clone(&set));
        Ok(set)
    }

    fn tileset(&self, element: &Element) -> Result<Tileset, ParseError> {
        if element.has("tileproperties") {
            return Err(element.error("this tileset is in an old form; save it again from Tiled"));
        }
        let (mut tiles, mut own_sizes) = (HashMap::new(), HashMap::new());
        for tile in element.children(Some("tile"), "tiles")? {
            let id = tile.required("id")?;
            tiles.insert(id, self.attributes(&tile, "type")?);
            own_sizes.extend(own_size(&tile)?.map(|size| (id, size)));
        }
        let offset = element.child("tileoffset")?;
        let offset = offset.map(|it| pair(&it, ["x", "y"])).transpose()?.unwrap_or_default();
        let anchor = match element.text("objectalignment").as_deref() {
            Some("topleft") => (0.0, 0.0),
            Some("top") => (0.5, 0.0),
            Some("topright") => (1.0, 0.0),
            Some("left") => (0.0, 0.5),
            Some("center") => (0.5, 0.5),
            Some("right") => (1.0, 0.5),
            Some("bottom") => (0.5, 1.0),
            Some("bottomright") => (1.0, 1.0),
            _ => (0.0, 1.0),
        };
        Ok(Tileset {
            name: element.text("name").unwrap_or_default().into(),
            tiles,
            tile_size: Some(pair(element, ["tilewidth", "tileheight"])?).filter(is_size),
            own_sizes,
            anchor,
            offset,
        })
    }

    /// Tiled 1.9 alone wrote `class` where its other versions write `class_key`.
    fn attributes(&self, element: &Element, class_key: &str) -> Result<Attributes, ParseError> {
        let class = element.text(class_key).filter(|class| !class.is_empty());
        Ok(Attributes {
            name: element.text("name").unwrap_or_default().into(),
            class: class.or_else(|| element.text("class")).unwrap_or_default().into(),
            properties: self.properties(element)?,
        })
    }

    fn properties(&self, owner: &Element) -> Result<Vec<Property>, ParseError> {
        let mut properties = Vec::new();
        let listed = match owner {
            Element::Xml(_) => match owner.child("properties")? {
                Some(list) => list.children(Some("property"), "")?,
                None => Vec::new(),
            },
            // Before version 1.2 they were the members of an object.
            Element::Json(node)
                if node.get("properties").is_some_and(|p| p.get().starts_with('{')) =>
            {
                for (name, value) in
                    node.child("properties")?.iter().flat_map(|list| list.members())
                {
                    let value = Value::Text(scalar(value).unwrap_or_default().into());
                    properties.push(Property { name: name.to_owned(), value });
                }
                Vec::new()
            }
            Element::Json(_) => owner.children(None, "properties")?,
        };
        for element in listed {
            let text = |name| element.text(name).unwrap_or_default();
            let written = match (element.text("value"), &element) {
                (None, Element::Xml(node)) => node.text().unwrap_or_default().into(),
                (value, _) => value.unwrap_or_default(),
            };
            if let Some(value) =
                self.project.value(&text("type"), &text("propertytype"), &written)?
            {
                properties.push(Property { name: text("name").into(), value });
            }
        }
        Ok(properties)
    }
}

/// Two numbers, each of which is 0 if it is absent.
fn pair(element: &Element, names: [&str; 2]) -> Result<(f64, f64), ParseError> {
    let [x, y] = names.map(|name| element.number(name).map(Option::unwrap_or_default));
    Ok((x?, y?))
}

fn is_size(&(width, height): &(f64, f64)) -> bool {
    [width, height].iter().all(|side| (1.0..=f64::from(u16::MAX)).contains(side))
}

/// Of a tile that has an image to itself, or a part of one.
fn own_size(tile: &Element) -> Result<Option<(f64, f64)>, ParseError> {
    let whole = match tile {
        Element::Xml(_) => tile.child("image")?.map(|image| pair(&image, ["width", "height"])),
        Element::Json(_) => Some(pair(tile, ["imagewidth", "imageheight"])),
    };
    let sizes = [Some(pair(tile, ["width", "height"])?), whole.transpose()?];
    Ok(sizes.into_iter().flatten().find(is_size))
}

/// What `read` makes of the file at `path`, which the map would not need were one to `detach` it.
fn linked<T>(
    path: &Path,
    boundary: &Boundary,
    detach: &str,
    read: impl FnOnce(&Element) -> Result<T, ParseError>,
) -> Result<T, ParseError> {
    let unreadable = |why: &dyn std::fmt::Display| {
        ParseError::new(format!(
            "the map needs {}, which cannot be read: {why}; put it there, or {detach}",
            path.display()
        ))
    };
    let text = read_linked(path, boundary).map_err(|error| unreadable(&error))?;
    with_root(&text, read).map_err(|error| unreadable(&error))
}
