//! `pack.json`. Like exported JSON it has no nested arrays, maps or nulls, so that Unity's
//! `JsonUtility` and Godot load it as it is. A key that has its usual value is left out.

use std::path::PathBuf;

use engine::level::Level;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::member::{Filing, Member};
use super::own_keys::Keys;
use crate::format::ReadError;
use crate::format::json::{LevelRecord, read_record};
use crate::job::{InputError, parallel};
use crate::search::Pair;
use crate::store::{Folder, PACK};

#[derive(Serialize)]
pub struct Manifest<'a> {
    pub format: &'static str,
    pub version: u32,
    pub name: &'a str,
    /// False while a slot is empty.
    pub complete: bool,
    pub by: &'a str,
    pub tolerance: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub objective: Option<&'static str>,
    pub generator_version: u32,
    pub difficulty_version: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trickiness_version: Option<u32>,
    /// The first number that no level has ever had. Usually the one after the last slot.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_number: Option<u64>,
    pub closest: &'a [Pair],
    pub missing: Vec<Listed<'a>>,
    pub levels: Vec<Listed<'a>>,
    pub files: &'a [String],
    #[serde(flatten)]
    pub own: &'a Keys,
}

impl Manifest<'_> {
    pub const FORMAT: &'static str = "keymaze-pack";
    pub const VERSION: u32 = 1;
}

/// A slot, with or without a level.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Placed {
    pub slot: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chapter: Option<String>,
    /// The chapter's measure. Usually the pack's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
    pub target: f64,
    /// Usually the level's place among the levels, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file_number: Option<u64>,
    /// Usually its slot.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file_index: Option<u64>,
    /// Of the measure.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<f64>,
    /// It is written with the rest of the level.
    #[serde(default, skip_serializing)]
    pub id: String,
}

/// A slot with its level, if it has one, and the user's own keys.
#[derive(Serialize)]
pub struct Listed<'a> {
    #[serde(flatten)]
    pub place: Placed,
    #[serde(flatten)]
    pub level: Option<LevelRecord>,
    #[serde(flatten)]
    pub own: &'a Keys,
}

/// What is read back of a `pack.json`.
#[derive(Debug)]
pub struct StoredPack {
    pub name: String,
    pub by: String,
    /// Whether it names an objective for all its levels.
    pub has_objective: bool,
    pub complete: bool,
    pub closest: Vec<Pair>,
    pub missing: Vec<Placed>,
    pub levels: Vec<Placed>,
    pub next_number: u64,
    pub files: Vec<String>,
    /// The whole JSON of each level, which takes long to read and is not always needed.
    texts: Vec<Box<RawValue>>,
    path: PathBuf,
}

#[derive(Deserialize)]
struct Listing {
    version: u32,
    name: String,
    by: String,
    objective: Option<String>,
    complete: bool,
    #[serde(default)]
    closest: Vec<Pair>,
    next_number: Option<u64>,
    missing: Vec<Placed>,
    levels: Vec<Box<RawValue>>,
    #[serde(default)]
    files: Vec<String>,
}

impl StoredPack {
    pub fn read(folder: &Folder) -> Result<Self, InputError> {
        let Listing {
            version,
            name,
            by,
            objective,
            complete,
            closest,
            next_number,
            mut missing,
            levels: texts,
            mut files,
        } = folder.read_json(PACK)?;
        let path = folder.path_of(PACK);
        if version > Manifest::VERSION {
            return Err(InputError::Newer { path, found: version, known: Manifest::VERSION });
        }
        let places = parallel::map(texts.iter().collect(), |text| serde_json::from_str(text.get()));
        let levels: Result<Vec<Placed>, _> = places.into_iter().collect();
        let mut levels = levels.map_err(|error| InputError::Damaged(path.clone(), error))?;

        let mut next_number =
            next_number.unwrap_or(0).max((levels.len() + missing.len()) as u64 + 1);
        for (usual_number, place) in (1..).zip(levels.iter_mut().chain(&mut missing)) {
            let number = *place.file_number.get_or_insert(usual_number);
            let index = *place.file_index.get_or_insert(place.slot);
            next_number = next_number.max(number.max(index).saturating_add(1));
        }
        files.retain(|name| crate::store::stays_inside(name));
        files.sort();
        Ok(Self {
            name,
            by,
            has_objective: objective.is_some(),
            complete,
            closest,
            missing,
            levels,
            next_number,
            files,
            texts,
            path,
        })
    }

    /// Every slot, in order.
    pub fn slots(&self) -> Vec<&Placed> {
        let mut slots: Vec<_> = self.levels.iter().chain(&self.missing).collect();
        slots.sort_by_key(|place| place.slot);
        slots
    }

    /// The level at `place` among the levels.
    pub fn read_level(&self, place: usize) -> Result<Level, ReadError> {
        read_record(self.texts[place].get()).map_err(|fault| {
            let slot = self.levels[place].slot;
            let fault = format!("slot {slot}: {}", fault.message());
            ReadError::new(
                &self.path.to_string_lossy().into(),
                crate::format::text::Place::NOWHERE.error(fault),
            )
        })
    }

    pub fn read_levels(&self) -> Result<Vec<Level>, ReadError> {
        parallel::map((0..self.levels.len()).collect(), |place| self.read_level(place))
            .into_iter()
            .collect()
    }

    /// The `levels` that [`read_levels`](Self::read_levels) gave, each with its filing.
    pub fn members<'a>(&self, levels: &'a [Level]) -> Vec<Member<'a>> {
        levels
            .iter()
            .zip(&self.levels)
            .map(|(level, place)| Member::new(level, place.filing()))
            .collect()
    }
}

impl Placed {
    /// Of a slot that was read back.
    pub fn filing(&self) -> Filing {
        Filing {
            number: self.file_number.unwrap_or(self.slot),
            index: self.file_index.unwrap_or(self.slot),
        }
    }
}
