//! A pack in the making.

use std::collections::HashSet;
use std::path::PathBuf;

use engine::generate::Recipe;
use engine::level::{Label, Level};
use engine::solve::Objective;
use serde::Serialize;

use super::chapter::Chapter;
use super::settings::PackSettings;
use super::slot::Slot;
use crate::job::{Context, OptionError};
use crate::pack::stored::Filing;
use crate::search::Distance;

const MOST_SLOTS: u64 = 100_000;

pub struct Project {
    /// What `config.toml` says under `[pack]`, but for the course, which the chapters have.
    pub settings: PackSettings,
    pub base: Recipe,
    pub recipe_name: String,
    pub chapters: Vec<Chapter>,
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
    /// The first number that no level has ever been filed under.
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

    pub fn new_filing(&mut self) -> Filing {
        self.next_number += 1;
        Filing::under(self.next_number - 1)
    }

    /// Keeps a level that leaves the pack, so that it is not lost and does not come back.
    pub fn avoid(&mut self, level: Level) {
        self.newly_avoided += &format!("{level}\n");
        self.avoided.push(level);
    }

    /// The name that a level gets unless the user chose one.
    pub fn level_name(&self, filing: Filing) -> Label {
        Label::new(&format!("{}-{:03}", Label::new(self.name()), filing.index))
    }

    /// Gives each level its slot as index, its name, its chapter, and its par. A `chapter` field is the
    /// pack's to change if it names one of its chapters, or one of the `earlier` ones.
    pub fn label(&mut self, earlier: &HashSet<String>) {
        let pack = Label::new(self.name());
        let names = self.chapters.iter().filter_map(|chapter| chapter.settings.name.as_ref());
        let names: HashSet<_> = names.chain(earlier).map(|name| Label::new(name)).collect();
        let is_ours = |name: &Label| {
            let number =
                name.as_str().strip_prefix(pack.as_str()).and_then(|rest| rest.strip_prefix('-'));
            number.is_some_and(|number| number.parse::<u64>().is_ok())
        };
        let mut chapters = std::mem::take(&mut self.chapters);
        for Chapter { settings, slots, .. } in &mut chapters {
            for slot in slots {
                let Ok(found) = &mut slot.found else { continue };
                let labels = found.level.labels_mut();
                labels.index = Some(slot.number);
                if labels.name.as_ref().is_none_or(is_ours) {
                    labels.name = Some(self.level_name(slot.filing));
                }
                if let Some(name) = &settings.name {
                    labels.share_field("chapter", Label::new(name), |old| {
                        names.contains(&Label::new(old))
                    });
                }
                let objective = self.objective.unwrap_or(found.level.objective());
                found.level.set_objective(objective, self.context.solver());
            }
        }
        self.chapters = chapters;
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
                None => sections.pack.course = settings.course.clone(),
            }
        }
        toml::Table::try_from(sections).expect("settings are plain tables")
    }
}
