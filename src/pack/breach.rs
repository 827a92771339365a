//! Levels that break the rules which their pack's config states.

use std::fmt;

use serde::Serialize;

use super::project::Project;
use super::slot::{Slot, footprints};
use crate::job::Error;
use crate::measure::Measured;
use crate::search::{Aspect, Variety};
use crate::words::percent;

/// A level that breaks a rule of its pack. The designer may put it there, but the pack does not
/// verify until the level or the rule is changed.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Breach {
    /// The level is in the pack twice, perhaps mirrored or rotated.
    Repeated {
        /// Its slot.
        slot: u64,
        /// Its other slot.
        other: u64,
    },
    /// It is nearer to another level than the least distance.
    TooAlike {
        /// Its slot.
        slot: u64,
        /// The other's slot.
        other: u64,
        /// In which way.
        aspect: Aspect,
        /// Their distance, from 0 to 1.
        distance: f64,
    },
    /// It does not meet the condition.
    Unmet {
        /// Its slot.
        slot: u64,
        /// The condition.
        condition: String,
    },
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Repeated { slot, other } => {
                write!(f, "slot {slot} holds the same level as slot {other}")
            }
            Self::TooAlike { slot, other, aspect, distance } => write!(
                f,
                "the {0} of slot {slot} is only {1} from that of slot {other}, which is under the pack's `min-{0}-distance`",
                aspect.name(),
                percent(*distance)
            ),
            Self::Unmet { slot, condition } => {
                write!(f, "slot {slot} does not meet the pack's `where`, `{condition}`")
            }
        }
    }
}

/// The breaches of the slots that are `suspect`. The others are known to keep the rules.
pub fn breaches(project: &Project, suspect: impl Fn(&Slot) -> bool) -> Result<Vec<Breach>, Error> {
    let filled = project
        .slots_with_chapters()
        .filter_map(|(chapter, slot)| Some((chapter, slot, slot.level()?)));
    let (suspects, sound): (Vec<_>, Vec<_>) = filled.partition(|(_, slot, _)| suspect(slot));
    let (context, mut breaches) = (&project.context, Vec::new());
    if suspects.is_empty() {
        return Ok(breaches);
    }
    let slots: Vec<_> = sound.iter().chain(&suspects).map(|(_, slot, _)| slot.number).collect();
    let sound = footprints(sound.into_iter().map(|(_, slot, _)| slot), context);
    let mut variety = Variety::new(project.settings.spacing(), sound, suspects.len(), context);
    for (chapter, slot, level) in suspects {
        context.stop_if_cancelled()?;
        let (slot, rule) = (slot.number, &chapter.aim.rule);
        if !rule.holds(&Measured::new(level, context.solver())) {
            breaches.push(Breach::Unmet { slot, condition: rule.source().to_owned() });
        }
        if let Some(likeness) = variety.add_anyway(level) {
            let other = slots[likeness.other];
            breaches.push(match likeness.near {
                None => Breach::Repeated { slot, other },
                Some((aspect, distance)) => Breach::TooAlike { slot, other, aspect, distance },
            });
        }
    }
    Ok(breaches)
}
