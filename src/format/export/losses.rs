//! A tally of what a format could not hold.

use engine::level::Level;

use crate::words::counted;

/// Each thing that was lost, and from how many levels.
#[derive(Debug, Default)]
pub(in crate::format) struct Losses(Vec<(&'static str, u64)>);

impl Losses {
    /// Counts one level as losing `what`, if it is `lost`.
    pub fn add(&mut self, what: &'static str, lost: bool) {
        match self.0.iter_mut().find(|(known, _)| *known == what) {
            Some((_, levels)) => *levels += u64::from(lost),
            None if lost => self.0.push((what, 1)),
            None => {}
        }
    }

    pub fn name(&mut self, level: &Level) {
        self.add("a name", level.name().is_some());
    }

    pub fn fields(&mut self, level: &Level) {
        self.fields_but(&[], level);
    }

    /// The fields other than those that the format `holds`.
    pub fn fields_but(&mut self, holds: &[&str], level: &Level) {
        self.add("your own fields", level.other_fields().any(|(name, _)| !holds.contains(&name)));
        self.add("comments", level.labels().comments().next().is_some());
    }

    /// A sentence for each loss, of which the `holder` is the subject.
    pub fn notes(&self, holder: &str) -> Vec<String> {
        let note = |&(what, levels)| {
            format!("dropped from {}: {holder} cannot hold {what}", counted(levels, "level"))
        };
        self.0.iter().map(note).collect()
    }
}
