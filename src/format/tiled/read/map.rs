//! As much of a Tiled map, and of its `.tiled-project`, as bears on its level.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use engine::grid::Direction;

use crate::boundary::Boundary;
use crate::format::ParseError;
use crate::format::editor::{Area, Meaning, Property, Value};
use crate::format::json::{Node, scalar};
use crate::format::source::read_linked;
use crate::format::tiled::tileset::{FLIP_ACROSS, FLIP_DIAGONAL, FLIP_DOWN};
use crate::words::quoted;

pub(crate) struct Map {
    /// In tiles, unless the map is infinite.
    pub size: Option<(u32, u32)>,
    /// In pixels.
    pub tile_size: (f64, f64),
    pub attributes: Attributes,
    pub tilesets: Tilesets,
    /// From the bottom up, with each group before what is in it.
    pub layers: Vec<Layer>,
}

impl Map {
    /// Its own properties and those of its class, by name.
    pub fn properties(&self, project: &Project) -> Result<Vec<Property>, ParseError> {
        let own = &self.attributes.properties;
        let defaults = project.defaults(&self.attributes.class)?.iter();
        let inherited = defaults.filter(|default| own.iter().all(|own| own.name != default.name));
        let mut properties = Vec::from_iter(own.iter().chain(inherited).cloned());
        properties.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(properties)
    }

    /// How far the ground is drawn from its squares, by the `<tileoffset>` of the lowest tile. A
    /// designer places tile objects by eye, so those count from the ground as it is drawn.
    pub fn ground_offset(&self) -> (f64, f64) {
        let chunks = self.layers.iter().flat_map(|layer| match &layer.content {
            Content::Tiles(chunks) => &chunks[..],
            _ => &[],
        });
        let lowest = chunks.flat_map(|chunk| &chunk.gids).find_map(|&gid| self.tilesets.tile(gid));
        // A larger picture has an offset to make it stand on its square.
        let ground = lowest.filter(|tile| tile.set.size_of(tile.id) == Some(self.tile_size));
        ground.map_or((0.0, 0.0), |tile| tile.set.offset)
    }

    pub fn has_tileset(&self, name: &str) -> bool {
        self.tilesets.0.iter().any(|(_, set)| set.name == name)
    }
}

/// What a designer says of a map, a layer, a tile or an object.
#[derive(Default)]
pub(crate) struct Attributes {
    pub name: String,
    pub class: String,
    pub properties: Vec<Property>,
}

pub(crate) struct Tileset {
    pub name: String,
    pub tiles: HashMap<u32, Attributes>,
    /// In pixels: of all its tiles, and of those that have images of their own.
    pub tile_size: Option<(f64, f64)>,
    pub own_sizes: HashMap<u32, (f64, f64)>,
    /// Which point of a tile object its position names, as shares of its width and height.
    pub anchor: (f64, f64),
    /// Its `<tileoffset>`: how far its tiles are drawn from their places, in pixels.
    pub offset: (f64, f64),
}

impl Tileset {
    pub fn size_of(&self, id: u32) -> Option<(f64, f64)> {
        self.own_sizes.get(&id).copied().or(self.tile_size)
    }
}

/// Tilesets in the order of their first global IDs.
#[derive(Default)]
pub(crate) struct Tilesets(pub Vec<(u32, Rc<Tileset>)>);

#[derive(Clone, Copy)]
pub(crate) struct MapTile<'a> {
    pub set: &'a Rc<Tileset>,
    pub id: u32,
    pub flips: Flips,
}

/// How a tile is flipped where it is used: the top bits of a global tile ID.
#[derive(Clone, Copy, Default)]
pub(crate) struct Flips(u32);

impl Flips {
    /// Where a picture that points in `direction` points once it is flipped.
    pub fn apply(self, mut direction: Direction) -> Direction {
        use Direction::{Down, Left, Right, Up};
        let [across, down, diagonal] =
            [FLIP_ACROSS, FLIP_DOWN, FLIP_DIAGONAL].map(|flip| self.0 & flip != 0);
        if diagonal {
            direction = match direction {
                Down => Right,
                Right => Down,
                Left => Up,
                Up => Left,
            };
        }
        match direction {
            Left if across => Right,
            Right if across => Left,
            Up if down => Down,
            Down if down => Up,
            direction => direction,
        }
    }
}

impl Tilesets {
    pub fn tile(&self, flipped_gid: u32) -> Option<MapTile<'_>> {
        let gid = unflipped(flipped_gid);
        let after = self.0.partition_point(|&(first, _)| first <= gid);
        let (first, set) = self.0[..after].last().filter(|_| gid != 0)?;
        Some(MapTile { set, id: gid - first, flips: Flips(flipped_gid) })
    }
}

/// A global tile ID without the top four bits, which flip and turn the tile.
pub(crate) fn unflipped(gid: u32) -> u32 {
    gid & 0x0fff_ffff
}

pub(crate) struct Layer {
    pub attributes: Attributes,
    /// The place of its group among the map's layers.
    pub group: Option<usize>,
    /// In pixels, with those of its groups added.
    pub offset: (f64, f64),
    /// Whether it and all its groups are shown.
    pub is_visible: bool,
    pub content: Content,
}

pub(crate) enum Content {
    Tiles(Vec<Chunk>),
    Objects(Vec<Object>),
    Group,
}

/// A rectangle of global tile IDs with their flips, in which 0 is no tile.
pub(crate) struct Chunk {
    pub x: i64,
    pub y: i64,
    pub width: usize,
    pub gids: Vec<u32>,
}

/// All but the `attributes` have the template's values where the object has none.
#[derive(Default)]
pub(crate) struct Object {
    pub id: u32,
    pub attributes: Attributes,
    pub template: Option<Rc<Object>>,
    /// The tileset, the ID and the flips of the tile that it shows.
    pub tile: Option<(Rc<Tileset>, u32, Flips)>,
    pub shape: Shape,
    /// In pixels.
    pub position: (f64, f64),
    pub size: (f64, f64),
    /// In degrees, clockwise.
    pub rotation: f64,
    pub is_hidden: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub(crate) enum Shape {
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
            Some(template) if self.attributes.name.is_empty() => &template.attributes.name,
            _ => &self.attributes.name,
        }
    }

    pub fn class(&self) -> &str {
        match &self.template {
            Some(template) if self.attributes.class.is_empty() => &template.attributes.class,
            _ => &self.attributes.class,
        }
    }

    /// What messages call it.
    pub fn description(&self) -> String {
        match [self.name(), self.class()].into_iter().find(|word| !word.is_empty()) {
            Some(word) => format!("object {} ({})", self.id, quoted(word)),
            None => format!("object {}", self.id),
        }
    }

    /// The `meaning` that its tile gives it, once that is flipped and rotated as the object is.
    pub fn turned(&self, meaning: Meaning) -> Result<Meaning, &'static str> {
        use Direction::{Down, Left, Right, Up};
        const CLOCKWISE: [Direction; 4] = [Up, Right, Down, Left];
        if self.rotation % 90.0 != 0.0 && meaning.tile.is_some_and(|tile| tile.facing().is_some()) {
            return Err("points between two directions; rotate it by a multiple of 90 degrees");
        }
        let flips = self.tile.as_ref().map_or(Flips::default(), |&(.., flips)| flips);
        let quarters = (self.rotation.rem_euclid(360.0) / 90.0) as usize;
        Ok(meaning.turned(|direction| {
            let flipped = CLOCKWISE.iter().position(|&it| it == flips.apply(direction));
            CLOCKWISE[(flipped.unwrap_or(0) + quarters) % 4]
        }))
    }

    /// The square under a start, a door or a key, and for anything else every square whose centre
    /// it covers. The `offset` of its layer and the `tile_size` of its map are in pixels.
    pub fn area(
        &self,
        meaning: Meaning,
        offset: (f64, f64),
        tile_size: (f64, f64),
    ) -> Result<Area, &'static str> {
        let picture =
            self.tile.as_ref().map(|(set, id, _)| (set, set.size_of(*id).unwrap_or(tile_size)));
        let (width, height) = match self.shape {
            Shape::Rectangle if self.size.0 == 0.0 => picture.map_or(self.size, |(_, size)| size),
            Shape::Rectangle | Shape::Ellipse => self.size,
            Shape::Point => (0.0, 0.0),
            _ => return Err("has a shape that is not read; use a point, a rectangle or a tile"),
        };
        // A tileset's offset is scaled and rotated with the picture.
        let (across, down) = picture.map_or((0.0, 0.0), |(set, size)| {
            (set.anchor.0 - set.offset.0 / size.0, set.anchor.1 - set.offset.1 / size.1)
        });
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

/// How many folders above a map's own its project is looked for.
const HIGHEST: usize = 4;

/// A map's project, which holds the defaults of its classes and the names of its enums. It is looked
/// for when it is first needed, as few maps need it.
pub(crate) struct Project<'a> {
    map: Option<&'a Path>,
    pub boundary: &'a Boundary,
    types: OnceCell<Result<Types, ParseError>>,
}

#[derive(Default)]
struct Types {
    classes: HashMap<String, Vec<Property>>,
    enums: HashMap<String, Enum>,
}

struct Enum {
    values: Vec<String>,
    /// Whether a number has a bit for each value, as opposed to being one's place.
    is_flags: bool,
}

impl<'a> Project<'a> {
    pub fn of(map: Option<&'a Path>, boundary: &'a Boundary) -> Self {
        Self { map, boundary, types: OnceCell::new() }
    }

    /// The properties that every member of `class` starts with.
    pub fn defaults(&self, class: &str) -> Result<&[Property], ParseError> {
        if class.is_empty() {
            return Ok(&[]);
        }
        Ok(self.types()?.classes.get(class).map_or(&[], Vec::as_slice))
    }

    /// The value of a property of the type `kind`, or of the enum `custom` if that is not empty.
    pub fn value(&self, kind: &str, custom: &str, text: &str) -> Result<Option<Value>, ParseError> {
        if kind == "int" && !custom.is_empty() {
            return Ok(self.types()?.value(kind, custom, text));
        }
        Ok(Types::default().value(kind, custom, text))
    }

    fn types(&self) -> Result<&Types, ParseError> {
        self.types.get_or_init(|| find(self.map, self.boundary)).as_ref().map_err(Clone::clone)
    }
}

/// The types of the nearest project that lists a folder with `map` in it.
fn find(map: Option<&Path>, boundary: &Boundary) -> Result<Types, ParseError> {
    let Some(map) = map.and_then(|map| map.canonicalize().ok()) else {
        return Ok(Types::default());
    };
    let above = map.ancestors().skip(1).take(1 + HIGHEST);
    for folder in above.take_while(|folder| boundary.admit(folder).is_ok()) {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let is_project = |path: &PathBuf| path.extension().is_some_and(|e| e == "tiled-project");
        let Some(path) = entries.map(|entry| entry.path()).filter(is_project).min() else {
            continue;
        };
        let text = read_linked(&path, boundary).map_err(ParseError::unreadable);
        match text.and_then(|text| Types::read(&text, folder, &map)) {
            Ok(Some(types)) => return Ok(types),
            Ok(None) => {}
            Err(error) => {
                return Err(ParseError::new(format!("in {}: {error}", path.display())));
            }
        }
    }
    Ok(Types::default())
}

impl Types {
    fn read(text: &str, home: &Path, map: &Path) -> Result<Option<Self>, ParseError> {
        let project = Node::root(text)?;
        let folders: Vec<String> = project.list("folders", "a list of folders")?;
        let holds_map = |folder: &String| {
            home.join(folder).canonicalize().is_ok_and(|folder| map.starts_with(folder))
        };
        if !folders.is_empty() && !folders.iter().any(holds_map) {
            return Ok(None);
        }
        let mut types = Self::default();
        let listed = project.children("propertyTypes")?;

        for node in listed.iter().filter(|node| node.string("type") == "enum") {
            let values = node.list("values", "a list of names")?;
            let is_flags = node.string("valuesAsFlags") == "true";
            types.enums.insert(node.string("name"), Enum { values, is_flags });
        }
        for node in listed.iter().filter(|node| node.string("type") == "class") {
            let mut properties = Vec::new();
            for member in node.children("members")? {
                let Some(default) = member.get("value").and_then(scalar) else { continue };
                let (kind, custom) = (member.string("type"), member.string("propertyType"));
                if let Some(value) = types.value(&kind, &custom, &default) {
                    properties.push(Property { name: member.string("name"), value });
                }
            }
            types.classes.insert(node.string("name"), properties);
        }
        Ok(Some(types))
    }

    /// None for a type that holds no plain value.
    fn value(&self, kind: &str, custom: &str, text: &str) -> Option<Value> {
        Some(match kind {
            "class" | "object" | "list" => return None,
            "int" if !custom.is_empty() => {
                match self.enums.get(custom).and_then(|e| e.name(text)) {
                    Some(name) => Value::Choice(name),
                    None => Value::Unnamed(text.to_owned()),
                }
            }
            _ if !custom.is_empty() => Value::Choice(text.to_owned()),
            "color" => Value::Colour(text.to_owned()),
            "float" => Value::Text(text.parse::<f32>().map_or(text.to_owned(), |n| n.to_string())),
            _ => Value::Text(text.to_owned()),
        })
    }
}

impl Enum {
    fn name(&self, number: &str) -> Option<String> {
        let number: u32 = number.parse().ok()?;
        if !self.is_flags {
            return self.values.get(number as usize).cloned();
        }
        let bits = self.values.iter().zip(0..u32::BITS);
        let set: Vec<_> =
            bits.filter(|(_, bit)| number >> bit & 1 == 1).map(|(name, _)| name.as_str()).collect();
        Some(set.join(","))
    }
}
