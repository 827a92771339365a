//! Where drawn levels go: a file each, or one stream.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{Draw, ExportError, Exporter, Losses};
use crate::level::Level;
use crate::level::text::Rating;

/// A user's `name` as part of a file name on any system: letters, digits and hyphens alone.
pub(in crate::format) fn slug(name: &str) -> Option<String> {
    const LONGEST: usize = 40;
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let slug: String = words.collect::<Vec<_>>().join("-").chars().take(LONGEST).collect();
    let stem = slug.trim_end_matches(|c: char| c.is_ascii_digit()).to_lowercase();
    let is_device = ["con", "prn", "aux", "nul", "com", "lpt"].contains(&stem.as_str());
    Some(if is_device { slug + "-levels" } else { slug }).filter(|slug| !slug.is_empty())
}

pub(in crate::format) struct Folder(PathBuf);

impl Folder {
    pub fn create(path: &Path) -> io::Result<Self> {
        fs::create_dir_all(path).map(|()| Self(path.to_owned()))
    }

    pub fn subfolder(&self, name: &str) -> io::Result<Self> {
        Self::create(&self.0.join(name))
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> io::Result<()> {
        fs::write(self.0.join(name), bytes)
    }

    /// Writes each level to a file of its own, such as `001-crypt.csv`.
    pub fn of_each<D: Draw>(self, extension: &'static str, drawing: D) -> impl Exporter + use<D> {
        FileEach { folder: self, extension, drawing, losses: Losses::default(), written: 0 }
    }
}

struct FileEach<D> {
    folder: Folder,
    extension: &'static str,
    drawing: D,
    losses: Losses,
    written: u64,
}

impl<D: Draw> Exporter for FileEach<D> {
    fn write(&mut self, level: &Level, _: u64, rating: Option<Rating>) -> Result<(), ExportError> {
        let bytes = self.drawing.draw(level, rating, &mut self.losses)?;
        self.written += 1;
        let by_index = || level.labels().index.map(|index| format!("index-{index}"));
        let name = level.name().and_then(slug).or_else(by_index);
        let name = name.as_deref().unwrap_or("level").to_lowercase();
        Ok(self.folder.write(&format!("{:03}-{name}.{}", self.written, self.extension), bytes)?)
    }

    fn finish(self: Box<Self>) -> Result<Vec<String>, ExportError> {
        Ok(self.losses.notes(D::HOLDER))
    }
}

pub(super) struct Stream<W, D> {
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
            (true, None) => {
                return Err(ExportError::Unfit(format!(
                    "{} holds one level and there are more; name a folder with --output",
                    D::HOLDER
                )));
            }
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<Vec<String>, ExportError> {
        self.out.write_all(&self.only)?;
        self.out.flush()?;
        Ok(self.losses.notes(D::HOLDER))
    }
}
