//! The labels that put a level in its place in a data set, as arrays beside the grids.

use std::io::{self, Write};
use std::path::Path;

use engine::level::Level;

use super::array::{Array, write_text};
use super::files;
use crate::format::destination::Subfolder;

/// An array of text is as wide as its longest item, so these wait for the last level.
#[derive(Default)]
pub(super) struct SetLabels {
    /// Each split and mark that came, and for each level the place of its own among them.
    kinds: Vec<(String, bool)>,
    places: Vec<u32>,
}

impl SetLabels {
    /// The fields that are written, and so are not lost.
    pub const FIELDS: [&str; 2] = ["split", "searched"];

    pub fn add(&mut self, level: &Level) {
        let labels = level.labels();
        let (split, is_searched) =
            (labels.field("split").unwrap_or_default(), labels.is_searched());
        let place = self.kinds.iter().position(|kind| kind.0 == split && kind.1 == is_searched);
        self.places.push(place.unwrap_or(self.kinds.len()) as u32);
        if place.is_none() {
            self.kinds.push((split.to_owned(), is_searched));
        }
    }

    /// Writes each array that has anything to say.
    pub fn write(self, folder: &Subfolder, grids: Option<&Path>) -> io::Result<()> {
        let shape = format!("({},)", self.places.len());
        let levels = || self.places.iter().map(|&place| &self.kinds[place as usize]);
        let width = self.kinds.iter().map(|(split, _)| split.chars().count()).max().unwrap_or(0);
        if width > 0 {
            let name = files::companion(grids, files::SPLITS);
            let mut splits = Array::create(folder, &name, &format!("<U{width}"))?;
            for (split, _) in levels() {
                write_text(&mut splits, split, width)?;
            }
            splits.finish(&shape)?;
        }
        if self.kinds.iter().any(|&(_, is_searched)| is_searched) {
            let mut marks =
                Array::create(folder, &files::companion(grids, files::SEARCHED), "|b1")?;
            marks.write_all(&Vec::from_iter(
                levels().map(|&(_, is_searched)| u8::from(is_searched)),
            ))?;
            marks.finish(&shape)?;
        }
        Ok(())
    }
}
