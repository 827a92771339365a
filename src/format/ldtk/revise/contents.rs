//! What the rest of a project knows of a level's entities: its table of contents, and links.

use serde_json::{Map, Value, json};

use super::schema::EntityDef;
use super::{Misfit, Stored, items, members};
use crate::format::json::{Members, Node};
use crate::format::ldtk::level::text;
use crate::format::revision::unrevisable;

/// The changes to the entities. Each is named by its `iid`.
#[derive(Default)]
pub(super) struct Contents {
    /// With how far, in pixels.
    pub moved: Vec<(String, (i64, i64))>,
    /// With what messages call it.
    pub removed: Vec<(String, String)>,
    /// The identifier of each, and its entry.
    added: Vec<(String, Value)>,
}

impl Contents {
    /// Notes a new `entity`, which lies at these pixels of the `world`.
    pub fn add(
        &mut self,
        stored: &Stored,
        layer: &Node,
        definition: &EntityDef,
        entity: &Node,
        world: [i64; 2],
    ) -> Result<(), Misfit> {
        let level = text(&stored.level, "iid");
        let mut world_iid = text(stored.project, "dummyWorldIid");
        for own in stored.project.children("worlds")? {
            if own.children("levels")?.iter().any(|own| text(own, "iid") == level) {
                world_iid = text(&own, "iid");
            }
        }
        let mut fields = Map::new();
        for field in entity.children("fieldInstances")? {
            let name = text(&field, "__identifier");
            if definition.field_defs.iter().any(|own| own.identifier == name && own.export_to_toc) {
                let value =
                    field.get("__value").and_then(|value| serde_json::from_str(value.get()).ok());
                fields.insert(name, value.unwrap_or_default());
            }
        }
        let entry = json!({
            "iids": {
                "worldIid": world_iid, "levelIid": level, "layerIid": text(layer, "iid"),
                "entityIid": text(entity, "iid"),
            },
            "worldX": world[0], "worldY": world[1],
            "widPx": entity.number::<u32>("width")?, "heiPx": entity.number::<u32>("height")?, "fields": fields,
        });
        self.added.push((definition.identifier.clone(), entry));
        Ok(())
    }

    /// The `project` with its table brought up to date. It fails if a link would be left dangling.
    pub fn updated(&self, mut project: String) -> Result<String, Misfit> {
        let mut root = members(&project)?;
        let mut table = items(&root, "toc");
        if !table.values.is_empty() {
            for section in &mut table.values {
                *section = self.updated_section(members(section)?)?;
            }
            root.set("toc", Some(&table.to_string()));
            let start = project.len() - project.trim_start().len();
            project.replace_range(start..project.trim_end().len(), &root.text());
        }
        let is_linked = |(iid, _): &&(String, String)| {
            !iid.is_empty() && project.contains(&format!("\"{iid}\""))
        };
        match self.removed.iter().find(is_linked) {
            Some((_, name)) => {
                Err(unrevisable(&format!("a field links to {name}, which was erased")).into())
            }
            None => Ok(project),
        }
    }

    fn updated_section(&self, mut section: Members) -> Result<String, Misfit> {
        let added = self
            .added
            .iter()
            .filter(|(name, _)| section.get("identifier") == Some(&json!(name).to_string()));
        let added = Vec::from_iter(added.map(|(_, entry)| entry));
        // LDtk keeps the first of these for older readers. It holds only the ids.
        for key in ["instances", "instancesData"] {
            let mut list = items(&section, key);
            let before = list.values.clone();
            let iid_of = |entry: &str| {
                let entry: Value = serde_json::from_str(entry).unwrap_or_default();
                entry.get("iids").unwrap_or(&entry)["entityIid"]
                    .as_str()
                    .unwrap_or_default()
                    .to_owned()
            };
            list.values.retain(|entry| self.removed.iter().all(|(iid, _)| *iid != iid_of(entry)));
            for entry in &mut list.values {
                if let Some((_, (right, down))) =
                    self.moved.iter().find(|(iid, _)| *iid == iid_of(entry))
                {
                    let mut moved = members(entry)?;
                    for (key, distance) in [("worldX", right), ("worldY", down)] {
                        let at = moved.get(key).and_then(|at| at.parse::<i32>().ok());
                        moved.set(
                            key,
                            at.map(|at| (i64::from(at) + distance).to_string()).as_deref(),
                        );
                    }
                    *entry = moved.text();
                }
            }
            let part = |entry: &&Value| {
                if key == "instances" { entry["iids"].to_string() } else { entry.to_string() }
            };
            list.values.extend(added.iter().map(part));
            if section.get(key).is_some() && list.values != before {
                section.set(key, Some(&list.to_string()));
            }
        }
        Ok(section.text())
    }
}
