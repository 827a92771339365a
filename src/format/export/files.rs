//! Where drawn levels go: a file each, or one stream.

use std::io::Write;

use engine::level::Level;
use engine::level::text::Rating;

use super::error::ExportError;
use super::exporter::{Draw, Exporter};
use super::losses::Losses;
use crate::format::destination::Subfolder;
use crate::format::file_name;

/// Writes each level to a file of its own, such as `001-crypt.csv`.
pub(in crate::format) struct FilePerLevel<D> {
    folder: Subfolder,
    extension: &'static str,
    drawing: D,
    losses: Losses,
    next_number: u64,
}

impl<D> FilePerLevel<D> {
    pub fn new(folder: Subfolder, extension: &'static str, drawing: D) -> Self {
        Self { folder, extension, drawing, losses: Losses::default(), next_number: 1 }
    }

    fn file_name(&self, number: u64, level: &Level) -> String {
        let name = file_name::LEVEL.clean(level.name().unwrap_or_default());
        let name = match level.labels().index {
            _ if !name.is_empty() => name.to_lowercase(),
            Some(index) => format!("index-{index}"),
            None => "level".to_owned(),
        };
        format!("{number:03}-{name}.{}", self.extension)
    }
}

/// Whether the file `name` is named as one level of many is: `001-crypt.tmx`, `crypt-001.asset`.
pub(in crate::format) fn is_numbered(name: &str) -> bool {
    let last = name.rsplit('/').next().unwrap_or(name);
    last.split(['-', '.']).any(|part| part.len() >= 3 && part.bytes().all(|b| b.is_ascii_digit()))
}

impl<D: Draw> Exporter for FilePerLevel<D> {
    fn write(&mut self, level: &Level, _: u64, rating: Option<Rating>) -> Result<(), ExportError> {
        let bytes = self.drawing.draw(level, rating, &mut self.losses)?;
        self.folder.write(&self.file_name(self.next_number, level), bytes)?;
        self.pass_next();
        Ok(())
    }

    fn files_of(&self, number: u64, level: &Level) -> Vec<String> {
        vec![self.folder.name_of(&self.file_name(number, level))]
    }

    fn number_next(&mut self, number: u64) {
        self.next_number = number;
    }

    fn pass_next(&mut self) {
        self.next_number = self.next_number.saturating_add(1);
    }

    fn finish(self: Box<Self>) -> Result<Vec<String>, ExportError> {
        Ok(self.losses.notes(D::HOLDER))
    }
}

pub(in crate::format) struct Stream<W, D> {
    out: W,
    drawing: D,
    losses: Losses,
    /// The level of a format that holds only one, kept back in case a second comes.
    only: Vec<u8>,
    begun: bool,
}

impl<W, D> Stream<W, D> {
    pub fn new(out: W, drawing: D) -> Self {
        Self { out, drawing, losses: Losses::default(), only: Vec::new(), begun: false }
    }
}

impl<W: Write, D: Draw> Exporter for Stream<W, D> {
    fn write(&mut self, level: &Level, _: u64, rating: Option<Rating>) -> Result<(), ExportError> {
        let bytes = self.drawing.draw(level, rating, &mut self.losses)?;
        match (std::mem::replace(&mut self.begun, true), D::BETWEEN) {
            (false, None) => self.only = bytes,
            (false, Some(_)) => self.out.write_all(&bytes)?,
            (true, Some(between)) => self.out.write_all(&[between.as_bytes(), &bytes].concat())?,
            (true, None) => return Err(ExportError::HoldsOneLevel(D::HOLDER)),
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<Vec<String>, ExportError> {
        self.out.write_all(&self.only)?;
        self.out.flush()?;
        Ok(self.losses.notes(D::HOLDER))
    }
}
