//! `pack.json`. Like exported JSON it has no nested arrays, maps or nulls, so that Unity's
//! `JsonUtility` and Godot load it as it is.

use serde::{Deserialize, Serialize};

use super::chapter::Chapter;
use super::settings::PackSettings;
use crate::format::json::LevelRecord;
use crate::job::InputError;
use crate::measure::{Rated, rate};
use crate::search::Pair;
use crate::solve::Solver;
use crate::store::{Folder, PACK};

const FORMAT: &str = "keymaze-pack";
const VERSION: u32 = 1;

#[derive(Serialize)]
pub struct Manifest<'a> {
    format: &'static str,
    version: u32,
    name: &'a str,
    /// False while a slot is empty.
    complete: bool,
    by: &'a str,
    tolerance: f64,
    generator_version: u32,
    difficulty_version: u32,
    closest: &'a [Pair],
    missing: Vec<Placed>,
    levels: Vec<Filled>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Placed {
    pub slot: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chapter: Option<String>,
    pub target: f64,
}

#[derive(Serialize)]
struct Filled {
    #[serde(flatten)]
    place: Placed,
    /// Of the pack's measure.
    value: f64,
    #[serde(flatten)]
    level: LevelRecord,
}

impl<'a> Manifest<'a> {
    pub fn new(
        settings: &'a PackSettings,
        chapters: &[Chapter],
        closest: &'a [Pair],
        solver: Solver,
    ) -> Self {
        let (mut levels, mut missing) = (Vec::new(), Vec::new());
        for (chapter, slot) in chapters
            .iter()
            .flat_map(|chapter| chapter.slots.iter().map(move |slot| (chapter, slot)))
        {
            let place =
                Placed { slot: slot.number, chapter: chapter.name.clone(), target: slot.target };
            match &slot.found {
                Ok(found) => {
                    let level = LevelRecord::new(
                        &found.level,
                        rate(&found.level, solver).as_ref().map(Rated::rating),
                    );
                    levels.push(Filled { place, value: crate::stats::tidy(found.value), level });
                }
                Err(_) => missing.push(place),
            }
        }
        Self {
            format: FORMAT,
            version: VERSION,
            name: settings.name.as_deref().unwrap_or_default(),
            complete: missing.is_empty(),
            by: settings.by.as_deref().unwrap_or_default(),
            tolerance: settings.tolerance.unwrap_or_default(),
            generator_version: settings.versions.generator_version,
            difficulty_version: settings.versions.difficulty_version,
            closest,
            missing,
            levels,
        }
    }
}

/// What is read back of a `pack.json`, beside its levels.
#[derive(Debug, Deserialize)]
pub struct StoredPack {
    version: u32,
    pub by: String,
    pub missing: Vec<Placed>,
    pub levels: Vec<StoredLevel>,
}

#[derive(Debug, Deserialize)]
pub struct StoredLevel {
    #[serde(flatten)]
    pub place: Placed,
    pub id: String,
    pub value: f64,
}

impl StoredPack {
    pub fn read(folder: &Folder) -> Result<Self, InputError> {
        let stored: Self = folder.read_json(PACK)?;
        if stored.version > VERSION {
            let path = folder.path_of(PACK);
            return Err(InputError::Newer { path, found: stored.version, known: VERSION });
        }
        Ok(stored)
    }

    /// Every slot's target and, if it is filled, its value, in order.
    pub fn slots(&self) -> Vec<(&Placed, Option<f64>)> {
        let filled = self.levels.iter().map(|level| (&level.place, Some(level.value)));
        let mut slots: Vec<_> =
            filled.chain(self.missing.iter().map(|place| (place, None))).collect();
        slots.sort_by_key(|(place, _)| place.slot);
        slots
    }
}
