//! The keys that the user has added to `pack.json`.

use std::collections::HashMap;

use serde_json::{Map, Value};

use crate::job::InputError;
use crate::store::{Folder, PACK};

pub type Keys = Map<String, Value>;

const OF_PACK: &str = "format version name complete by tolerance objective generator_version \
                       difficulty_version trickiness_version next_number closest missing levels files";
const OF_SLOT: &str = "slot chapter by target file_number file_index value name id index algorithm \
                       width height closed_door rows costs fields steps difficulty route";

#[derive(Default)]
pub struct OwnKeys {
    pub of_pack: Keys,
    /// Only the slots that have any.
    pub of_slots: HashMap<u64, Keys>,
}

impl OwnKeys {
    pub fn read(folder: &Folder) -> Result<Self, InputError> {
        let pack: Keys = folder.read_json(PACK)?;
        let slots = ["levels", "missing"].into_iter().filter_map(|list| pack.get(list)?.as_array());
        let of_slot = |slot: &Value| {
            let own = beyond(OF_SLOT, slot.as_object()?);
            Some((slot["slot"].as_u64()?, own)).filter(|(_, own)| !own.is_empty())
        };
        Ok(Self {
            of_pack: beyond(OF_PACK, &pack),
            of_slots: slots.flatten().filter_map(of_slot).collect(),
        })
    }

    pub fn is_empty(&self) -> bool {
        self.of_pack.is_empty() && self.of_slots.is_empty()
    }
}

fn beyond(ours: &str, keys: &Keys) -> Keys {
    let own = keys.iter().filter(|(key, _)| !ours.split(' ').any(|ours| ours == *key));
    own.map(|(key, value)| (key.clone(), value.clone())).collect()
}
