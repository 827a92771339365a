//! Levels that break the rules which their pack's config states.

use std::collections::{BTreeSet, HashSet};
use std::fmt;

use engine::level::Level;
use engine::measure::Measured;
use serde::Serialize;

use super::project::Project;
use super::slot::{Slot, footprints};
use crate::job::Error;
use crate::search::{Aspect, Variety};
use crate::words::percent;

/// A level that breaks a rule of its pack. The designer may put it there, and the config then lists
/// it among its `exceptions`.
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

impl Breach {
    /// The slot at fault, and the other of a pair.
    fn slots(&self) -> [u64; 2] {
        match *self {
            Self::Repeated { slot, other } | Self::TooAlike { slot, other, .. } => [slot, other],
            Self::Unmet { slot, .. } => [slot, slot],
        }
    }
}

/// The breaches that the config does not list as exceptions.
pub fn unexcused(project: &Project) -> Result<Vec<Breach>, Error> {
    let (mut breaches, excepted) = (breaches(project, |_| true)?, excepted(project));
    breaches.retain(|breach| !breach.slots().iter().any(|slot| excepted.contains(slot)));
    Ok(breaches)
}

/// Brings the config's exceptions up to date with the slots that are `suspect`, and returns the
/// breaches that needed a new one.
pub fn make_exceptions(
    project: &mut Project,
    suspect: impl Fn(&Slot) -> bool,
) -> Result<Vec<Breach>, Error> {
    let before = excepted(project);
    // An exception lasts only while it is needed.
    let mut breaches = breaches(project, |slot| suspect(slot) || before.contains(&slot.number))?;
    let mut now = HashSet::new();
    breaches.retain(|breach| {
        let excused = breach.slots().into_iter().find(|slot| before.contains(slot));
        now.insert(excused.unwrap_or(breach.slots()[0]));
        excused.is_none()
    });
    let levels = project.slots().filter(|slot| now.contains(&slot.number)).filter_map(Slot::level);
    project.settings.exceptions =
        BTreeSet::from_iter(levels.map(|level| level.id().to_string())).into_iter().collect();
    Ok(breaches)
}

/// The slots whose levels the config lists as exceptions.
fn excepted(project: &Project) -> HashSet<u64> {
    let ids: HashSet<_> = project.settings.exceptions.iter().collect();
    let is_listed = |level: &Level| !ids.is_empty() && ids.contains(&level.id().to_string());
    project
        .slots()
        .filter(|slot| slot.level().is_some_and(is_listed))
        .map(|slot| slot.number)
        .collect()
}

/// The breaches of the slots that are `suspect`. The others are known to keep the rules.
fn breaches(project: &Project, suspect: impl Fn(&Slot) -> bool) -> Result<Vec<Breach>, Error> {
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
