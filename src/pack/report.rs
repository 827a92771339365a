//! What a pack holds, and what it lacks.

use serde::Serialize;

use super::breach::Breach;
use super::project::Project;
use super::slot::Miss;
use crate::search::{Pair, Scored};
use crate::store::Written;
use crate::words::{counted, number, short_list};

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
    /// How the levels that have just become exceptions break its rules.
    pub breaches: Vec<Breach>,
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
                chapter: chapter.settings.name.clone(),
                by: chapter.aim.by().to_owned(),
                target: slot.target,
                found: slot.found.as_ref().ok().cloned(),
                miss: slot.found.as_ref().err().copied(),
            }));
        }
        Self {
            name: project.name().to_owned(),
            seed: project.seed,
            by: project.settings.by.clone().unwrap_or_default().trim().to_owned(),
            remedies: remedies(project, &Vec::from_iter(slots.iter().filter_map(|slot| slot.miss))),
            slots,
            closest,
            breaches: Vec::new(),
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

fn remedies(project: &Project, misses: &[Miss]) -> Vec<Remedy> {
    let mut remedies = Vec::new();
    let short = project
        .chapters
        .iter()
        .filter(|chapter| chapter.slots.iter().any(|slot| slot.found.is_err()));
    if misses.iter().any(|miss| !miss.look_alikes && miss.nearest.is_some()) {
        remedies.push(Remedy::NearerTargets);
    }
    if misses.iter().any(|miss| miss.look_alikes) {
        remedies.push(Remedy::LessSpacing);
    }
    if short.clone().any(|chapter| !chapter.aim.scorer.condition.is_empty()) {
        remedies.push(Remedy::LooserCondition);
    }
    if short.clone().any(|chapter| chapter.aim.given.is_some()) {
        remedies.push(Remedy::MoreLevels);
    }
    if short.clone().any(|chapter| chapter.aim.given.is_none()) {
        remedies.push(Remedy::LongerSearch);
    }
    remedies
}
