//! `pack.json`. Like exported JSON it has no nested arrays, maps or nulls, so that Unity's
//! `JsonUtility` and Godot load it as it is. A key that has its usual value is left out.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::OnceLock;

use engine::level::{Label, Level};
use engine::measure::{Rated, Trickiness, rate};
use engine::solve::Solver;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use crate::config::as_text;
use crate::format::json::{LevelRecord, read_record};
use crate::format::{Export, ExportVersion, Place, ReadError};
use crate::job::{InputError, parallel};
use crate::search::Pair;
use crate::store::{CORE, Folder, PACK, stays_inside};

/// What a level is known by outside the pack. It stays when the level moves, and passes to a level
/// that replaces it, so that scenes and saved games still find it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct FileId {
    /// In the names of its export files, and in its Unity GUID.
    pub number: u64,
    /// In its name, and the `index` in files of its own. In an incomplete pack of version 1, and
    /// only there, this is not the number.
    pub index: u64,
}

impl FileId {
    pub fn new(number: u64) -> Self {
        Self { number, index: number }
    }

    /// The name that a level of this `pack` gets unless the user chose one.
    pub fn default_name(self, pack: &Label) -> Label {
        Label::new(&format!("{pack}-{:03}", self.index))
    }
}

/// A level of a pack, as its files need it.
pub struct PackLevel<'a> {
    /// Its `index` is its slot.
    pub level: &'a Level,
    pub file_id: FileId,
    /// Its cells in the user's own columns.
    pub cells: &'a [String],
    pub rated: OnceLock<Option<Rated>>,
    pub trickiness: OnceLock<Option<Trickiness>>,
}

impl<'a> PackLevel<'a> {
    pub fn new(level: &'a Level, file_id: FileId) -> Self {
        Self { level, file_id, cells: &[], rated: OnceLock::new(), trickiness: OnceLock::new() }
    }

    pub fn rated(&self, solver: Solver) -> Option<&Rated> {
        self.rated.get_or_init(|| rate(self.level, solver)).as_ref()
    }
}

/// One of a pack's exports. Each keeps its version until it is asked for again.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct VersionedExport {
    #[serde(with = "as_text::one")]
    pub format: Export,
    pub version: ExportVersion,
}

impl VersionedExport {
    pub fn latest(format: Export) -> Self {
        Self { format, version: ExportVersion::default() }
    }
}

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
    /// Empty if they are all of version 1.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub export_versions: &'a [VersionedExport],
    /// The pack's copy of the tileset that its maps are drawn with.
    #[serde(rename = "export_tileset", skip_serializing_if = "Option::is_none")]
    pub tileset: Option<String>,
    /// The first number that no level has ever had. Usually the one after the last slot.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_number: Option<u64>,
    pub closest: &'a [Pair],
    pub missing: Vec<SlotEntry<'a>>,
    pub levels: Vec<SlotEntry<'a>>,
    pub files: &'a [String],
    #[serde(flatten)]
    pub own: &'a Keys,
}

impl Manifest<'_> {
    pub const FORMAT: &'static str = "keymaze-pack";
    pub const VERSION: u32 = 1;
}

/// A slot, with or without a level.
#[derive(Serialize, Deserialize)]
pub struct SlotRecord {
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
pub struct SlotEntry<'a> {
    #[serde(flatten)]
    pub place: SlotRecord,
    #[serde(flatten)]
    pub level: Option<LevelRecord>,
    #[serde(flatten)]
    pub own: &'a Keys,
}

/// What is read back of a `pack.json`.
#[derive(Deserialize)]
pub struct StoredPack {
    version: u32,
    pub name: String,
    pub by: String,
    /// Of all its levels, if they share one.
    pub objective: Option<String>,
    pub complete: bool,
    #[serde(default)]
    pub closest: Vec<Pair>,
    #[serde(default)]
    export_versions: Vec<VersionedExport>,
    #[serde(rename = "export_tileset")]
    pub tileset: Option<String>,
    next_number: Option<u64>,
    pub missing: Vec<SlotRecord>,
    #[serde(skip)]
    pub levels: Vec<SlotRecord>,
    /// The whole JSON of each level, which takes long to read and is not always needed.
    #[serde(rename = "levels")]
    texts: Vec<Box<RawValue>>,
    #[serde(default)]
    pub files: Vec<String>,
    #[serde(skip)]
    path: PathBuf,
}

impl StoredPack {
    pub fn read(folder: &Folder) -> Result<Self, InputError> {
        let mut pack: Self = folder.read_json(PACK)?;
        let path = folder.path_of(PACK);
        if pack.version > Manifest::VERSION {
            return Err(InputError::Newer { path, found: pack.version, known: Manifest::VERSION });
        }
        let places =
            parallel::map(pack.texts.iter().collect(), |text| serde_json::from_str(text.get()));
        let levels: Result<_, _> = places.into_iter().collect();
        pack.levels = levels.map_err(|error| InputError::Damaged(path.clone(), error))?;
        for (usual_number, place) in (1..).zip(pack.levels.iter_mut().chain(&mut pack.missing)) {
            place.file_number.get_or_insert(usual_number);
        }
        pack.files.retain(|name| stays_inside(name));
        pack.files.sort();
        pack.tileset.take_if(|name| !stays_inside(name));
        Ok(Self { path, ..pack })
    }

    /// The first number that no level has ever had.
    pub fn next_number(&self) -> u64 {
        let slots = self.slots();
        let used = slots.iter().map(|place| place.file_id()).map(|id| id.number.max(id.index));
        used.fold(slots.len() as u64, u64::max).saturating_add(1).max(self.next_number.unwrap_or(0))
    }

    /// The version that `format` was written in, or will be if it is new to the pack.
    pub fn versioned(&self, format: Export) -> VersionedExport {
        let has_exports = || self.files.iter().any(|name| !CORE.contains(&name.as_str()));
        if self.export_versions.is_empty() && has_exports() {
            return VersionedExport { format, version: ExportVersion::One };
        }
        let listed = self.export_versions.iter().find(|listed| listed.format == format);
        listed.copied().unwrap_or(VersionedExport::latest(format))
    }

    /// Every slot, in order.
    pub fn slots(&self) -> Vec<&SlotRecord> {
        let mut slots: Vec<_> = self.levels.iter().chain(&self.missing).collect();
        slots.sort_by_key(|place| place.slot);
        slots
    }

    /// The level at `place` among the levels.
    pub fn read_level(&self, place: usize) -> Result<Level, ReadError> {
        read_record(self.texts[place].get()).map_err(|error| {
            let message = format!("slot {}: {}", self.levels[place].slot, error.message());
            ReadError::new(&self.path.to_string_lossy().into(), Place::NOWHERE.error(message))
        })
    }

    pub fn read_levels(&self) -> Result<Vec<Level>, ReadError> {
        let places = (0..self.levels.len()).collect();
        parallel::map(places, |place| self.read_level(place)).into_iter().collect()
    }

    /// The `levels` that [`read_levels`](Self::read_levels) gave, each with its file id.
    pub fn members<'a>(&self, levels: &'a [Level]) -> Vec<PackLevel<'a>> {
        let file_ids = self.levels.iter().map(SlotRecord::file_id);
        levels.iter().zip(file_ids).map(|(level, file_id)| PackLevel::new(level, file_id)).collect()
    }
}

impl SlotRecord {
    /// Of a slot that was read back.
    pub fn file_id(&self) -> FileId {
        FileId {
            number: self.file_number.unwrap_or(self.slot),
            index: self.file_index.unwrap_or(self.slot),
        }
    }
}

pub type Keys = Map<String, Value>;

const OF_PACK: &str = "format version name complete by tolerance objective generator_version \
                       difficulty_version trickiness_version export_versions export_tileset \
                       next_number closest missing levels files";
const OF_SLOT: &str = "slot chapter by target file_number file_index value name id index algorithm \
                       width height closed_door mechanics keys_needed chaser_speed rows costs fields \
                       steps difficulty route";

/// The keys that the user has added to `pack.json`.
#[derive(Default)]
pub struct UserKeys {
    pub of_pack: Keys,
    /// Only the slots that have any.
    pub of_slots: HashMap<u64, Keys>,
}

impl UserKeys {
    pub fn read(folder: &Folder) -> Result<Self, InputError> {
        let pack: Keys = folder.read_json(PACK)?;
        let slots = ["levels", "missing"].into_iter().filter_map(|list| pack.get(list)?.as_array());
        let of_slot = |slot: &Value| {
            let own = keys_beyond(OF_SLOT, slot.as_object()?);
            Some((slot["slot"].as_u64()?, own)).filter(|(_, own)| !own.is_empty())
        };
        Ok(Self {
            of_pack: keys_beyond(OF_PACK, &pack),
            of_slots: slots.flatten().filter_map(of_slot).collect(),
        })
    }

    pub fn is_empty(&self) -> bool {
        self.of_pack.is_empty() && self.of_slots.is_empty()
    }
}

fn keys_beyond(ours: &str, keys: &Keys) -> Keys {
    let own = keys.iter().filter(|(key, _)| !ours.split(' ').any(|ours| ours == *key));
    own.map(|(key, value)| (key.clone(), value.clone())).collect()
}
