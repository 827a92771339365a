//! What a format is given to put one level in the place of another, and what it gives back.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;
use std::path::Path;

use engine::grid::Pos;
use engine::level::text::Rating;
use engine::level::{Draft, Level, Mechanic};

use super::{ExportError, Legend, Place, ReadOptions, Square};
use crate::words::counted;

/// A file with one level changed, not yet written.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Revision {
    /// The name and the new bytes of the file, and of any that go beside it.
    pub files: Vec<(String, Vec<u8>)>,
    /// A sentence for each thing that would be lost, of the file or of the level.
    pub losses: Vec<String>,
    /// Whether every square reads back as it should.
    holds_the_grid: bool,
}

impl Revision {
    pub(super) fn new(files: Vec<(String, Vec<u8>)>, losses: Vec<String>) -> Self {
        Self { files, losses, holds_the_grid: true }
    }

    /// Of a `file` in which the `wanted` level comes out as the one that was `read`.
    pub(super) fn read_back(file: (String, Vec<u8>), wanted: &Draft, read: &Draft) -> Self {
        let holds_the_grid =
            wanted.size() == read.size() && changed_squares(wanted, read).next().is_none();
        Self { files: vec![file], losses: lost(wanted, read), holds_the_grid }
    }

    pub(super) fn losing_if(mut self, is_lost: bool, loss: &str) -> Self {
        self.losses.extend(is_lost.then(|| loss.to_owned()));
        self
    }
}

pub(super) type Revised = Result<Revision, ExportError>;

/// One level of a file, and the level that is to take its place.
pub(super) struct Edit<'a> {
    pub path: &'a Path,
    pub file_name: &'a str,
    pub bytes: &'a [u8],
    /// Empty if the file is not text.
    pub text: &'a str,
    pub options: &'a ReadOptions,
    /// Every level of the file, where it could be read.
    pub all: Vec<Option<&'a Draft>>,
    /// The old level's place among those.
    pub place: usize,
    pub old: &'a Draft,
    /// Where its grid begins, in formats that have lines.
    pub begins: Place,
    pub new: &'a Level,
    pub rating: Option<Rating<'a>>,
    /// Whether the file recorded the old level's rating.
    pub was_rated: bool,
    /// Makes a revision of the file's new text, once that has read back as it should.
    pub finish: &'a dyn Fn(&str) -> Revised,
}

/// How a square that has changed is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SymbolChoice {
    /// As the file writes others like it, if it has any.
    FromFile,
    /// By the legend.
    FromLegend,
}

impl Edit<'_> {
    /// The offset in the text of the old grid's first line.
    pub fn grid_offset(&self) -> usize {
        let lines_above = (self.begins.line as usize).saturating_sub(1);
        self.text.split_inclusive('\n').take(lines_above).map(str::len).sum()
    }

    /// The legend with the mechanics that the file declares for the level, before or after.
    pub fn legend(&self) -> Cow<'_, Legend> {
        self.options.legend.declaring(self.old.mechanics.union(self.new.as_draft().mechanics))
    }

    /// The squares that differ, if the size is the same.
    pub fn changed(&self) -> Option<Vec<Pos>> {
        let new = self.new.as_draft();
        (new.size() == self.old.size()).then(|| changed_squares(self.old, new).collect())
    }

    /// For each square that differs, the symbol that the old level most often has for its like.
    /// `typed` gives the symbol of an old square.
    pub fn usual<T: Clone + Ord>(
        &self,
        choice: SymbolChoice,
        typed: impl Fn(Pos) -> Option<T>,
    ) -> HashMap<Pos, T> {
        let kind = |draft: &Draft, pos| (draft.tile(pos), draft.cost(pos).get());
        let mut counts = BTreeMap::<_, BTreeMap<T, usize>>::new();
        for pos in self.old.size().positions().filter(|_| choice == SymbolChoice::FromFile) {
            if let Some(typed) = typed(pos) {
                *counts.entry(kind(self.old, pos)).or_default().entry(typed).or_default() += 1;
            }
        }
        let usual = |pos| {
            let counts = counts.get(&kind(self.new.as_draft(), pos))?;
            Some((pos, counts.iter().max_by_key(|&(_, count)| count)?.0.clone()))
        };
        self.changed().into_iter().flatten().filter_map(usual).collect()
    }

    /// The revision that changes only the squares that differ, if `patched` gives a text that
    /// reads back with every square right.
    pub fn in_place(&self, patched: impl Fn(SymbolChoice) -> Option<String>) -> Option<Revision> {
        let texts =
            [SymbolChoice::FromFile, SymbolChoice::FromLegend].into_iter().filter_map(patched);
        texts.filter_map(|text| (self.finish)(&text).ok()).find(|revision| revision.holds_the_grid)
    }

    /// The old level, unless it was unfinished.
    pub fn old_level(&self) -> Option<Level> {
        self.old.clone().build().ok()
    }
}

/// Where two drafts of one size differ.
pub(super) fn changed_squares<'a>(a: &'a Draft, b: &'a Draft) -> impl Iterator<Item = Pos> + 'a {
    a.size().positions().filter(|&pos| Square::at(a, pos) != Square::at(b, pos))
}

/// The error for a file that cannot take the level, because of `why`.
pub(super) fn cannot_save(why: impl Display) -> ExportError {
    ExportError::Unfit(format!("{why}; save the level to another file"))
}

pub(super) fn unsupported_layout() -> ExportError {
    cannot_save("the file is laid out in a way that keymaze can read and cannot write into")
}

/// Whether the two are the same in all that a file can hold.
pub(crate) fn is_unchanged(old: &Draft, new: &Draft) -> bool {
    let rules = |it: &Draft| (it.closed_door, it.mechanics, it.keys_needed, it.chaser_speed);
    (old.size(), rules(old), &old.labels) == (new.size(), rules(new), &new.labels)
        && changed_squares(old, new).next().is_none()
}

/// What of the `wanted` level is not in the one that was `read` back.
fn lost(wanted: &Draft, read: &Draft) -> Vec<String> {
    let (size, mut losses) = (wanted.size(), Vec::new());
    let changed =
        Vec::from_iter(size.positions().filter(|&pos| wanted.tile(pos) != read.tile(pos)));
    if read.size() != size {
        let is_larger = read.size().squares() > size.squares();
        let how = if is_larger { "with walls added round it" } else { "without its empty edges" };
        losses.push(format!("the level becomes {}, {how}", read.size()));
    } else if let Some(&pos) = changed.first() {
        let count = counted(changed.len(), "square");
        let from = wanted.tile(pos);
        let to = read.tile(pos);
        losses.push(format!("the file cannot hold {count}: the {from} at ({pos}) becomes {to}"));
    }
    let keeps_fields = wanted.labels.fields().all(|field| read.labels.fields().any(|f| f == field));
    let keeps_costs = size.positions().all(|pos| wanted.cost(pos) == read.cost(pos));
    let has_exits = read.mechanics.has(Mechanic::Exits);
    let parts = [
        ("some of its costs", read.size() != size || keeps_costs),
        ("its door rule", wanted.closed_door == read.closed_door),
        ("its several exits", !wanted.mechanics_drawn().has(Mechanic::Exits) || has_exits),
        ("its `keys-needed`", wanted.keys_needed == read.keys_needed),
        ("its `chaser-speed`", wanted.chaser_speed == read.chaser_speed),
        ("its name", wanted.labels.name.is_none() || wanted.labels.name == read.labels.name),
        ("its fields", keeps_fields),
    ];
    let missing = parts.into_iter().filter(|(_, is_kept)| !is_kept);
    losses.extend(
        missing.map(|(part, _)| format!("the level loses {part}, which the file cannot hold")),
    );
    losses
}
