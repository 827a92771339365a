//! What a pack holds and lacks, and what an update did to it.

use std::fmt;

use serde::Serialize;

use super::project::{Chapter, Criteria, Miss, Project, Slot};
use super::rules::RuleViolation;
use crate::job::InputError;
use crate::search::{Pair, Scored};
use crate::store::Written;
use crate::words::{counted, list, number, short_list};

/// What a pack holds, and what it lacks.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct PackReport {
    /// Its name.
    pub name: String,
    /// Its seed.
    pub seed: u64,
    /// The measure that its curve is of.
    pub by: String,
    /// Its slots, in playing order.
    pub slots: Vec<SlotReport>,
    /// Its most alike levels, in each aspect.
    pub closest: Vec<Pair>,
    /// What might fill the empty slots, if there are any.
    pub remedies: Vec<Suggestion>,
    /// How the levels that have just become exceptions break its rules.
    #[serde(rename = "breaches")]
    pub violations: Vec<RuleViolation>,
    /// What was done to its files, unless it was not written.
    pub written: Option<Written>,
}

/// One place in a pack.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct SlotReport {
    /// Its number, from 1.
    pub slot: u64,
    /// Its chapter, in a campaign.
    pub chapter: Option<String>,
    /// The measure of its chapter.
    pub by: String,
    /// The value that it aims at.
    pub target: f64,
    /// Its level, unless it is empty.
    pub found: Option<Scored>,
    /// Why it is empty, if it is.
    pub miss: Option<Miss>,
}

/// A change to a pack's options that may fill its empty slots.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Suggestion {
    /// A narrower range, or a greater tolerance.
    NearerTargets,
    /// Less distance between levels.
    LessSpacing,
    /// A looser condition.
    LooserCondition,
    /// More levels to choose from.
    MoreLevels,
    /// A greater budget, or a recipe that allows more.
    LongerSearch,
}

impl PackReport {
    pub(super) fn new(project: &Project, closest: Vec<Pair>, written: Option<Written>) -> Self {
        let report = |(chapter, slot): (&Chapter, &Slot)| SlotReport {
            slot: slot.number,
            chapter: chapter.settings.name.clone(),
            by: chapter.criteria.by().to_owned(),
            target: slot.target,
            found: slot.found.as_ref().ok().cloned(),
            miss: slot.found.as_ref().err().copied(),
        };
        Self {
            name: project.name().to_owned(),
            seed: project.seed,
            by: project.settings.by.clone().unwrap_or_default().trim().to_owned(),
            remedies: suggestions(project),
            slots: project.slots_with_chapters().map(report).collect(),
            closest,
            violations: Vec::new(),
            written,
        }
    }

    /// The slots that have no level.
    pub fn empty_slots(&self) -> impl Iterator<Item = &SlotReport> + Clone {
        self.slots.iter().filter(|slot| slot.found.is_none())
    }

    /// The empty slots, and why the first few are empty.
    pub fn misses(&self) -> String {
        let empty = self.empty_slots();
        let slots = short_list(empty.clone().map(|slot| slot.slot), 40);
        let mut text =
            format!("{} could not be filled: {slots}", counted(empty.clone().count(), "slot"));
        for slot in empty.take(10) {
            let miss = slot.miss.unwrap_or_default();
            let why = match miss.nearest {
                _ if miss.look_alikes => "the levels on target look like others".to_owned(),
                Some(nearest) => format!("the nearest value reached was {}", number(nearest)),
                None => "no usable level was left".to_owned(),
            };
            text += &format!("\n  slot {}, target {}: {why}", slot.slot, number(slot.target));
        }
        text
    }

    /// Whether every slot has its level.
    pub fn is_complete(&self) -> bool {
        self.empty_slots().next().is_none()
    }
}

fn suggestions(project: &Project) -> Vec<Suggestion> {
    let any = |applies: fn(&Criteria, &Miss) -> bool| {
        let mut slots = project.slots_with_chapters();
        slots.any(|(chapter, slot)| {
            slot.found.as_ref().is_err_and(|miss| applies(&chapter.criteria, miss))
        })
    };
    let all = [
        (Suggestion::NearerTargets, any(|_, miss| !miss.look_alikes && miss.nearest.is_some())),
        (Suggestion::LessSpacing, any(|_, miss| miss.look_alikes)),
        (Suggestion::LooserCondition, any(|criteria, _| !criteria.scorer.condition.is_empty())),
        (Suggestion::MoreLevels, any(|criteria, _| criteria.given.is_some())),
        (Suggestion::LongerSearch, any(|criteria, _| criteria.given.is_none())),
    ];
    all.into_iter().filter_map(|(suggestion, applies)| applies.then_some(suggestion)).collect()
}

/// What came of an update.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct UpdateReport {
    /// What was done to the levels, by hand and by the options.
    pub changes: Vec<Change>,
    /// The pack. It was not written if a level is broken, or if a level could not be found.
    pub pack: PackReport,
    /// Files that were made from the pack, and still show it as it was.
    pub outdated: Vec<String>,
}

impl UpdateReport {
    /// A sentence for each file that is outdated.
    pub fn outdated_files(&self) -> impl Iterator<Item = String> {
        let why = "it was edited, or comes from another pack or release; write it again";
        self.outdated
            .iter()
            .map(move |file| format!("{file} still has the old levels, since {why}"))
    }

    /// Fails if the pack was not written because of a level that was broken by hand.
    pub fn check_not_broken(&self) -> Result<(), InputError> {
        let broken = self.changes.iter().filter(|change| matches!(change, Change::Broken { .. }));
        match list(broken) {
            broken if broken.is_empty() => Ok(()),
            broken => Err(InputError::BrokenPack(broken)),
        }
    }

    /// A sentence for each level that is off its target or breaks a rule, each loss in an export,
    /// and each edited file that is no longer wanted.
    pub fn warnings(&self) -> Vec<String> {
        let off_target =
            self.changes.iter().filter(|change| matches!(change, Change::OffTarget { .. }));
        let mut warnings = Vec::from_iter(off_target.map(Change::to_string));
        let excepted = |violation| format!("{violation}, and is now among the pack's exceptions");
        warnings.extend(self.pack.violations.iter().map(excepted));
        if let Some(written) = &self.pack.written {
            warnings.extend_from_slice(&written.losses);
            warnings.extend(
                written.spared.iter().map(|file| format!("{file} stays, since it was edited")),
            );
        }
        warnings.extend(self.outdated_files());
        warnings
    }
}

/// One thing that an update does to a pack's levels, or finds done by hand. A slot that a level
/// leaves is named as the pack was, and one that it goes to as the pack is afterwards.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are slots and values, and say so")]
pub enum Change {
    /// A level was edited by hand.
    Edited { slot: u64 },
    /// It is accepted, though it has left its target.
    OffTarget { slot: u64, value: f64, target: f64 },
    /// It cannot stay in the pack, for an `error` such as `is unsolvable: ...`.
    #[serde(rename = "spoilt")]
    Broken {
        slot: u64,
        #[serde(rename = "fault")]
        error: String,
    },
    /// A level moves, and the others close up.
    Moved { from: u64, to: u64 },
    /// A slot gets another level.
    Replaced { slot: u64 },
    /// A slot goes, and its level is kept among the avoided ones.
    Removed { slot: u64 },
    /// A level of the designer's own joins.
    Inserted { slot: u64 },
    /// Slots are added at the end.
    Extended { first: u64, last: u64 },
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Edited { slot } => write!(f, "slot {slot} was edited by hand"),
            Self::OffTarget { slot, value, target } => {
                let (value, target) = (number(*value), number(*target));
                write!(f, "slot {slot} is now at {value}, off its target of {target}")
            }
            Self::Broken { slot, error } => write!(f, "the level in slot {slot} {error}"),
            Self::Moved { from, to } => write!(f, "slot {from} moves to slot {to}"),
            Self::Replaced { slot } => write!(f, "slot {slot} gets another level"),
            Self::Removed { slot } => write!(f, "slot {slot} is removed"),
            Self::Inserted { slot } => write!(f, "a level is inserted as slot {slot}"),
            Self::Extended { first, last } if first == last => write!(f, "slot {first} is added"),
            Self::Extended { first, last } => write!(f, "slots {first} to {last} are added"),
        }
    }
}
