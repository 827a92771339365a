//! One level's layers, flattened into a grid.

use std::collections::HashMap;

use engine::grid::Size;
use engine::level::Label;

use crate::format::editor::{
    Area, Canvas, Clues, Meaning, Placed, Property, SquareBudget, Value, set_fields,
};
use crate::format::json::Node;
use crate::format::text::{Hint, Legend, Message, ParseError, Place, Sketch, Square, say};
use crate::words::{counted, quoted, short_list};

/// For a layer's `uid` and a value of it, the value's identifier and that of its group.
#[derive(Default)]
pub(super) struct ValueNames(HashMap<(i64, u32), [String; 2]>);

pub(super) fn text(node: &Node, key: &str) -> String {
    node.text(key).unwrap_or_default().into_owned()
}

fn fault(message: impl Into<Message>) -> ParseError {
    Place::NOWHERE.error(message)
}

impl ValueNames {
    pub fn of(project: &Node) -> Result<Self, ParseError> {
        let mut names = HashMap::new();
        let Some(definitions) = project.child("defs")? else { return Ok(Self(names)) };
        for layer in definitions.children("layers")? {
            let mut groups = HashMap::new();
            for group in layer.children("intGridValuesGroups")? {
                groups.insert(text(&group, "uid"), text(&group, "identifier"));
            }
            for (place, value) in (1..).zip(layer.children("intGridValues")?) {
                let group = groups.get(&text(&value, "groupUid")).cloned().unwrap_or_default();
                let key = (layer.required("uid")?, value.number("value")?.unwrap_or(place));
                names.insert(key, [text(&value, "identifier"), group]);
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
    ) -> Result<Option<Meaning>, ParseError> {
        let (name, uid) = (text(layer, "__identifier"), layer.required("layerDefUid")?);
        let mut clues = Clues::new(legend);
        if !clues.add_given(&[&format!("{name}/{value}"), &value.to_string()]) {
            for word in self.0.get(&(uid, value)).into_iter().flatten().chain([&name]) {
                clues.add_name(word);
            }
        }
        let meaning = clues.meaning().map_err(|why| fault(format!("value {value}: {why}")))?;
        Ok(Some(meaning).filter(|meaning| meaning.is_known()).or(Canvas::other(legend)))
    }
}

pub(super) fn read_level(
    level: &Node,
    names: &ValueNames,
    legend: &Legend,
) -> Result<Sketch, ParseError> {
    // LDtk lists the top layer first.
    let mut layers = level.children("layerInstances")?;
    layers.reverse();
    let of_type = |kind| layers.iter().filter(move |layer| text(layer, "__type") == kind);
    let side = square_side(&layers)?;
    let squares = |key| level.required::<u32>(key).map(|pixels| i64::from(pixels.div_ceil(side)));
    let canvas = Canvas::new(Area { x: 0..squares("pxWid")?, y: 0..squares("pxHei")? }, legend);
    let (canvas, side) = (canvas.map_err(fault)?, f64::from(side));
    let mut painter =
        Painter { canvas, side, legend, budget: SquareBudget::default(), unknown: Vec::new() };
    for layer in &layers {
        match &*text(layer, "__type") {
            "IntGrid" => painter.values(layer, names)?,
            "Tiles" => painter.tiles(layer, of_type("IntGrid").next().is_some())?,
            _ => {}
        }
    }
    for layer in of_type("Entities") {
        painter.entities(layer)?;
    }
    let Painter { canvas: Canvas { mut sketch, .. }, unknown, .. } = painter;
    if let Some(first) = unknown.first() {
        let kinds = short_list(unknown.iter().map(quoted), 8);
        let message =
            format!("passed over the entities {kinds}, of no known kind; to read one, pass ");
        sketch.warnings.push(fault(say(message) + Hint::legend(format!("{first}=key"))));
    }
    for layer in of_type("IntGrid").chain(of_type("Entities")) {
        if text(layer, "visible") == "false" {
            let name = quoted(text(layer, "__identifier"));
            let fix = "delete it if it should not count";
            sketch.warnings.push(fault(format!("the hidden layer {name} is read too; {fix}")));
        }
    }
    let fields = level.children("fieldInstances")?;
    if !fields.iter().any(|field| text(field, "__identifier").eq_ignore_ascii_case("name")) {
        sketch.draft.labels.name = Label::unless_empty(&text(level, "identifier"));
    }
    set_fields(&properties(&fields)?, &mut sketch)?;
    Ok(sketch)
}

/// In pixels: that of the coarsest IntGrid layer, or failing those of any layer.
pub(super) fn square_side(layers: &[Node]) -> Result<u32, ParseError> {
    let mut best = None;
    for layer in layers {
        let side: u32 = layer.required("__gridSize")?;
        best = best.max(Some((text(layer, "__type") == "IntGrid", side)));
    }
    let side = best.map(|(_, side)| side).filter(|&side| side > 0);
    side.ok_or_else(|| {
        fault("it has no layer with a grid; add an IntGrid layer, and paint walls on it")
    })
}

/// The fields that are set to something plain.
pub(super) fn properties(fields: &[Node]) -> Result<Vec<Property>, ParseError> {
    let mut properties = Vec::new();
    for field in fields {
        let kind = text(field, "__type");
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
        properties.push(Property { name: text(field, "__identifier"), value });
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
}

pub(super) fn offset(layer: &Node) -> Result<(f64, f64), ParseError> {
    let pixels = |key| layer.number(key).map(Option::unwrap_or_default);
    Ok((pixels("__pxTotalOffsetX")?, pixels("__pxTotalOffsetY")?))
}

impl Painter<'_> {
    fn values(&mut self, layer: &Node, names: &ValueNames) -> Result<(), ParseError> {
        let name = text(layer, "__identifier");
        let size = Size::new(layer.required("__cWid")?, layer.required("__cHei")?);
        let size = size.map_err(|error| layer.error(error))?;
        let spent = self.budget.spend(size.squares() as u64);
        spent.map_err(|limit| fault(format!("the layers are past {limit}; merge some")))?;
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
            return Err(fault(say(message) + Hint::legend(format!("{name}=floor"))));
        }
        let (left, top) = offset(layer)?;
        let (left, top) = (Area::shift(left, self.side), Area::shift(top, self.side));
        for (pos, value) in size.positions().zip(&values) {
            if let Some(&meaning) = meanings.get(value) {
                self.canvas.paint(left + i64::from(pos.x), top + i64::from(pos.y), meaning);
            }
        }
        Ok(())
    }

    /// What each of the `values` of an IntGrid layer means. 0 is no value.
    fn meanings(
        &self,
        layer: &Node,
        values: &[u32],
        names: &ValueNames,
    ) -> Result<HashMap<u32, Meaning>, ParseError> {
        let (name, uid) = (text(layer, "__identifier"), layer.required("layerDefUid")?);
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
            match names.meaning(layer, value, self.legend)? {
                Some(meaning) => {
                    meanings.insert(value, meaning);
                }
                None => unknown.push(identifier.cloned().unwrap_or(value.to_string())),
            }
        }
        let Some(first) = unknown.first() else { return Ok(meanings) };
        let message = format!(
            "nothing says what the values {} of the layer {} are; give each an identifier such as \
             wall, or pass ",
            short_list(unknown.iter().map(quoted), 12),
            quoted(&name)
        );
        Err(fault(say(message) + Hint::legend(format!("{first}=wall,other=floor"))))
    }

    /// A layer of pictures counts only if its name says what they are.
    fn tiles(&mut self, layer: &Node, has_values: bool) -> Result<(), ParseError> {
        let (name, mut clues) = (text(layer, "__identifier"), Clues::new(self.legend));
        clues.add_name(&name);
        let meaning = clues.meaning().map_err(fault)?;
        let is_given = self.legend.given(&name).is_some();
        // Beside an IntGrid layer they are nearly always decoration, even when called `Walls`.
        if has_values && !is_given || meaning == Square::FLOOR.into() {
            return Ok(());
        }
        let tiles = layer.spans("gridTiles")?;
        if !meaning.is_known() && !tiles.is_empty() {
            let message = format!(
                "passed over the tiles of the layer {}; to read them, pass ",
                quoted(&name)
            );
            self.canvas
                .sketch
                .warnings
                .push(fault(say(message) + Hint::legend(format!("{name}=wall"))));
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
        let (name, offset) = (text(layer, "__identifier"), offset(layer)?);
        for entity in layer.children("entityInstances")? {
            let read = Entity::read(&entity, (&name, offset), self.side, self.legend)?;
            for unread in &read.unread {
                let warning = fault(Clues::unread_warning(unread));
                let warnings = &mut self.canvas.sketch.warnings;
                if warnings.len() < 16 && !warnings.contains(&warning) {
                    warnings.push(warning);
                }
            }
            let identifier = text(&entity, "__identifier");
            if let Some(placed) = &read.placed {
                self.canvas.place(placed).map_err(fault)?;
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
}

impl Entity {
    /// Of one on the `layer` of this name and offset, where a square's `side` is so many pixels.
    pub fn read(
        entity: &Node,
        (layer, (left, top)): (&str, (f64, f64)),
        side: f64,
        legend: &Legend,
    ) -> Result<Self, ParseError> {
        let identifier = text(entity, "__identifier");
        let ((x, y), (across, down)) = (pair(entity, "px")?, pair(entity, "__pivot")?);
        let name = format!("the entity {} at {x},{y} px", quoted(&identifier));
        let fields = properties(&entity.children("fieldInstances")?)?;
        let mut clues = Clues::new(legend);
        let in_entity = |why| fault(format!("{name}: {why}"));
        clues.add(&identifier, &[&fields]).map_err(in_entity)?;
        let tags: Vec<String> = entity.list("__tags", "a list of tags")?;
        for word in [&identifier].into_iter().chain(&tags).map(String::as_str).chain([layer]) {
            clues.add_name(word);
        }
        let meaning = clues.meaning().map_err(in_entity)?;
        let unread = clues.unread.iter().map(|&name| name.to_owned()).collect();
        // An entity that is passed off as floor must not erase what it lies on.
        if !meaning.is_known() || meaning == Square::FLOOR.into() {
            let is_unknown = !meaning.is_known() && !clues.is_cleared;
            return Ok(Self { placed: None, is_unknown, unread });
        }
        let squares = |key| entity.number(key).map(|n: Option<f64>| n.map_or(1.0, |n| n / side));
        let (width, height) = (squares("width")?, squares("height")?);
        let x = (left + x) / side + (0.5 - across) * width;
        let y = (top + y) / side + (0.5 - down) * height;
        let area = if meaning.is_single() || !Area::is_large(width, height) {
            Area::under(x, y)
        } else {
            Area::covered(x, y, width, height)
        };
        Ok(Self { placed: Some(Placed { name, meaning, area }), is_unknown: false, unread })
    }
}

pub(super) fn pair(node: &Node, key: &str) -> Result<(f64, f64), ParseError> {
    match node.list(key, "two numbers")?[..] {
        [x, y] => Ok((x, y)),
        _ => {
            Err(node
                .error(format!("`{key}` must hold two numbers; save the project again from LDtk")))
        }
    }
}
