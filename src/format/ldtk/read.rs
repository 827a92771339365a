//! Finding a project's levels, and flattening the layers of each into a grid.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use engine::grid::Size;
use engine::level::{Label, Mechanics};

use super::definitions::MECHANICS_TILESET;
use crate::boundary::Boundary;
use crate::format::editor::{
    Area, Canvas, Classifier, Meaning, Placed, Property, SquareBudget, Undeclared, Value,
    declared_by_map, set_fields,
};
use crate::format::json::Node;
use crate::format::raw_level::in_part;
use crate::format::source::{Head, Input, Opened, listed, read_linked, single};
use crate::format::{Hint, Legend, ParseError, RawLevel, Square, say};
use crate::words::{counted, quoted, short_list};

pub(crate) fn detect(head: &Head) -> bool {
    let has = |key| head.has_key(key);
    head.has_extension
        || head.text.starts_with('{')
            && !has("rows")
            && (has("jsonVersion") || has("layerInstances"))
}

pub(crate) fn open(mut input: Input) -> Opened {
    let text = input.text()?;
    let root = Node::root(&text)?;
    let legend = input.options.legend.declaring(declared_by_project(&root)?).into_owned();
    let boundary = input.options.boundary.clone();
    if root.get("layerInstances").is_some() {
        let names =
            input.path.and_then(|level| names_in_project(level, &boundary)).unwrap_or_default();
        return single(read_level(&root, &names, &legend)?);
    }
    if root.get("defs").is_none() {
        return Err(ParseError::foreign(
            "this is no LDtk project; give the .ldtk file that LDtk saved",
        ));
    }
    let names = ValueNames::of(&root)?;
    let levels = level_spans(&root)?;
    let folder = input.path.and_then(Path::parent).unwrap_or(Path::new("")).to_owned();
    let project = Project { folder, boundary, names, legend };
    let levels = levels.into_iter().map(move |span| {
        let level = Node::at(&text, span)?;
        in_part(project.read(&level), format!("level {}", quoted(level.string("identifier"))))
    });
    Ok(listed(levels, Vec::new()))
}

pub(super) fn has_tileset(project: &Node, identifier: &str) -> Result<bool, ParseError> {
    let Some(definitions) = project.child("defs")? else { return Ok(false) };
    Ok(definitions.children("tilesets")?.iter().any(|set| set.string("identifier") == identifier))
}

/// In a project with keymaze's own entities for the pieces, a level can use any of them.
pub(super) fn declared_by_project(project: &Node) -> Result<Mechanics, ParseError> {
    let has_pieces = has_tileset(project, MECHANICS_TILESET)?;
    Ok(if has_pieces { Mechanics::ALL } else { Mechanics::NONE })
}

/// Where in its file each level of a project lies.
pub(super) fn level_spans(root: &Node) -> Result<Vec<Range<usize>>, ParseError> {
    let mut levels = root.spans("levels")?;
    for world in root.children("worlds")? {
        levels.extend(world.spans("levels")?);
    }
    Ok(levels)
}

/// The levels of `game.ldtk` are kept in the folder `game`.
fn names_in_project(level: &Path, boundary: &Boundary) -> Option<ValueNames> {
    let mut project = level.canonicalize().ok()?.parent()?.as_os_str().to_owned();
    project.push(".ldtk");
    let text = read_linked(Path::new(&project), boundary).ok()?;
    ValueNames::of(&Node::root(&text).ok()?).ok()
}

/// What it takes to read any level of a project.
struct Project {
    folder: PathBuf,
    boundary: Boundary,
    names: ValueNames,
    legend: Legend,
}

impl Project {
    fn read(&self, level: &Node) -> Result<RawLevel, ParseError> {
        let file = level.text("externalRelPath").filter(|_| level.get("layerInstances").is_none());
        let Some(file) = file else { return read_level(level, &self.names, &self.legend) };
        let path = self.folder.join(&*file);
        let text = read_linked(&path, &self.boundary).map_err(|error| {
            let path = path.display();
            ParseError::new(format!(
                "it is kept in {path}, which cannot be read: {error}; put it there"
            ))
        })?;
        let raw = Node::root(&text).and_then(|root| read_level(&root, &self.names, &self.legend));
        raw.map_err(|error| match error.line() {
            // That line is not one of the project's.
            Some(_) => ParseError::new(format!("in {}, {error}", path.display())),
            None => error,
        })
    }
}

/// For a layer's `uid` and a value of it, the value's identifier and that of its group.
#[derive(Default)]
pub(super) struct ValueNames(HashMap<(i64, u32), [String; 2]>);

impl ValueNames {
    pub fn of(project: &Node) -> Result<Self, ParseError> {
        let mut names = HashMap::new();
        let Some(definitions) = project.child("defs")? else { return Ok(Self(names)) };
        for layer in definitions.children("layers")? {
            let mut groups = HashMap::new();
            for group in layer.children("intGridValuesGroups")? {
                groups.insert(group.string("uid"), group.string("identifier"));
            }
            for (place, value) in (1..).zip(layer.children("intGridValues")?) {
                let group = groups.get(&value.string("groupUid")).cloned().unwrap_or_default();
                let key = (layer.required("uid")?, value.number("value")?.unwrap_or(place));
                names.insert(key, [value.string("identifier"), group]);
            }
        }
        Ok(Self(names))
    }

    /// The values that a layer declares.
    pub fn declared(&self, layer: i64) -> impl Iterator<Item = u32> {
        self.0.keys().filter(move |(uid, _)| *uid == layer).map(|&(_, value)| value)
    }

    /// What a `value` of an IntGrid layer means, if anything says.
    pub fn meaning(
        &self,
        layer: &Node,
        value: u32,
        legend: &Legend,
        undeclared: &mut Undeclared,
    ) -> Result<Option<Meaning>, ParseError> {
        let (name, uid) = (layer.string("__identifier"), layer.required("layerDefUid")?);
        let mut classifier = Classifier::new(legend);
        if !classifier.add_given(&[&format!("{name}/{value}"), &value.to_string()]) {
            for word in self.0.get(&(uid, value)).into_iter().flatten().chain([&name]) {
                classifier.add_name(word);
            }
        }
        undeclared.add_all(&classifier.undeclared);
        let meaning =
            classifier.meaning().map_err(|why| ParseError::new(format!("value {value}: {why}")))?;
        Ok(Some(meaning).filter(|meaning| meaning.is_known()).or(Canvas::other(legend)))
    }
}

pub(super) fn read_level(
    level: &Node,
    names: &ValueNames,
    legend: &Legend,
) -> Result<RawLevel, ParseError> {
    let fields = level.children("fieldInstances")?;
    let properties = properties(&fields)?;
    let legend = &*legend.declaring(declared_by_map(&properties));
    // LDtk lists the top layer first.
    let mut layers = level.children("layerInstances")?;
    layers.reverse();
    let of_type = |kind| layers.iter().filter(move |layer| layer.string("__type") == kind);
    let side = square_side(&layers)?;
    let squares = |key| level.required::<u32>(key).map(|pixels| i64::from(pixels.div_ceil(side)));
    let canvas = Canvas::new(Area { x: 0..squares("pxWid")?, y: 0..squares("pxHei")? }, legend)?;
    let side = f64::from(side);
    let mut painter = Painter {
        canvas,
        side,
        legend,
        budget: SquareBudget::default(),
        unknown: Vec::new(),
        undeclared: Undeclared::default(),
    };
    for layer in &layers {
        match &*layer.string("__type") {
            "IntGrid" => painter.values(layer, names)?,
            "Tiles" => painter.tiles(layer, of_type("IntGrid").next().is_some())?,
            _ => {}
        }
    }
    for layer in of_type("Entities") {
        painter.entities(layer)?;
    }
    let Painter { mut canvas, unknown, undeclared, .. } = painter;
    if let Some(warning) = undeclared.warning(legend) {
        canvas.raw.warn(warning);
    }
    if !unknown.is_empty() {
        let kinds = short_list(unknown.iter().map(quoted), 8);
        let message = format!("ignored the entities {kinds}, of no known kind; to read them, ");
        canvas.raw.warn(say(message) + legend.ask(&[], &Vec::from_iter(&unknown)));
    }
    for layer in of_type("IntGrid").chain(of_type("Entities")) {
        if layer.string("visible") == "false" {
            canvas.warn_of_hidden_layer(&layer.string("__identifier"));
        }
    }
    let mut raw = canvas.raw;
    if !fields.iter().any(|field| field.string("__identifier").eq_ignore_ascii_case("name")) {
        raw.draft.labels.name = Label::unless_empty(&level.string("identifier"));
    }
    set_fields(&properties, &mut raw)?;
    Ok(raw)
}

/// In pixels: that of the coarsest IntGrid layer, or failing those of any layer.
pub(super) fn square_side(layers: &[Node]) -> Result<u32, ParseError> {
    let mut best = None;
    for layer in layers {
        let side: u32 = layer.required("__gridSize")?;
        best = best.max(Some((layer.string("__type") == "IntGrid", side)));
    }
    let side = best.map(|(_, side)| side).filter(|&side| side > 0);
    side.ok_or_else(|| {
        ParseError::new("it has no layer with a grid; add an IntGrid layer, and paint walls on it")
    })
}

/// The fields that are set to something plain.
pub(super) fn properties(fields: &[Node]) -> Result<Vec<Property>, ParseError> {
    let mut properties = Vec::new();
    for field in fields {
        let kind = field.string("__type");
        let value = match field.text("__value").map(String::from) {
            Some(colour) if kind == "Color" => Value::Colour(colour),
            Some(name) if kind.contains("Enum") => Value::Choice(name),
            Some(plain) => Value::Text(plain),
            None if kind.starts_with("Array<") && kind.contains("Enum") => {
                let names: Vec<Option<String>> = field.list("__value", "a list of names")?;
                Value::Choice(Vec::from_iter(names.into_iter().flatten()).join(","))
            }
            None => continue,
        };
        properties.push(Property { name: field.string("__identifier"), value });
    }
    Ok(properties)
}

struct Painter<'a> {
    canvas: Canvas,
    /// Of a square, in pixels.
    side: f64,
    legend: &'a Legend,
    budget: SquareBudget,
    /// The first few identifiers of entities that mean nothing.
    unknown: Vec<String>,
    undeclared: Undeclared,
}

pub(super) fn offset(layer: &Node) -> Result<(f64, f64), ParseError> {
    let pixels = |key| layer.number(key).map(Option::unwrap_or_default);
    Ok((pixels("__pxTotalOffsetX")?, pixels("__pxTotalOffsetY")?))
}

impl Painter<'_> {
    fn values(&mut self, layer: &Node, names: &ValueNames) -> Result<(), ParseError> {
        let name = layer.string("__identifier");
        let size = layer_size(layer)?;
        let spent = self.budget.spend(size.squares() as u64);
        spent
            .map_err(|limit| ParseError::new(format!("the layers are past {limit}; merge some")))?;
        let values: Vec<u32> = layer.list("intGridCsv", "a list of whole numbers")?;
        if values.len() != size.squares() {
            let found = counted(values.len(), "value");
            return Err(layer.error(format!(
                "this layer is {size} and holds {found}; save the project again from LDtk"
            )));
        }
        let meanings = self.meanings(layer, &values, names)?;
        if layer.required::<f64>("__gridSize")? != self.side
            && meanings.values().any(|meaning| meaning.is_known())
        {
            let message = format!(
                "the layer {} has a finer grid than the others; give them one grid size, or leave it out with ",
                quoted(&name)
            );
            return Err(ParseError::new(say(message) + Hint::legend(format!("{name}=floor"))));
        }
        let (left, top) = corner(layer, self.side)?;
        for (pos, value) in size.positions().zip(&values) {
            if let Some(&meaning) = meanings.get(value) {
                self.canvas.paint(left + i64::from(pos.x), top + i64::from(pos.y), meaning);
            }
        }
        Ok(())
    }

    /// What each of the `values` of an IntGrid layer means. 0 is no value.
    fn meanings(
        &mut self,
        layer: &Node,
        values: &[u32],
        names: &ValueNames,
    ) -> Result<HashMap<u32, Meaning>, ParseError> {
        let (name, uid) = (layer.string("__identifier"), layer.required("layerDefUid")?);
        let (mut meanings, mut unknown) = (HashMap::new(), Vec::new());
        if self.legend.given(&name) == Some(Square::FLOOR) {
            return Ok(meanings);
        }
        let mut distinct = values.to_vec();
        distinct.sort_unstable();
        distinct.dedup();
        for value in distinct.into_iter().filter(|&value| value != 0) {
            let words = names.0.get(&(uid, value));
            let identifier =
                words.map(|[identifier, _]| identifier).filter(|word| !word.is_empty());
            match names.meaning(layer, value, self.legend, &mut self.undeclared)? {
                Some(meaning) => {
                    meanings.insert(value, meaning);
                }
                None => unknown.push(identifier.cloned().unwrap_or(value.to_string())),
            }
        }
        if unknown.is_empty() {
            return Ok(meanings);
        }
        let message = format!(
            "nothing says what the values {} of the layer {} are; give each an identifier such as \
             wall, or ",
            short_list(unknown.iter().map(quoted), 12),
            quoted(&name)
        );
        let message = say(message) + self.legend.ask(&[], &unknown);
        Err(ParseError::new(self.undeclared.added_to(message, self.legend)))
    }

    /// A layer of pictures counts only if its name says what they are.
    fn tiles(&mut self, layer: &Node, has_values: bool) -> Result<(), ParseError> {
        let name = layer.string("__identifier");
        let mut classifier = Classifier::new(self.legend);
        classifier.add_name(&name);
        let is_given = self.legend.given(&name).is_some();
        if !has_values {
            self.undeclared.add_all(&classifier.undeclared);
        }
        // Beside an IntGrid layer they are nearly always decoration, even when called `Walls`.
        if has_values && !is_given {
            return Ok(());
        }
        let meaning = classifier.meaning().map_err(ParseError::new)?;
        if meaning == Square::FLOOR.into() {
            return Ok(());
        }
        let tiles = layer.spans("gridTiles")?;
        if !meaning.is_known() && !tiles.is_empty() {
            let message =
                format!("ignored the tiles of the layer {}; to read them, ", quoted(&name));
            self.canvas.raw.warn(say(message) + self.legend.ask(&[], &[&name]));
            return Ok(());
        }
        let ((left, top), half) = (offset(layer)?, layer.required::<f64>("__gridSize")? / 2.0);
        for tile in layer.children("gridTiles")? {
            let (x, y) = pair(&tile, "px")?;
            let area = Area::under((left + x + half) / self.side, (top + y + half) / self.side);
            self.canvas.paint(area.x.start, area.y.start, meaning);
        }
        Ok(())
    }

    fn entities(&mut self, layer: &Node) -> Result<(), ParseError> {
        let (name, offset) = (layer.string("__identifier"), offset(layer)?);
        for entity in layer.children("entityInstances")? {
            let read = Entity::read(&entity, (&name, offset), self.side, self.legend)?;
            self.undeclared.add_all(&read.undeclared);
            for unread in &read.unread {
                let warning = ParseError::new(Classifier::unread_warning(unread));
                let warnings = &mut self.canvas.raw.warnings;
                if warnings.len() < 16 && !warnings.contains(&warning) {
                    warnings.push(warning);
                }
            }
            let identifier = entity.string("__identifier");
            if let Some(placed) = &read.placed {
                self.canvas.place(placed).map_err(ParseError::new)?;
            } else if read.is_unknown
                && self.unknown.len() < 64
                && !self.unknown.contains(&identifier)
            {
                self.unknown.push(identifier);
            }
        }
        Ok(())
    }
}

/// What an entity is to the level.
pub(super) struct Entity {
    /// Unless it changes no square.
    pub placed: Option<Placed>,
    is_unknown: bool,
    /// The enum fields that look as if they matter.
    unread: Vec<String>,
    undeclared: Undeclared,
}

impl Entity {
    /// Of one on the `layer` of this name and offset, where a square's `side` is so many pixels.
    pub fn read(
        entity: &Node,
        (layer, (left, top)): (&str, (f64, f64)),
        side: f64,
        legend: &Legend,
    ) -> Result<Self, ParseError> {
        let identifier = entity.string("__identifier");
        let ((x, y), (across, down)) = (pair(entity, "px")?, pair(entity, "__pivot")?);
        let name = format!("the entity {} at {x},{y} px", quoted(&identifier));
        let fields = properties(&entity.children("fieldInstances")?)?;
        let mut classifier = Classifier::new(legend);
        let in_entity = |why| ParseError::new(format!("{name}: {why}"));
        classifier.add(&identifier, &[&fields]).map_err(in_entity)?;
        let tags: Vec<String> = entity.list("__tags", "a list of tags")?;
        for word in [&identifier].into_iter().chain(&tags).map(String::as_str).chain([layer]) {
            classifier.add_name(word);
        }
        let meaning = classifier.meaning().map_err(in_entity)?;
        let unread = classifier.unread.iter().map(|&name| name.to_owned()).collect();
        let undeclared = std::mem::take(&mut classifier.undeclared);
        // An entity that is declared to be floor must not erase what it lies on.
        if !meaning.is_known() || meaning == Square::FLOOR.into() {
            let is_unknown = !meaning.is_known() && !classifier.is_cleared && undeclared.is_empty();
            return Ok(Self { placed: None, is_unknown, unread, undeclared });
        }
        let squares = |key| entity.number(key).map(|n: Option<f64>| n.map_or(1.0, |n| n / side));
        let (width, height) = (squares("width")?, squares("height")?);
        let area = if meaning.is_single() || !Area::is_large(width, height) {
            let [x, y] = pivot_pixel((x, y), (across, down));
            let (right, down) = (Area::shift(left, side), Area::shift(top, side));
            Area::under(x / side, y / side).moved(right, down)
        } else {
            let x = (left + x) / side + (0.5 - across) * width;
            let y = (top + y) / side + (0.5 - down) * height;
            Area::covered(x, y, width, height)
        };
        Ok(Self {
            placed: Some(Placed { name, meaning, area }),
            is_unknown: false,
            unread,
            undeclared,
        })
    }
}

/// The pixel by which LDtk puts an entity in a cell: that of its pivot, which is at `px`. A `pivot`
/// on the right or bottom edge lies just outside the entity, so there it is the pixel before.
pub(super) fn pivot_pixel(px: (f64, f64), pivot: (f64, f64)) -> [f64; 2] {
    [(px.0, pivot.0), (px.1, pivot.1)].map(|(at, share)| if share == 1.0 { at - 1.0 } else { at })
}

pub(super) fn pair(node: &Node, key: &str) -> Result<(f64, f64), ParseError> {
    let [x, y] = node.list(key, "two numbers")?[..] else {
        let fix = "save the project again from LDtk";
        return Err(node.error(format!("`{key}` must hold two numbers; {fix}")));
    };
    Ok((x, y))
}

/// The columns and rows of a layer.
pub(super) fn layer_size(layer: &Node) -> Result<Size, ParseError> {
    let size = Size::new(layer.required("__cWid")?, layer.required("__cHei")?);
    size.map_err(|error| layer.error(error))
}

/// The square that a layer's first cell is on, where a square's `side` is so many pixels.
pub(super) fn corner(layer: &Node, side: f64) -> Result<(i64, i64), ParseError> {
    let (left, top) = offset(layer)?;
    Ok((Area::shift(left, side), Area::shift(top, side)))
}
