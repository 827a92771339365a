//! Moving, removing and adding a level's entities, in its layers and in the project's table of
//! contents. One that moves keeps its `iid` and its fields.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use engine::grid::Pos;
use engine::level::text::normalized;
use serde_json::{Map, Value, json};
use xxhash_rust::xxh3::xxh3_64;

use super::fields;
use super::stored::{EntityDef, ReviseError, Stored, members};
use crate::format::editor::{
    Addition, Area, Classifier, ObjectChanges, Piece, Placed, Prototype, Scene,
};
use crate::format::json::{Items, Members, Node};
use crate::format::ldtk::read::{Entity, offset, pair, pivot_pixel, properties};
use crate::format::ldtk::write::iid;
use crate::format::revision::{Edit, unsupported_layout};

/// An entity's text, the place of its layer, and its square of the old level.
struct Original {
    text: String,
    layer: usize,
    area: Area,
}

pub(super) struct Entities<'a> {
    stored: &'a Stored<'a>,
    edit: &'a Edit<'a>,
    /// The place among the scene's pieces of each entity that is one, by its layer and its place there.
    pieces: BTreeMap<(usize, usize), usize>,
    /// One for each of the scene's prototypes.
    originals: Vec<Original>,
    /// An entity whose only field is its cost.
    cost_marker: Option<Original>,
}

impl<'a> Entities<'a> {
    /// Gives the `scene` its pieces and prototypes.
    pub fn survey(
        stored: &'a Stored<'a>,
        edit: &'a Edit<'a>,
        scene: &mut Scene,
    ) -> Result<Self, ReviseError> {
        let (pieces, originals) = (BTreeMap::new(), Vec::new());
        let mut all = Self { stored, edit, pieces, originals, cost_marker: None };
        for (layer, node) in stored.of_type("Entities") {
            for (place, span) in node.spans("entityInstances")?.into_iter().enumerate() {
                let entity = &edit.text[span];
                let name = node.string("__identifier");
                let Some(Placed { name, meaning, area }) = all.read(entity, layer, &name)? else {
                    continue;
                };
                let is_cost_marker = is_cost(&Node::root(entity)?.string("__identifier"));
                if area.is_one_square()
                    && !is_cost_marker
                    && scene.prototypes.iter().all(|prototype| prototype.meaning != meaning)
                {
                    scene.prototypes.push(Prototype { meaning, is_in_use: true });
                    let text = all.stripped(entity)?;
                    all.originals.push(Original { text, layer, area: area.clone() });
                }
                all.pieces.insert((layer, place), scene.pieces.len());
                let area = stored.frame.carry(&area);
                scene.pieces.push(Piece { name, meaning, area, is_cost_marker });
            }
        }
        let definitions = &stored.definitions.entities;
        for definition in definitions {
            all.offer(definition, blank(definition, stored.side, None)?, scene);
        }
        // One entity often stands for several things, by an enum such as `type` or `colour`.
        for definition in definitions {
            for (place, field) in definition.field_defs.iter().enumerate() {
                let name = field.kind.strip_prefix("LocalEnum.");
                let enums =
                    stored.definitions.enums.iter().filter(|own| Some(&*own.identifier) == name);
                for value in enums.flat_map(|own| &own.values) {
                    let entity = blank(definition, stored.side, Some((place, &value.id)))?;
                    all.offer(definition, entity, scene);
                }
            }
        }
        scene.can_mark_costs = all.cost_marker.is_some();
        Ok(all)
    }

    fn read(
        &self,
        entity: &str,
        layer: usize,
        layer_name: &str,
    ) -> Result<Option<Placed>, ReviseError> {
        let (offset, side) = (offset(&self.stored.layers[layer])?, self.stored.side.into());
        let legend = &self.stored.legend;
        Ok(Entity::read(&Node::root(entity)?, (layer_name, offset), side, legend)?.placed)
    }

    /// Takes a blank `entity` for a prototype, if it is a new kind of piece and some layer admits it.
    fn offer(&mut self, definition: &EntityDef, entity: String, scene: &mut Scene) -> Option<()> {
        let admits = |(_, layer): &(usize, &Node)| {
            let has = |tag| definition.tags.contains(tag);
            let uid = layer.number("layerDefUid").ok().flatten();
            self.stored.definitions.layer(uid).is_none_or(|layer| {
                (layer.required_tags.is_empty() || layer.required_tags.iter().any(has))
                    && !layer.excluded_tags.iter().any(has)
            })
        };
        let pieces_on = |layer: &usize| self.pieces.keys().filter(|(own, _)| own == layer).count();
        let layers = self.stored.of_type("Entities").filter(admits).map(|(layer, _)| layer);
        let layer = layers.min_by_key(|layer| Reverse(pieces_on(layer)))?;
        let is_marker = is_cost(&definition.identifier);
        let entity = if is_marker { with_cost(&entity, 2).ok()? } else { entity };
        let Placed { meaning, area, .. } = self.read(&entity, layer, "").ok()??;
        let original =
            Some(Original { text: entity, layer, area }).filter(|it| it.area.is_one_square())?;
        if is_marker {
            self.cost_marker = Some(original);
        } else if scene.prototypes.iter().all(|prototype| prototype.meaning != meaning) {
            scene.prototypes.push(Prototype { meaning, is_in_use: false });
            self.originals.push(original);
        }
        Some(())
    }

    /// The `entity` with only those of its fields set that say what it is.
    fn stripped(&self, entity: &str) -> Result<String, ReviseError> {
        let mut stripped = members(entity)?;
        let definitions = self.stored.definitions.entities.iter().flat_map(|own| &own.field_defs);
        let (mut list, mut kept) = (stripped.items("fieldInstances"), Vec::new());
        for field in std::mem::take(&mut list.values) {
            let uid = Node::root(&field)?.number("defUid")?;
            let unset = || definitions.clone().find(|own| Some(own.uid) == uid).map(fields::unset);
            kept.extend(if self.is_meaningful(&field)? { Some(field) } else { unset() });
        }
        list.values = kept;
        stripped.set("fieldInstances", list);
        Ok(stripped.text())
    }

    fn is_meaningful(&self, field: &str) -> Result<bool, ReviseError> {
        let read = properties(&[Node::root(field)?])?;
        Ok(read.iter().any(|property| Classifier::is_meaningful(&self.stored.legend, property)))
    }

    /// Makes the `changes`. Returns what the project's table of contents has to know, and what is lost.
    pub fn write(
        &self,
        scene: &Scene,
        changes: &ObjectChanges,
        layers: &mut [Members],
    ) -> Result<(Contents, Vec<String>), ReviseError> {
        let (mut contents, mut losses) = (Contents::default(), Vec::new());
        let (frame, seed) = (self.stored.frame, xxh3_64(self.edit.bytes));
        for (layer, node) in self.stored.of_type("Entities") {
            let mut list = layers[layer].items("entityInstances");
            for (place, entity) in std::mem::take(&mut list.values).into_iter().enumerate() {
                let piece = self.pieces.get(&(layer, place));
                if let Some(&piece) = piece.filter(|piece| changes.removed.contains(piece)) {
                    let name = &scene.pieces[piece].name;
                    losses.extend(self.remove(&entity, name, &mut contents)?);
                    continue;
                }
                let moved = piece.and_then(|piece| {
                    Some(scene.pieces[*piece].area.step_to(*changes.moved.get(piece)?))
                });
                let (right, down) = moved.unwrap_or_default();
                let step = (right + frame.shift.0, down + frame.shift.1);
                if frame.is_resized() {
                    self.check_resizable(&entity, step, piece.is_some())?;
                }
                if step == (0, 0) {
                    list.values.push(entity);
                    continue;
                }
                contents.moved.push((Node::root(&entity)?.string("iid"), self.pixels(step)));
                list.values.push(self.moved(&entity, node, step)?.text());
            }
            for (number, &(addition, pos)) in changes.added.iter().enumerate() {
                let original = match addition {
                    Addition::Like(prototype) => &self.originals[prototype],
                    Addition::CostMarker(_) => {
                        self.cost_marker.as_ref().ok_or_else(unsupported_layout)?
                    }
                };
                if original.layer == layer {
                    // The project's text goes into it, so it is one that no earlier state has had.
                    let iid = iid(&format!("{seed} {} {number} {pos}", self.edit.place));
                    list.values.push(self.add(original, (addition, pos), &iid, &mut contents)?);
                }
            }
            if node.get("entityInstances").is_some() || !list.values.is_empty() {
                layers[layer].set("entityInstances", list);
            }
        }
        Ok((contents, losses))
    }

    fn remove(
        &self,
        entity: &str,
        name: &str,
        contents: &mut Contents,
    ) -> Result<Option<String>, ReviseError> {
        contents.removed.push((Node::root(entity)?.string("iid"), name.to_owned()));
        for field in members(entity)?.items("fieldInstances").values {
            let edits: Vec<Value> = Node::root(&field)?.list("realEditorValues", "")?;
            if edits.iter().any(|edit| !edit.is_null()) && !self.is_meaningful(&field)? {
                return Ok(Some(format!("{name} was erased, and has fields of your own")));
            }
        }
        Ok(None)
    }

    fn check_resizable(
        &self,
        entity: &str,
        step: (i64, i64),
        is_piece: bool,
    ) -> Result<(), ReviseError> {
        let node = Node::root(entity)?;
        let size = self.stored.frame.new;
        let ((x, y), (right, down)) = (pair(&node, "px")?, self.pixels(step));
        let (width, height) = self.pixels((size.width().into(), size.height().into()));
        let is_inside = (0.0..width as f64).contains(&(x + right as f64))
            && (0.0..=height as f64).contains(&(y + down as f64));
        let has_points = node.children("fieldInstances")?.iter().any(|field| {
            field.string("__type").contains("Point")
                && field.get("__value").is_some_and(|value| value.get() != "[]")
        });
        let name = node.string("__identifier");
        let why = if has_points {
            format!("at another size, the points of the entity `{name}` would not fit")
        } else if !is_piece && !is_inside {
            format!("at this size, the entity `{name}` would lie outside the level")
        } else {
            return Ok(());
        };
        Err(ReviseError::new(why))
    }

    fn add(
        &self,
        original: &Original,
        (addition, pos): (Addition, Pos),
        iid: &str,
        contents: &mut Contents,
    ) -> Result<String, ReviseError> {
        let Stored { project, level, layers, definitions, .. } = self.stored;
        let layer = &layers[original.layer];
        let prototype = match addition {
            Addition::CostMarker(cost) => with_cost(&original.text, cost.get())?,
            Addition::Like(_) => original.text.clone(),
        };
        let mut entity = self.moved(&prototype, layer, original.area.step_to(pos))?;
        entity.set("iid", json!(iid));
        let px: [i64; 2] =
            entity.get("px").and_then(|px| serde_json::from_str(px).ok()).unwrap_or_default();
        let world = [level.number::<i64>("worldX")?, level.number("worldY")?];
        let world = [0, 1].map(|axis| world[axis].unwrap_or(0) + px[axis]);
        if matches!(&*project.string("worldLayout"), "Free" | "GridVania") {
            entity.set("__worldX", world[0]);
            entity.set("__worldY", world[1]);
        }
        let entity = entity.text();
        let uid = Node::root(&prototype)?.number("defUid")?;
        if let Some(definition) =
            definitions.entities.iter().find(|own| Some(own.uid) == uid && own.export_to_toc)
        {
            contents.add(self.stored, layer, definition, &Node::root(&entity)?, world)?;
        }
        Ok(entity)
    }

    fn pixels(&self, (right, down): (i64, i64)) -> (i64, i64) {
        (right * i64::from(self.stored.side), down * i64::from(self.stored.side))
    }

    /// The `entity` of `layer`, a `step` of so many squares away.
    fn moved(&self, entity: &str, layer: &Node, step: (i64, i64)) -> Result<Members, ReviseError> {
        let (node, mut moved) = (Node::root(entity)?, members(entity)?);
        let ((x, y), (right, down)) = (pair(&node, "px")?, self.pixels(step));
        let px = [x + right as f64, y + down as f64];
        let grid = layer.required::<f64>("__gridSize")?;
        let cell = pivot_pixel(px.into(), pair(&node, "__pivot")?).map(|at| (at / grid).floor());
        for (key, pair) in [("px", px), ("__grid", cell)] {
            if let Some(mut list) = moved.get(key).and_then(Items::of) {
                list.values = pair.iter().map(f64::to_string).collect();
                moved.set(key, list);
            }
        }
        for (key, distance) in [("__worldX", right), ("__worldY", down)] {
            if let Some(at) = node.number::<i32>(key)? {
                moved.set(key, i64::from(at) + distance);
            }
        }
        Ok(moved)
    }
}

fn is_cost(name: &str) -> bool {
    normalized(name) == "cost"
}

/// An entity as LDtk would place it on the first square. One field may be given a `choice`.
fn blank(
    definition: &EntityDef,
    side: u32,
    choice: Option<(usize, &str)>,
) -> Result<String, ReviseError> {
    let mut list = Items::default();
    list.values.extend(definition.field_defs.iter().map(fields::unset));
    if let Some((place, id)) = choice {
        list.values[place] = fields::with_choice(&list.values[place], id)?;
    }
    let EntityDef { identifier, uid, tags, color, tile_rect, width, height, .. } = definition;
    let pivot = [definition.pivot_x, definition.pivot_y];
    let entity = json!({
        "__identifier": identifier, "__grid": [0, 0], "__pivot": pivot, "__tags": tags, "__tile": tile_rect,
        "__smartColor": color, "iid": "", "width": width, "height": height, "defUid": uid,
        "px": pivot.map(|share| (share * f64::from(side)) as i64), "fieldInstances": [],
    });
    let mut entity = members(&entity.to_string())?;
    entity.set("fieldInstances", list);
    Ok(entity.text())
}

fn with_cost(entity: &str, cost: u16) -> Result<String, ReviseError> {
    let mut entity = members(entity)?;
    let mut list = entity.items("fieldInstances");
    for field in &mut list.values {
        if is_cost(&Node::root(field)?.string("__identifier")) {
            *field = fields::with_value(field, Some(&cost.to_string()))?;
        }
    }
    entity.set("fieldInstances", list);
    Ok(entity.text())
}

/// The changes to the entities. Each is named by its `iid`.
#[derive(Default)]
pub(super) struct Contents {
    /// With how far, in pixels.
    moved: Vec<(String, (i64, i64))>,
    /// With what messages call it.
    removed: Vec<(String, String)>,
    /// The identifier of each, and its entry.
    added: Vec<(String, Value)>,
}

impl Contents {
    /// Notes a new `entity`, which lies at these pixels of the `world`.
    fn add(
        &mut self,
        stored: &Stored,
        layer: &Node,
        definition: &EntityDef,
        entity: &Node,
        world: [i64; 2],
    ) -> Result<(), ReviseError> {
        let level = stored.level.string("iid");
        let mut world_iid = stored.project.string("dummyWorldIid");
        for own in stored.project.children("worlds")? {
            if own.children("levels")?.iter().any(|own| own.string("iid") == level) {
                world_iid = own.string("iid");
            }
        }
        let mut fields = Map::new();
        for field in entity.children("fieldInstances")? {
            let name = field.string("__identifier");
            if definition.field_defs.iter().any(|own| own.identifier == name && own.export_to_toc) {
                fields.insert(name, field.value("__value"));
            }
        }
        let entry = json!({
            "iids": {
                "worldIid": world_iid, "levelIid": level, "layerIid": layer.string("iid"),
                "entityIid": entity.string("iid"),
            },
            "worldX": world[0], "worldY": world[1],
            "widPx": entity.number::<u32>("width")?, "heiPx": entity.number::<u32>("height")?, "fields": fields,
        });
        self.added.push((definition.identifier.clone(), entry));
        Ok(())
    }

    /// The `project` with its table brought up to date. It fails if a link would be left dangling.
    pub fn updated(&self, mut project: String) -> Result<String, ReviseError> {
        let mut root = members(&project)?;
        let mut table = root.items("toc");
        if !table.values.is_empty() {
            for section in &mut table.values {
                *section = self.updated_section(members(section)?)?;
            }
            root.set("toc", table);
            let start = project.len() - project.trim_start().len();
            project.replace_range(start..project.trim_end().len(), &root.text());
        }
        let is_linked = |(iid, _): &&(String, String)| {
            !iid.is_empty() && project.contains(&format!("\"{iid}\""))
        };
        match self.removed.iter().find(is_linked) {
            Some((_, name)) => {
                Err(ReviseError::new(format!("a field links to {name}, which was erased")))
            }
            None => Ok(project),
        }
    }

    fn updated_section(&self, mut section: Members) -> Result<String, ReviseError> {
        let is_here = |name| section.get("identifier") == Some(&json!(name).to_string());
        let added = self.added.iter().filter(|(name, _)| is_here(name));
        let added = Vec::from_iter(added.map(|(_, entry)| entry));
        // LDtk keeps the first of these for older readers. It holds only the ids.
        for key in ["instances", "instancesData"] {
            let mut list = section.items(key);
            let before = list.values.clone();
            let iid_of = |entry: &str| {
                let entry: Value = serde_json::from_str(entry).unwrap_or_default();
                let iid = &entry.get("iids").unwrap_or(&entry)["entityIid"];
                iid.as_str().unwrap_or_default().to_owned()
            };
            list.values.retain(|entry| self.removed.iter().all(|(iid, _)| *iid != iid_of(entry)));
            for entry in &mut list.values {
                if let Some((_, (right, down))) =
                    self.moved.iter().find(|(iid, _)| *iid == iid_of(entry))
                {
                    let mut moved = members(entry)?;
                    for (key, distance) in [("worldX", right), ("worldY", down)] {
                        match moved.get(key).and_then(|at| at.parse::<i32>().ok()) {
                            Some(at) => moved.set(key, i64::from(at) + distance),
                            None => moved.remove(key),
                        }
                    }
                    *entry = moved.text();
                }
            }
            let part = |entry: &&Value| {
                if key == "instances" { entry["iids"].to_string() } else { entry.to_string() }
            };
            list.values.extend(added.iter().map(part));
            if section.get(key).is_some() && list.values != before {
                section.set(key, list);
            }
        }
        Ok(section.text())
    }
}
