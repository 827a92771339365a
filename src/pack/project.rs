//! A pack in the making: its chapters, and their slots.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use engine::expr::Condition;
use engine::generate::Recipe;
use engine::grid::Size;
use engine::level::{Label, Level};
use engine::measure::{Measured, greatest_value};
use engine::solve::{Objective, Reason};
use serde::Serialize;

use super::exports::Exports;
use super::manifest::{FileId, Keys};
use super::progression::Progression;
use super::settings::{ChapterSettings, PackSettings};
use crate::job::{Context, InputError, Notice, OptionError, parallel};
use crate::search::{Distance, Footprint, Scored, Scorer, Span, Variety};
use crate::stats::round_figure;
use crate::words::number;

const MOST_SLOTS: u64 = 100_000;

/// A pack while it is being built or revised.
pub struct Project {
    /// What `config.toml` says under `[pack]`, but for the progression, which the chapters have.
    pub settings: PackSettings,
    pub base: Recipe,
    pub recipe_name: String,
    pub chapters: Vec<Chapter>,
    /// Empty until it is about to be written.
    pub exports: Exports,
    /// These three are for this search, whose options may differ from the pack's own settings.
    pub seed: u64,
    pub budget: Option<u64>,
    pub spacing: [Distance; 2],
    /// The levels that the pack must not resemble: excluded ones, and ones that have left it.
    pub avoided: Vec<Level>,
    /// The text of those that `avoided.txt` is yet to get.
    pub newly_avoided: String,
    /// The text of `given.txt`, if it is to be written.
    pub given: Option<String>,
    /// The objective that every level is to get. Otherwise each keeps its own.
    pub objective: Option<Objective>,
    /// The first number that no level has ever had in its [`FileId`].
    pub next_number: u64,
    /// The files that were read, and must not be overwritten.
    pub inputs: Vec<PathBuf>,
    pub context: Context,
}

impl Project {
    pub fn name(&self) -> &str {
        self.settings.name.as_deref().unwrap_or_default()
    }

    pub fn slots(&self) -> impl Iterator<Item = &Slot> {
        self.chapters.iter().flat_map(|chapter| &chapter.slots)
    }

    pub fn slots_with_chapters(&self) -> impl Iterator<Item = (&Chapter, &Slot)> {
        self.chapters
            .iter()
            .flat_map(|chapter| chapter.slots.iter().map(move |slot| (chapter, slot)))
    }

    pub fn levels(&self) -> impl Iterator<Item = &Level> {
        self.slots().filter_map(Slot::level)
    }

    /// How many slots there are, or will be.
    pub fn length(&self) -> u64 {
        self.chapters.iter().map(Chapter::length).fold(0, u64::saturating_add)
    }

    pub fn check_length(&self) -> Result<(), OptionError> {
        match self.length() {
            0 => Err(OptionError::NoSlotLeft),
            1..=MOST_SLOTS => Ok(()),
            _ => Err(OptionError::TooManySlots(MOST_SLOTS)),
        }
    }

    /// Sets how it is exported, and has its config name its own copy of any tileset.
    pub fn set_exports(&mut self, exports: Exports) {
        self.settings.tileset = exports.tileset.as_ref().map(|it| it.kept_name().into());
        self.exports = exports;
    }

    pub fn new_file_id(&mut self) -> FileId {
        self.next_number += 1;
        FileId::new(self.next_number - 1)
    }

    /// Keeps a level that leaves the pack, so that it is not lost and does not come back.
    pub fn avoid(&mut self, level: Level) {
        self.newly_avoided += &format!("{level}\n");
        self.avoided.push(level);
    }

    /// Gives each level its slot as index, its name, its chapter, and its par. A `chapter` field is the
    /// pack's to change if it names one of its chapters, or one of the `former` ones.
    pub fn label(&mut self, former: &HashSet<String>) {
        let pack = Label::new(self.name());
        let names = self.chapters.iter().filter_map(|chapter| chapter.settings.name.as_ref());
        let names: HashSet<_> = names.chain(former).map(|name| Label::new(name)).collect();
        let is_ours = |name: &Label| {
            let number =
                name.as_str().strip_prefix(pack.as_str()).and_then(|rest| rest.strip_prefix('-'));
            number.is_some_and(|number| number.parse::<u64>().is_ok())
        };
        for Chapter { settings, slots, .. } in &mut self.chapters {
            for slot in slots {
                let Ok(Scored { level, .. }) = &mut slot.found else { continue };
                let labels = level.labels_mut();
                labels.index = Some(slot.number);
                if labels.name.as_ref().is_none_or(is_ours) {
                    labels.name = Some(slot.file_id.default_name(&pack));
                }
                if let Some(name) = &settings.name {
                    let is_ours = |old: &str| names.contains(&Label::new(old));
                    labels.share_field("chapter", Label::new(name), is_ours);
                }
                // Reading a level refreshes the par that it states, which saves a solve here.
                let has_fresh_par = slot.unchanged_from.is_some() && level.claimed_par().is_some();
                let objective = self.objective.unwrap_or(level.objective());
                if !has_fresh_par || objective != level.objective() {
                    level.set_objective(objective, self.context.solver());
                }
            }
        }
    }

    /// `[pack]` and the chapters, as `config.toml` holds them.
    pub fn sections(&self) -> toml::Table {
        #[derive(Serialize)]
        struct Sections {
            pack: PackSettings,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            chapter: Vec<toml::Table>,
        }
        let mut sections = Sections { pack: self.settings.clone(), chapter: Vec::new() };
        for Chapter { settings, .. } in &self.chapters {
            match settings.name {
                Some(_) => sections.chapter.push(settings.to_table()),
                None => sections.pack.progression = settings.progression.clone(),
            }
        }
        toml::Table::try_from(sections).expect("settings are plain tables")
    }
}

/// A stretch of a pack with its own recipe and progression. A plain pack is one nameless chapter.
pub struct Chapter {
    pub settings: ChapterSettings,
    pub criteria: Criteria,
    pub slots: Vec<Slot>,
    /// Slots that are yet to be added, once their targets are known.
    pub pending: Option<Progression>,
}

impl Chapter {
    /// How many slots it has, or will have.
    pub fn length(&self) -> u64 {
        self.pending.as_ref().map_or(0, Progression::slots).saturating_add(self.slots.len() as u64)
    }
}

/// What the levels of one chapter must be.
pub struct Criteria {
    /// For this search, whose options may differ from the pack's own settings.
    pub scorer: Scorer,
    pub tolerance: f64,
    /// The levels to choose from, if none are to be made.
    pub given: Option<Arc<[Level]>>,
    /// The condition that the pack's config states, and that `verify` checks.
    pub rule: Condition,
}

/// Why a level cannot be in a pack.
pub enum Unusable {
    Unsolvable(Reason),
    /// It has mechanics, and the pack is ranked by this column, which is empty with those.
    PlainOnly(&'static str),
    NoValue,
}

impl Criteria {
    pub fn by(&self) -> &str {
        self.scorer.by.source()
    }

    /// The value of a level that the designer chose, whatever the condition says.
    pub fn value_of(&self, level: &Level) -> Result<f64, Unusable> {
        let measured = Measured::new(level, self.scorer.context.meter());
        let value = self.scorer.by.eval(&measured);
        match measured.reason() {
            Some(reason) => Err(Unusable::Unsolvable(reason)),
            None => value.ok_or_else(|| {
                self.scorer.missing_column(level).map_or(Unusable::NoValue, Unusable::PlainOnly)
            }),
        }
    }

    /// A level that the designer chose, with its value. `title` names it in an error.
    pub fn accept(&self, level: Level, title: &str) -> Result<Scored, InputError> {
        match self.value_of(&level) {
            Ok(value) => Ok(Scored { level, value }),
            Err(Unusable::Unsolvable(reason)) => Err(InputError::Unsolvable(title.into(), reason)),
            Err(Unusable::PlainOnly(column)) => Err(InputError::PlainOnly(title.into(), column)),
            Err(Unusable::NoValue) => Err(InputError::Unmeasured(title.into(), self.by().into())),
        }
    }

    /// A slot for an [accepted](Self::accept) level, whose target is the level's own value.
    pub fn slot_for(&self, found: Scored, number: u64, file_id: FileId) -> Slot {
        let empty = Slot::new(number, file_id, round_figure(found.value), self.tolerance);
        Slot { found: Ok(found), ..empty }
    }

    /// Refuses `targets` if no level could meet them. If only some are out of reach, that is an
    /// error if the caller `needs_all`, and otherwise a warning.
    pub fn check_reach(&self, targets: Span, needs_all: bool) -> Result<(), OptionError> {
        let Some(greatest) = greatest_value(&self.scorer.by) else { return Ok(()) };
        let reach = Span { low: -self.tolerance, high: greatest + self.tolerance };
        if reach.contains(targets.low) && reach.contains(targets.high) {
            return Ok(());
        }
        let bounds = format!("`{}` runs from 0 to {}", self.by(), number(greatest));
        if needs_all || targets.high < reach.low || targets.low > reach.high {
            return Err(OptionError::TargetsBeyond(bounds));
        }
        self.scorer.context.notice(Notice::TargetsBeyond(bounds));
        Ok(())
    }
}

/// One place in a pack.
#[derive(Clone)]
pub struct Slot {
    /// From 1, through the whole pack.
    pub number: u64,
    pub target: f64,
    /// The values that will do.
    pub window: Span,
    pub found: Result<Scored, Miss>,
    /// Of the level that it had when the pack was loaded.
    pub size: Option<Size>,
    pub file_id: FileId,
    pub additions: Additions,
    /// The slot that its level had in the stored pack, if that has it just as it is now.
    pub unchanged_from: Option<u64>,
    /// Whether an update fails if it stays empty.
    pub is_wanted: bool,
    /// Of an unchanged level, with which an update compares each new one several times over.
    pub footprint: OnceLock<Footprint>,
}

/// What the user has added about a level, in the pack's other files.
#[derive(Clone, Default)]
pub struct Additions {
    /// In `stats.csv`.
    pub cells: Vec<String>,
    /// In `pack.json`.
    pub keys: Keys,
}

/// Why a slot is empty.
#[derive(Debug, Clone, Copy, Default, Serialize)]
#[non_exhaustive]
pub struct Miss {
    /// The value nearest to the target that any level had.
    pub nearest: Option<f64>,
    /// Whether levels on target were turned away as look-alikes.
    pub look_alikes: bool,
}

/// The footprints of the levels in `slots`, which are to stay where they are.
pub fn footprints<'a>(slots: impl Iterator<Item = &'a Slot>, context: &Context) -> Vec<Footprint> {
    let filled = slots.filter_map(|slot| Some((slot, slot.level()?))).collect();
    parallel::map(filled, |(slot, level)| {
        let make = || Footprint::of(level, context.solver());
        match slot.unchanged_from {
            Some(_) => slot.footprint.get_or_init(make).clone(),
            None => make(),
        }
    })
}

impl Slot {
    pub fn new(number: u64, file_id: FileId, target: f64, tolerance: f64) -> Self {
        let window = Span { low: target - tolerance, high: target + tolerance };
        Self {
            number,
            target,
            window,
            found: Err(Miss::default()),
            size: None,
            file_id,
            additions: Additions::default(),
            unchanged_from: None,
            is_wanted: false,
            footprint: OnceLock::new(),
        }
    }

    pub fn level(&self) -> Option<&Level> {
        self.found.as_ref().ok().map(|found| &found.level)
    }

    pub fn value(&self) -> Option<f64> {
        self.found.as_ref().ok().map(|found| found.value)
    }

    /// The value in the window that is nearest to the target.
    pub fn goal(&self) -> f64 {
        self.target.min(self.window.high).max(self.window.low)
    }

    /// Notes a level that the slot could not take.
    pub fn note_rejected(&mut self, value: f64) {
        if let Err(miss) = &mut self.found {
            let gap = |value: f64| (value - self.target).abs();
            if miss.nearest.is_none_or(|nearest| gap(value) < gap(nearest)) {
                miss.nearest = Some(value);
            }
            miss.look_alikes |= self.window.contains(value);
        }
    }

    pub fn offer(&mut self, scored: Scored, variety: &mut Variety) {
        if self.window.contains(scored.value) && variety.admit(&scored.level) {
            self.found = Ok(scored);
        } else {
            self.note_rejected(scored.value);
        }
    }
}
