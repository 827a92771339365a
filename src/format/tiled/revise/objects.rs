//! Moving, removing and adding a map's objects.

use std::collections::BTreeMap;

use engine::grid::Pos;
use engine::level::Tile;
use roxmltree::Node;

use super::xml::{Splices, View, children, properties, source};
use crate::format::editor::{Addition, Classifier, ObjectChanges, Piece, Placed, Prototype, Scene};
use crate::format::revision::{cannot_save, unsupported_layout};
use crate::format::tiled::read::Flattener;
use crate::format::tiled::read::map::{Content, Layer, Object};
use crate::format::tiled::write::COST_CLASS;
use crate::format::tiled::write::tmx::square_object;
use crate::format::{ExportError, Legend, Square};

#[derive(Clone, Copy)]
struct Found<'a> {
    object: &'a Object,
    element: Node<'a, 'a>,
    layer: &'a Layer,
}

/// What a new object is made from.
enum Source {
    /// The piece at this place in the scene.
    Piece(usize),
    Class(Tile),
}

pub(super) struct Objects<'a, 'v> {
    view: &'v View<'a>,
    /// One for each of the scene's pieces.
    pieces: Vec<Found<'a>>,
    /// Those that mean nothing.
    others: Vec<Found<'a>>,
    /// One for each of the scene's prototypes.
    sources: Vec<Source>,
}

impl<'a, 'v> Objects<'a, 'v> {
    /// Gives the `scene` its pieces and prototypes.
    pub fn survey(
        view: &'v View<'a>,
        reader: &mut Flattener<'a>,
        scene: &mut Scene,
    ) -> Result<Self, ExportError> {
        let mut all = Self { view, pieces: Vec::new(), others: Vec::new(), sources: Vec::new() };
        for (layer, group) in view.layers() {
            let Content::Objects(objects) = &layer.content else { continue };
            for (object, element) in objects.iter().zip(children(group, "object")) {
                let found = Found { object, element, layer };
                let placed = reader
                    .object(object, layer, &mut Vec::new())
                    .map_err(|_| unsupported_layout())?;
                let Some(Placed { name, meaning, area }) = placed else {
                    all.others.push(found);
                    continue;
                };
                let area = view.frame.carry(&area.moved(-view.origin.0, -view.origin.1));
                let is_cost_marker = object.class() == COST_CLASS;
                let can_shrink = object.tile.is_none() && object.rotation == 0.0;
                if !is_cost_marker && (area.is_one_square() || can_shrink) {
                    scene.prototypes.push(Prototype { meaning, is_in_use: true });
                    all.sources.push(Source::Piece(scene.pieces.len()));
                }
                scene.pieces.push(Piece { name, meaning, area, is_cost_marker });
                all.pieces.push(found);
            }
        }
        scene.can_mark_costs = true;
        for tile in Tile::ALL {
            scene.prototypes.push(Prototype { meaning: Square::of(tile).into(), is_in_use: false });
            all.sources.push(Source::Class(tile));
        }
        Ok(all)
    }

    /// Makes the `changes`. Returns whether an object that goes has properties of the user's own.
    pub fn write(
        &self,
        root: Node<'a, 'a>,
        scene: &Scene,
        changes: &ObjectChanges,
        legend: &Legend,
        splices: &mut Splices,
    ) -> Result<bool, ExportError> {
        let mut loses_properties = false;
        for (place, (found, piece)) in self.pieces.iter().zip(&scene.pieces).enumerate() {
            if !changes.removed.contains(&place) {
                let step = changes.moved.get(&place).map_or((0, 0), |&to| piece.area.step_to(to));
                self.shift(found.element, ["x", "y"], found.object.position, step, splices);
                continue;
            }
            if is_linked_to(root, found.object.id) {
                return Err(cannot_save(format!(
                    "a property links to {}, which was erased",
                    piece.name
                )));
            }
            let read = found.object.attributes.properties.iter();
            let meaningful = read.filter(|property| Classifier::is_meaningful(legend, property));
            loses_properties |= properties(found.element).count() > meaningful.count();
            splices.remove(found.element);
        }
        for found in &self.others {
            self.shift(found.element, ["x", "y"], found.object.position, (0, 0), splices);
        }
        for image in root.descendants().filter(|node| node.has_tag_name("imagelayer")) {
            let names = ["offsetx", "offsety"];
            let [x, y] = names.map(|name| number(image, name).unwrap_or(0.0));
            self.shift(image, names, (x, y), (0, 0), splices);
        }
        self.add(root, scene, &changes.added, legend, splices);
        Ok(loses_properties)
    }

    /// In pixels, where something that was at `from` is after the level's own shift and a `step` more.
    fn shifted(&self, from: (f64, f64), step: (i64, i64)) -> [f64; 2] {
        let ((right, down), (width, height)) = (self.view.frame.shift, self.view.map.tile_size);
        [from.0 + (right + step.0) as f64 * width, from.1 + (down + step.1) as f64 * height]
    }

    fn shift(
        &self,
        element: Node,
        names: [&str; 2],
        from: (f64, f64),
        step: (i64, i64),
        splices: &mut Splices,
    ) {
        for ((name, old), new) in
            names.into_iter().zip([from.0, from.1]).zip(self.shifted(from, step))
        {
            if new != old {
                splices.set(element, name, tidy(new));
            }
        }
    }

    /// The top left corner of a square of the new level, in the pixels of a layer with this `offset`.
    fn corner(&self, pos: Pos, offset: (f64, f64)) -> (f64, f64) {
        let ((left, top), (width, height)) = (self.view.origin, self.view.map.tile_size);
        let (x, y) = (left + i64::from(pos.x), top + i64::from(pos.y));
        (tidy(x as f64 * width - offset.0), tidy(y as f64 * height - offset.1))
    }

    fn add(
        &self,
        root: Node<'a, 'a>,
        scene: &Scene,
        added: &[(Addition, Pos)],
        legend: &Legend,
        splices: &mut Splices,
    ) {
        let ids =
            self.pieces.iter().chain(&self.others).map(|found| u64::from(found.object.id) + 1);
        let first_id =
            ids.chain(number::<u32>(root, "nextobjectid").map(u64::from)).max().unwrap_or(1);
        let group_of = |found: &Found<'a>| Some((found.layer, found.element.parent()?));
        let mut landmarks =
            self.pieces.iter().zip(&scene.pieces).filter(|(_, piece)| piece.meaning.is_single());
        let for_pieces = landmarks.next().and_then(|(found, _)| group_of(found));
        let named = |name: &str| {
            self.view.layers().find(|(layer, group)| {
                layer.attributes.name == name && group.has_tag_name("objectgroup")
            })
        };
        // By where each group begins. The objects that have none go in a new one.
        let mut groups = BTreeMap::<_, (Option<Node>, Vec<String>)>::new();
        for (id, &(addition, pos)) in (first_id..).zip(added) {
            let plain = |group: Option<(&Layer, Node<'a, 'a>)>, class: &str, cost| {
                let corner = self.corner(pos, group.map_or((0.0, 0.0), |(layer, _)| layer.offset));
                let object = square_object(id, class, corner, self.view.map.tile_size, cost);
                (group.map(|(_, group)| group), object)
            };
            let for_any = named(NEW_GROUP).or(for_pieces);
            let (group, object) = match addition {
                Addition::CostMarker(cost) => {
                    plain(named("Costs").or(for_any), COST_CLASS, Some(cost))
                }
                Addition::Like(prototype) => match self.sources[prototype] {
                    Source::Class(tile) => plain(for_any, &Square::of(tile).word(), None),
                    Source::Piece(place) => {
                        let found = self.pieces[place];
                        let copy = self.copy(found, &scene.pieces[place], id, pos, legend);
                        (found.element.parent(), copy)
                    }
                },
            };
            let start = group.map(|group| group.range().start);
            groups.entry(start).or_insert((group, Vec::new())).1.push(object);
        }
        for (group, objects) in groups.into_values() {
            match group {
                Some(group) => splices.append(group, &objects),
                None => self.add_group(root, &objects, splices),
            }
        }
        if !added.is_empty() {
            splices.set(root, "nextobjectid", first_id + added.len() as u64);
        }
    }

    fn add_group(&self, root: Node, objects: &[String], splices: &mut Splices) {
        let ids = self.view.elements.iter().filter_map(|&layer| number::<u32>(layer, "id"));
        let next = number::<u32>(root, "nextlayerid").map(u64::from);
        let id = ids.map(|id| u64::from(id) + 1).chain(next).max().unwrap_or(1);
        let objects = objects.join("\n  ");
        let group =
            format!("<objectgroup id=\"{id}\" name=\"{NEW_GROUP}\">\n  {objects}\n </objectgroup>");
        splices.append(root, &[group]);
        splices.set(root, "nextlayerid", id + 1);
    }

    /// An object at `pos` that is of the same kind as the `found` one. It has none of the name and
    /// the properties that belong to that one alone.
    fn copy(&self, found: Found, piece: &Piece, id: u64, pos: Pos, legend: &Legend) -> String {
        let Found { object, element, layer } = found;
        let typed =
            |name| Some(format!(" {}", &source(element)[element.attribute_node(name)?.range()]));
        let mut by_name = Classifier::new(legend);
        by_name.add_name(&object.attributes.name);
        let needs_name = object.class().is_empty() && by_name.meaning() != Ok(Default::default());
        let kind = ["template", "name", "type", "class", "gid"]
            .into_iter()
            .filter(|&key| key != "name" || needs_name);
        let kind = String::from_iter(kind.filter_map(typed));
        let ([x, y], size) = if piece.area.is_one_square() {
            let size = ["width", "height", "rotation"].into_iter().filter_map(typed).collect();
            (self.shifted(object.position, piece.area.step_to(pos)).map(tidy), size)
        } else {
            let (width, height) = self.view.map.tile_size;
            let size = format!(r#" width="{width}" height="{height}""#);
            (self.corner(pos, layer.offset).into(), size)
        };

        let text = |node: Node| source(element)[node.range()].to_owned();
        let is_meaningful = |node: &Node| {
            let mut properties = object.attributes.properties.iter();
            properties.any(|own| {
                node.attribute("name") == Some(&own.name) && Classifier::is_meaningful(legend, own)
            })
        };
        let mut inner = String::from_iter(properties(element).filter(is_meaningful).map(text));
        if !inner.is_empty() {
            inner = format!("<properties>{inner}</properties>");
        }
        inner.extend(children(element, "point").chain(children(element, "ellipse")).map(text));
        let end = if inner.is_empty() { "/>".to_owned() } else { format!(">{inner}</object>") };
        format!(r#"<object id="{id}"{kind} x="{x}" y="{y}"{size}{end}"#)
    }
}

/// The layer for new objects in a map that has none for its pieces.
const NEW_GROUP: &str = "Pieces";

fn number<T: std::str::FromStr>(element: Node, name: &str) -> Option<T> {
    element.attribute(name)?.trim().parse().ok()
}

/// Without the last digits that a sum of fractions leaves.
fn tidy(pixels: f64) -> f64 {
    (pixels * 1e6).round() / 1e6
}

fn is_linked_to(root: Node, id: u32) -> bool {
    let is_link =
        |node: &Node| node.has_tag_name("property") && node.attribute("type") == Some("object");
    id != 0 && root.descendants().filter(is_link).any(|link| number(link, "value") == Some(id))
}
