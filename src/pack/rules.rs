//! Levels that break the rules of their pack's config, and the exceptions that it lists for them.

use std::collections::{BTreeSet, HashSet};
use std::fmt;

use engine::level::Level;
use engine::measure::Measured;
use serde::Serialize;

use super::manifest::StoredPack;
use super::project::{Project, Slot, footprints};
use super::resolve;
use crate::job::{Context, Error, InputError};
use crate::search::{Aspect, Scored, Variety};
use crate::store::Folder;
use crate::words::percent;

/// A level that breaks a rule of its pack. The designer may put it there, and the config then lists
/// it among its `exceptions`.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum RuleViolation {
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

impl fmt::Display for RuleViolation {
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

impl RuleViolation {
    /// The slot that breaks the rule, and the other of a pair.
    fn slots(&self) -> [u64; 2] {
        match *self {
            Self::Repeated { slot, other } | Self::TooAlike { slot, other, .. } => [slot, other],
            Self::Unmet { slot, .. } => [slot, slot],
        }
    }
}

/// Brings the config's exceptions up to date with the slots that `needs_check` picks, and returns the
/// violations that needed a new one.
pub fn make_exceptions(
    project: &mut Project,
    needs_check: &dyn Fn(&Slot) -> bool,
) -> Result<Vec<RuleViolation>, Error> {
    let before = excepted(project);
    // An exception lasts only while it is needed.
    let mut violations =
        find_violations(project, &|slot| needs_check(slot) || before.contains(&slot.number))?;
    let mut now = HashSet::new();
    violations.retain(|violation| {
        let excused = violation.slots().into_iter().find(|slot| before.contains(slot));
        now.insert(excused.unwrap_or(violation.slots()[0]));
        excused.is_none()
    });
    let levels = project.slots().filter(|slot| now.contains(&slot.number)).filter_map(Slot::level);
    project.settings.exceptions =
        BTreeSet::from_iter(levels.map(|level| level.id().to_string())).into_iter().collect();
    Ok(violations)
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

/// The violations of the slots that `needs_check` picks. The others are known to keep the rules.
fn find_violations(
    project: &Project,
    needs_check: &dyn Fn(&Slot) -> bool,
) -> Result<Vec<RuleViolation>, Error> {
    let filled = project
        .slots_with_chapters()
        .filter_map(|(chapter, slot)| Some((chapter, slot, slot.level()?)));
    let (unchecked, checked): (Vec<_>, Vec<_>) = filled.partition(|(_, slot, _)| needs_check(slot));
    let context = &project.context;
    let mut violations = Vec::new();
    if unchecked.is_empty() {
        return Ok(violations);
    }
    let slots: Vec<_> = checked.iter().chain(&unchecked).map(|(_, slot, _)| slot.number).collect();
    let checked = footprints(checked.into_iter().map(|(_, slot, _)| slot), context);
    let mut variety = Variety::new(project.settings.spacing(), checked, unchecked.len(), context);
    for (chapter, slot, level) in unchecked {
        context.stop_if_cancelled()?;
        let slot = slot.number;
        let rule = &chapter.criteria.rule;
        if !rule.holds(&Measured::new(level, context.meter())) {
            violations.push(RuleViolation::Unmet { slot, condition: rule.source().to_owned() });
        }
        if let Some(similarity) = variety.add_anyway(level) {
            let other = slots[similarity.other];
            violations.push(match similarity.near {
                None => RuleViolation::Repeated { slot, other },
                Some((aspect, distance)) => {
                    RuleViolation::TooAlike { slot, other, aspect, distance }
                }
            });
        }
    }
    Ok(violations)
}

/// How the levels that `level_at` gives for the slots of the pack in `folder` break its rules,
/// beyond the exceptions that its config lists.
pub fn broken_rules(
    folder: &Folder,
    stored: &StoredPack,
    level_at: &dyn Fn(u64) -> Option<Level>,
    context: &Context,
) -> Result<Vec<RuleViolation>, Error> {
    let mut project = resolve::of_stored(folder, None, context)?;
    let mut places = stored.slots().into_iter();
    for chapter in &mut project.chapters {
        for _ in 0..chapter.settings.progression.slots() {
            let place = places.next().ok_or(InputError::SlotsDiffer)?;
            let mut slot = Slot::new(place.slot, place.file_id(), place.target, 0.0);
            if let Some(level) = level_at(place.slot) {
                slot.found = Ok(Scored { level, value: place.target });
            }
            chapter.slots.push(slot);
        }
    }
    if places.next().is_some() {
        return Err(InputError::SlotsDiffer.into());
    }
    let excepted = excepted(&project);
    let mut violations = find_violations(&project, &|_| true)?;
    violations.retain(|violation| !violation.slots().iter().any(|slot| excepted.contains(slot)));
    Ok(violations)
}
