//! Opening a user's tileset, to draw maps with.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use engine::grid::Direction;
use engine::level::{Cost, Mechanics, Tile};
use serde_json::{Value, json};

use super::element::{Element, parse_xml, with_root};
use super::embed::to_json;
use super::load::load_tileset;
use super::map::{self, Attributes, Project};
use crate::boundary::Boundary;
use crate::format::editor::{self, Classifier, Property};
use crate::format::source::read_linked;
use crate::format::tiled::tileset::{IMAGE_EXTENSIONS, Picture, Tileset};
use crate::format::tiled::write::tmj::collides;
use crate::format::tiled::write::tmx::DECLARATION;
use crate::format::{Legend, ParseError, ReadError, Square, file_name, say};
use crate::words::quoted;

impl Tileset {
    /// The tileset at `path`, for maps in the folder `home` that refer to it and to its images where
    /// they lie. With no `home`, the maps get a copy of them all.
    pub fn open(path: &Path, home: Option<&Path>, boundary: &Boundary) -> Result<Self, ReadError> {
        let text = read_linked(path, boundary).map_err(ParseError::unreadable);
        let opening = Opening { path, home, boundary, images: Vec::new() };
        text.and_then(|text| opening.read(text.trim_start()))
            .map_err(|error| ReadError::new(&path.to_string_lossy().into(), error))
    }
}

struct Opening<'a> {
    path: &'a Path,
    home: Option<&'a Path>,
    boundary: &'a Boundary,
    images: Vec<Image>,
}

struct Image {
    /// As the tileset names it.
    source: String,
    path: PathBuf,
    /// As the maps name it.
    name: String,
}

impl Opening<'_> {
    fn read(mut self, text: &str) -> Result<Tileset, ParseError> {
        let project = Project::of(None, self.boundary);
        let (set, mut embedded) = with_root(text, |root| {
            check_is_tileset(root)?;
            let json = match root {
                Element::Xml(node) => to_json(*node),
                Element::Json(_) => serde_json::from_str(text).map_err(|it| root.error(say(it)))?,
            };
            Ok((load_tileset(root, &project)?, json))
        })?;
        let pictures = pictures(&set);
        let floor = pictures.iter().find(|picture| picture.square == Square::FLOOR);
        let tile_size = floor.ok_or_else(|| ParseError::new(NO_FLOOR))?.size;
        self.rename_images(&mut embedded)?;

        let is_xml = text.starts_with('<');
        let (file, mut copies) =
            (self.name_for(self.path, if is_xml { "tsx" } else { "tsj" })?, Vec::new());
        if self.home.is_none() {
            let text = if is_xml { self.with_new_names(text)? } else { format!("{embedded:#}\n") };
            copies.push((file.clone(), Arc::from(text.as_bytes())));
            for Image { path, name, .. } in &self.images {
                let bytes = fs::read(path).map_err(|error| lacks_image(path, &error))?;
                copies.push((name.clone(), bytes.into()));
            }
        }
        prepare_for_games(&mut embedded, &pictures);
        let (anchor, offset) = (set.anchor, set.offset);
        Ok(Tileset { file, embedded, pictures, tile_size, anchor, offset, copies })
    }

    /// Finds the tileset's one image, or that of each tile, and names it as the maps will.
    fn rename_images(&mut self, tileset: &mut Value) -> Result<(), ParseError> {
        self.rename_image(tileset)?;
        for tile in tileset.get_mut("tiles").and_then(Value::as_array_mut).into_iter().flatten() {
            self.rename_image(tile)?;
        }
        if self.images.is_empty() {
            return Err(ParseError::new("the tileset names no image file; choose one in Tiled"));
        }
        Ok(())
    }

    fn rename_image(&mut self, owner: &mut Value) -> Result<(), ParseError> {
        let Some(Value::String(source)) = owner.get_mut("image") else { return Ok(()) };
        if self.new_name(source).is_none() {
            let path = self.path.with_file_name(&*source);
            let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
            let Some(extension) = IMAGE_EXTENSIONS.into_iter().find(|&it| it == extension) else {
                let fix = "use an image such as a .png";
                return Err(ParseError::new(format!("{} is no image; {fix}", quoted(source))));
            };
            self.check_is_there(&path).map_err(|error| lacks_image(&path, &error))?;
            let name = self.name_for(&path, extension)?;
            self.images.push(Image { source: source.clone(), path, name });
        }
        *source = self.new_name(source).unwrap_or_default().to_owned();
        Ok(())
    }

    fn check_is_there(&self, image: &Path) -> io::Result<()> {
        self.boundary.admit(image).map_err(io::Error::other)?;
        if fs::metadata(image)?.is_file() {
            Ok(())
        } else {
            Err(io::Error::other("it is not a file"))
        }
    }

    fn new_name(&self, source: &str) -> Option<&str> {
        self.images.iter().find(|image| image.source == source).map(|image| &*image.name)
    }

    /// The way from the maps to `file`, or a name for its copy that no other has.
    fn name_for(&self, file: &Path, extension: &str) -> Result<String, ParseError> {
        if let Some(home) = self.home {
            return way_between(home, file).map_err(ParseError::unreadable);
        }
        let stem =
            file_name::TILESET.clean(&file.file_stem().unwrap_or_default().to_string_lossy());
        let stem = if stem.is_empty() { "tiles" } else { &stem };
        let is_taken =
            |name: &str| self.images.iter().any(|it| it.name.to_lowercase() == name.to_lowercase());
        let mut name = format!("{stem}.{extension}");
        for number in 2.. {
            if !is_taken(&name) {
                break;
            }
            name = format!("{stem}-{number}.{extension}");
        }
        Ok(name)
    }

    /// The tileset's `xml` with its images called as their copies are, and all else as it is.
    fn with_new_names(&self, xml: &str) -> Result<String, ParseError> {
        let (mut renamed, mut done) = (String::new(), 0);
        for image in parse_xml(xml)?.descendants().filter(|node| node.has_tag_name("image")) {
            let Some(source) = image.attribute_node("source") else { continue };
            let Some(name) = self.new_name(source.value()) else { continue };
            renamed += &format!(r#"{}source="{name}""#, &xml[done..source.range().start]);
            done = source.range().end;
        }
        // The copy is UTF-8 with LF line ends, whatever the original was saved as.
        let whole = renamed + &xml[done..];
        let body = whole.strip_prefix("<?xml").and_then(|rest| rest.split_once("?>"));
        let body = body.map_or(&*whole, |(_, body)| body.trim_start());
        Ok(format!("{DECLARATION}\n{}", body.replace("\r\n", "\n")))
    }
}

const NO_FLOOR: &str = "no tile is floor; in Tiled, give tiles the classes `floor`, `wall`, \
                        `start`, `door`, `key` and so on";

fn lacks_image(path: &Path, why: &io::Error) -> ParseError {
    let path = path.display();
    ParseError::new(format!("the tileset needs {path}, which cannot be read: {why}; put it there"))
}

fn check_is_tileset(root: &Element) -> Result<(), ParseError> {
    let is_map = root.kind() == "map" || root.has("layers");
    if is_map || root.text("tilewidth").is_none() {
        let fix = if is_map { "export its tileset from Tiled" } else { "give a .tsx or a .tsj" };
        let what = if is_map { "a map, not a tileset" } else { "no tileset" };
        return Err(ParseError::new(format!("this file is {what}; {fix}")));
    }
    if root
        .child("grid")?
        .is_some_and(|it| it.text("orientation").is_some_and(|it| it != "orthogonal"))
    {
        return Err(ParseError::new("the tileset is isometric; use an orthogonal one"));
    }
    Ok(())
}

/// The tiles that mean something. One whose class says what it is comes before one that is only
/// solid or not, and after that the lowest ID comes first.
fn pictures(set: &map::Tileset) -> Vec<Picture> {
    let legend = Legend::default();
    let legend = legend.declaring(Mechanics::ALL);
    let mut ranked = Vec::new();
    for (&id, attributes) in &set.tiles {
        let mut by_class = Classifier::new(&legend);
        let is_classed = by_class.add(&attributes.class, &[]).is_ok() && by_class.has_kind();
        let size = set.size_of(id).filter(|&(width, height)| width > 0.0 && height > 0.0);
        let Some((gid, size)) = id.checked_add(1).zip(size) else { continue };
        let (squares, is_exact) = squares_of(attributes, &legend);
        let rank = (!is_exact, !is_classed, id);
        ranked.extend(squares.into_iter().map(|square| (rank, Picture { gid, square, size })));
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, picture)| picture).collect()
}

/// What a tile can draw, and whether it was made for just that. A patrol that faces no way draws
/// all four, as its object says where it faces.
fn squares_of(tile: &Attributes, legend: &Legend) -> (Vec<Square>, bool) {
    let facing_up =
        [Property { name: "direction".into(), value: editor::Value::Text("up".into()) }];
    let mut classifier = Classifier::new(legend);
    let is_read = classifier.add(&tile.class, &[&tile.properties]).is_ok();
    let has_direction = classifier.has_direction();
    let meaning = classifier.add("", &[&facing_up]).and_then(|()| classifier.meaning());
    let Some(meaning) = meaning.ok().filter(|_| is_read) else { return (Vec::new(), false) };
    let cost = meaning.cost.unwrap_or(Cost::ONE);
    let tiles = match meaning.tile {
        Some(tile) if has_direction || tile.facing().is_none() => {
            return (vec![Square { tile, cost }], true);
        }
        Some(patrol) if patrol.is_mover() => Direction::ALL.map(|way| patrol.towards(way)).into(),
        None if meaning.is_known() || classifier.is_no_wall => vec![Tile::Floor],
        _ => Vec::new(),
    };
    (tiles.into_iter().map(|tile| Square { tile, cost }).collect(), false)
}

/// Makes the JSON of a tileset's file that of a map's first tileset, with `collides` on its walls.
fn prepare_for_games(tileset: &mut Value, pictures: &[Picture]) {
    let Some(members) = tileset.as_object_mut() else { return };
    members.retain(|key, _| !["type", "version", "tiledversion", "source"].contains(&&**key));
    members.shift_insert(0, "firstgid".into(), 1.into());
    for key in ["margin", "spacing"] {
        members.entry(key).or_insert(0.into());
    }
    let tiles = members.get_mut("tiles").and_then(Value::as_array_mut).into_iter().flatten();
    for tile in tiles.filter_map(Value::as_object_mut) {
        // Tiled 1.9 alone wrote `class`, which neither its other versions nor Phaser look for.
        if let Some(class) = tile.shift_remove("class") {
            tile.entry("type").or_insert(class);
        }
        let id = tile.get("id").and_then(Value::as_u64);
        let is_it =
            |it: &Picture| it.square.tile == Tile::Wall && Some(u64::from(it.gid) - 1) == id;
        if pictures.iter().any(is_it)
            && let Value::Array(properties) = tile.entry("properties").or_insert(json!([]))
            && properties.iter().all(|property| property["name"] != "collides")
        {
            properties.push(collides());
        }
    }
}

/// The path from the folder `home`, which need not be there yet, to `file`, with `/` between its parts.
fn way_between(home: &Path, file: &Path) -> io::Result<String> {
    let (home, file) = (resolved(home)?, resolved(file)?);
    let shared = home.iter().zip(&file).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        // They are on different drives.
        return Ok(file.to_string_lossy().into_owned());
    }
    let up = home.iter().skip(shared).map(|_| "..".into());
    let down = file.iter().skip(shared).map(|part| part.to_string_lossy());
    Ok(Vec::from_iter(up.chain(down)).join("/"))
}

/// `path` from the root, and without links as far as it exists.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    let mut whole = PathBuf::new();
    for part in std::path::absolute(path)?.components() {
        match part {
            Component::ParentDir => drop(whole.pop()),
            _ => whole.push(part),
        }
        if matches!(part, Component::Normal(_)) {
            whole = whole.canonicalize().unwrap_or(whole);
        }
    }
    Ok(whole)
}
