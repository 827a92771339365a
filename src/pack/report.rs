//! What a pack holds, and what it lacks.

use serde::Serialize;

use super::project::Project;
use super::slot::Miss;
use crate::search::{Pair, Scored};
use crate::store::Written;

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
    pub remedies: Vec<Remedy>,
    /// Its files, unless it was not written.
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
pub enum Remedy {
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
        let mut slots = Vec::new();
        for chapter in &project.chapters {
            slots.extend(chapter.slots.iter().map(|slot| SlotReport {
                slot: slot.number,
                chapter: chapter.name.clone(),
                target: slot.target,
                found: slot.found.as_ref().ok().cloned(),
                miss: slot.found.as_ref().err().copied(),
            }));
        }
        Self {
            name: project.settings.name.clone().unwrap_or_default(),
            seed: project.seed,
            by: project.scorer.by.source().to_owned(),
            remedies: remedies(project, &Vec::from_iter(slots.iter().filter_map(|slot| slot.miss))),
            slots,
            closest,
            written,
        }
    }

    /// The slots that have no level.
    pub fn empty_slots(&self) -> impl Iterator<Item = &SlotReport> + Clone {
        self.slots.iter().filter(|slot| slot.found.is_none())
    }

    /// Whether every slot has its level.
    pub fn is_complete(&self) -> bool {
        self.empty_slots().next().is_none()
    }
}

fn remedies(project: &Project, misses: &[Miss]) -> Vec<Remedy> {
    let mut remedies = Vec::new();
    if misses.is_empty() {
        return remedies;
    }
    if misses.iter().any(|miss| !miss.look_alikes && miss.nearest.is_some()) {
        remedies.push(Remedy::NearerTargets);
    }
    if misses.iter().any(|miss| miss.look_alikes) {
        remedies.push(Remedy::LessSpacing);
    }
    if project.settings.condition.is_some() {
        remedies.push(Remedy::LooserCondition);
    }
    remedies.push(if project.given.is_some() { Remedy::MoreLevels } else { Remedy::LongerSearch });
    remedies
}
