//! Moving, removing and adding a level's entities. One that moves keeps its `iid` and its fields.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use engine::grid::Pos;
use engine::level::text::normalized;
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use super::contents::Contents;
use super::schema::EntityDef;
use super::{Misfit, Stored, fields, items, members};
use crate::format::editor::{Addition, Area, Clues, Model, ObjectChanges, Piece, Placed, Scene};
use crate::format::json::{Items, Members, Node};
use crate::format::ldtk::level::{Entity, offset, pair, properties, text};
use crate::format::ldtk::write::iid;
use crate::format::revision::{Swap, lost_track, unrevisable};

/// An entity's text, the place of its layer, and its square of the old level.
struct Original {
    text: String,
    layer: usize,
    area: Area,
}

pub(super) struct Entities<'a> {
    stored: &'a Stored<'a>,
    swap: &'a Swap<'a>,
    /// The place among the scene's pieces of each entity that is one, by its layer and its place there.
    pieces: BTreeMap<(usize, usize), usize>,
    /// One for each of the scene's models.
    originals: Vec<Original>,
    /// An entity whose only field is its cost.
    cost_marker: Option<Original>,
}

impl<'a> Entities<'a> {
    /// Gives the `scene` its pieces and models.
    pub fn survey(
        stored: &'a Stored<'a>,
        swap: &'a Swap<'a>,
        scene: &mut Scene,
    ) -> Result<Self, Misfit> {
        let mut all = Self {
            stored,
            swap,
            pieces: BTreeMap::new(),
            originals: Vec::new(),
            cost_marker: None,
        };
        for (layer, node) in stored.of_type("Entities") {
            for (place, span) in node.spans("entityInstances")?.into_iter().enumerate() {
                let entity = &swap.text[span];
                let name = text(node, "__identifier");
                let Some(Placed { name, meaning, area }) = all.read(entity, layer, &name)? else {
                    continue;
                };
                let is_cost_marker = is_cost(&text(&Node::root(entity)?, "__identifier"));
                if area.is_one_square()
                    && !is_cost_marker
                    && scene.models.iter().all(|model| model.meaning != meaning)
                {
                    scene.models.push(Model { meaning, is_in_use: true });
                    all.originals.push(Original {
                        text: all.stripped(entity)?,
                        layer,
                        area: area.clone(),
                    });
                }
                all.pieces.insert((layer, place), scene.pieces.len());
                scene.pieces.push(Piece {
                    name,
                    meaning,
                    area: stored.frame.carry(&area),
                    is_cost_marker,
                });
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
                    all.offer(
                        definition,
                        blank(definition, stored.side, Some((place, &value.id)))?,
                        scene,
                    );
                }
            }
        }
        scene.can_mark_costs = all.cost_marker.is_some();
        Ok(all)
    }

    fn read(&self, entity: &str, layer: usize, layer_name: &str) -> Result<Option<Placed>, Misfit> {
        let (offset, side) = (offset(&self.stored.layers[layer])?, self.stored.side.into());
        Ok(Entity::read(
            &Node::root(entity)?,
            (layer_name, offset),
            side,
            &self.swap.options.legend,
        )?
        .placed)
    }

    /// Takes a blank `entity` for a model, if it is a new kind of piece and some layer admits it.
    fn offer(&mut self, definition: &EntityDef, entity: String, scene: &mut Scene) -> Option<()> {
        let admits = |(_, layer): &(usize, &Node)| {
            let has = |tag| definition.tags.contains(tag);
            self.stored.definitions.layer(layer.number("layerDefUid").ok().flatten()).is_none_or(
                |layer| {
                    (layer.required_tags.is_empty() || layer.required_tags.iter().any(has))
                        && !layer.excluded_tags.iter().any(has)
                },
            )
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
        } else if scene.models.iter().all(|model| model.meaning != meaning) {
            scene.models.push(Model { meaning, is_in_use: false });
            self.originals.push(original);
        }
        Some(())
    }

    /// The `entity` with only those of its fields set that say what it is.
    fn stripped(&self, entity: &str) -> Result<String, Misfit> {
        let mut stripped = members(entity)?;
        let definitions = self.stored.definitions.entities.iter().flat_map(|own| &own.field_defs);
        let (mut list, mut kept) = (items(&stripped, "fieldInstances"), Vec::new());
        for field in std::mem::take(&mut list.values) {
            let uid = Node::root(&field)?.number("defUid")?;
            let unset = || definitions.clone().find(|own| Some(own.uid) == uid).map(fields::unset);
            kept.extend(if self.is_heeded(&field)? { Some(field) } else { unset() });
        }
        list.values = kept;
        stripped.set("fieldInstances", Some(&list.to_string()));
        Ok(stripped.text())
    }

    fn is_heeded(&self, field: &str) -> Result<bool, Misfit> {
        let read = properties(&[Node::root(field)?])?;
        Ok(read.iter().any(|property| Clues::heeds(&self.swap.options.legend, property)))
    }

    /// Makes the `changes`. Tells what the project's table of contents has to know, and what is lost.
    pub fn write(
        &self,
        scene: &Scene,
        changes: &ObjectChanges,
        layers: &mut [Members],
    ) -> Result<(Contents, Vec<String>), Misfit> {
        let (mut contents, mut losses) = (Contents::default(), Vec::new());
        let (frame, seed) = (self.stored.frame, xxh3_64(self.swap.bytes));
        for (layer, node) in self.stored.of_type("Entities") {
            let mut list = items(&layers[layer], "entityInstances");
            for (place, entity) in std::mem::take(&mut list.values).into_iter().enumerate() {
                let piece = self.pieces.get(&(layer, place));
                if let Some(&piece) = piece.filter(|piece| changes.removed.contains(piece)) {
                    losses.extend(self.remove(
                        &entity,
                        &scene.pieces[piece].name,
                        &mut contents,
                    )?);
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
                contents.moved.push((text(&Node::root(&entity)?, "iid"), self.pixels(step)));
                list.values.push(self.moved(&entity, node, step)?.text());
            }
            for (number, &(addition, pos)) in changes.added.iter().enumerate() {
                let original = match addition {
                    Addition::Like(model) => &self.originals[model],
                    Addition::CostMarker(_) => self.cost_marker.as_ref().ok_or_else(lost_track)?,
                };
                if original.layer == layer {
                    // The project's text goes into it, so it is one that no earlier state has had.
                    let iid = iid(&format!("{seed} {} {number} {pos}", self.swap.place));
                    list.values.push(self.add(original, (addition, pos), &iid, &mut contents)?);
                }
            }
            if node.get("entityInstances").is_some() || !list.values.is_empty() {
                layers[layer].set("entityInstances", Some(&list.to_string()));
            }
        }
        Ok((contents, losses))
    }

    fn remove(
        &self,
        entity: &str,
        name: &str,
        contents: &mut Contents,
    ) -> Result<Option<String>, Misfit> {
        contents.removed.push((text(&Node::root(entity)?, "iid"), name.to_owned()));
        for field in items(&members(entity)?, "fieldInstances").values {
            let edits: Vec<Value> = Node::root(&field)?.list("realEditorValues", "")?;
            if edits.iter().any(|edit| !edit.is_null()) && !self.is_heeded(&field)? {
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
    ) -> Result<(), Misfit> {
        let (node, size) = (Node::root(entity)?, self.stored.frame.new);
        let ((x, y), (right, down)) = (pair(&node, "px")?, self.pixels(step));
        let (width, height) = self.pixels((size.width().into(), size.height().into()));
        let is_inside = (0.0..width as f64).contains(&(x + right as f64))
            && (0.0..=height as f64).contains(&(y + down as f64));
        let has_points = node.children("fieldInstances")?.iter().any(|field| {
            text(field, "__type").contains("Point")
                && field.get("__value").is_some_and(|value| value.get() != "[]")
        });
        let name = text(&node, "__identifier");
        if has_points {
            return Err(unrevisable(&format!(
                "at another size, the points of the entity `{name}` would not fit"
            ))
            .into());
        }
        if !is_piece && !is_inside {
            return Err(unrevisable(&format!(
                "at this size, the entity `{name}` would lie outside the level"
            ))
            .into());
        }
        Ok(())
    }

    fn add(
        &self,
        original: &Original,
        (addition, pos): (Addition, Pos),
        iid: &str,
        contents: &mut Contents,
    ) -> Result<String, Misfit> {
        let (Stored { project, level, layers, definitions, .. }, model) =
            (self.stored, &original.text);
        let layer = &layers[original.layer];
        let model = match addition {
            Addition::CostMarker(cost) => with_cost(model, cost.get())?,
            Addition::Like(_) => model.clone(),
        };
        let mut entity = self.moved(&model, layer, original.area.step_to(pos))?;
        entity.set("iid", Some(&json!(iid).to_string()));
        let px: [i64; 2] =
            entity.get("px").and_then(|px| serde_json::from_str(px).ok()).unwrap_or_default();
        let world = [level.number::<i64>("worldX")?, level.number("worldY")?];
        let world = [0, 1].map(|axis| world[axis].unwrap_or(0) + px[axis]);
        if matches!(&*text(project, "worldLayout"), "Free" | "GridVania") {
            entity.set("__worldX", Some(&world[0].to_string()));
            entity.set("__worldY", Some(&world[1].to_string()));
        }
        let (entity, uid) = (entity.text(), Node::root(&model)?.number("defUid")?);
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
    fn moved(&self, entity: &str, layer: &Node, step: (i64, i64)) -> Result<Members, Misfit> {
        let (node, mut moved) = (Node::root(entity)?, members(entity)?);
        let ((x, y), (right, down)) = (pair(&node, "px")?, self.pixels(step));
        let (px, grid) =
            ([x + right as f64, y + down as f64], layer.required::<f64>("__gridSize")?);
        for (key, pair) in [("px", px), ("__grid", px.map(|at| (at / grid).floor()))] {
            if let Some(mut list) = moved.get(key).and_then(Items::of) {
                list.values = pair.iter().map(f64::to_string).collect();
                moved.set(key, Some(&list.to_string()));
            }
        }
        for (key, distance) in [("__worldX", right), ("__worldY", down)] {
            if let Some(at) = node.number::<i32>(key)? {
                moved.set(key, Some(&(i64::from(at) + distance).to_string()));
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
) -> Result<String, Misfit> {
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
    entity.set("fieldInstances", Some(&list.to_string()));
    Ok(entity.text())
}

fn with_cost(entity: &str, cost: u16) -> Result<String, Misfit> {
    let mut entity = members(entity)?;
    let mut list = items(&entity, "fieldInstances");
    for field in &mut list.values {
        if is_cost(&text(&Node::root(field)?, "__identifier")) {
            *field = fields::with_value(field, Some(&cost.to_string()))?;
        }
    }
    entity.set("fieldInstances", Some(&list.to_string()));
    Ok(entity.text())
}
