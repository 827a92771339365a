//! What the writers of all formats share.

use std::io::{self, Write};
use std::path::PathBuf;

use engine::grid::{Pos, Size};
use engine::level::text::Rating;
use engine::level::{Cost, Level, Tile};
use serde::{Deserialize, Serialize};

use super::destination::Subfolder;
use super::{Export, Hint, Legend, Square, file_name};
use crate::words::{counted, grouped};

/// Which files and fields an export has. A run or a pack records it, since its exports are checked
/// by making them again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
#[non_exhaustive]
pub enum ExportVersion {
    /// That of a run or a pack which records none.
    One = 1,
    /// Adds trickiness, Tiled's world, and Unity's chapters and its scripts for playing.
    #[default]
    Two,
}

impl From<ExportVersion> for u32 {
    fn from(version: ExportVersion) -> Self {
        version as Self
    }
}

impl TryFrom<u32> for ExportVersion {
    type Error = String;

    fn try_from(number: u32) -> Result<Self, String> {
        let known = [Self::One, Self::Two].into_iter().find(|&known| known as u32 == number);
        known
            .ok_or_else(|| format!("this keymaze knows no version {number} of exports; upgrade it"))
    }
}

/// Takes levels one at a time.
pub trait Exporter {
    /// Writes the level at `index` of its sequence. An unsolvable level has no `rating`.
    fn write(
        &mut self,
        level: &Level,
        index: u64,
        rating: Option<Rating>,
    ) -> Result<(), ExportError>;

    /// The files that would hold `level` alone if it were filed under `number`. There are none if
    /// the format keeps all its levels together.
    fn files_of(&self, _number: u64, _level: &Level) -> Vec<String> {
        Vec::new()
    }

    /// Files the next level under `number`, and not under its place in the sequence. A pack's levels
    /// keep their files this way when they move.
    fn number_next(&mut self, _number: u64) {}

    /// Counts `level` in without writing it, as [its files](Self::files_of) are there already. What
    /// it shares with others is still written, such as the pictures of mechanics.
    fn skip(&mut self, _level: &Level) -> Result<(), ExportError> {
        Ok(())
    }

    /// Completes the output, and returns notes on what the format could not hold.
    fn finish(self: Box<Self>) -> Result<Vec<String>, ExportError>;
}

/// A format that turns each level into bytes of its own.
pub(crate) trait Draw {
    /// Who drops what is lost: `a CSV grid`.
    const HOLDER: &str;
    /// What stands between two levels in one file, if a file can hold more than one.
    const BETWEEN: Option<&str> = None;

    /// The name and the bytes of a file that `level` needs beside its own, and shares with others.
    fn shared_file(&self, _level: &Level) -> Option<(&'static str, &'static [u8])> {
        None
    }

    fn draw(
        &self,
        level: &Level,
        rating: Option<Rating>,
        losses: &mut Losses,
    ) -> Result<Vec<u8>, ExportError>;
}

/// The symbol for the square at `pos` among those that `fit`, and whether it shows the cost.
pub(crate) fn symbol_at(
    level: &Level,
    pos: Pos,
    legend: &Legend,
    fits: impl Fn(&str) -> bool,
) -> Result<(String, bool), ExportError> {
    let (tile, cost) = (level.tile(pos), level.cost(pos));
    if tile == Tile::Floor
        && let Some(symbol) = legend.symbol(Square::costing(cost), &fits)
    {
        return Ok((symbol, true));
    }
    match legend.symbol(Square::of(tile), &fits) {
        Some(symbol) => Ok((symbol, cost == Cost::ONE)),
        None => Err(ExportError::Unfit(format!(
            "the legend gives `{}` another meaning and has no symbol for a {tile}; add one",
            tile.symbol()
        ))),
    }
}

/// Writes each level to a file of its own, such as `001-crypt.csv`.
pub(super) struct FilePerLevel<D> {
    folder: Subfolder,
    extension: &'static str,
    drawing: D,
    losses: Losses,
    next_number: u64,
    has_shared_file: bool,
    /// The name of the file, if there is to be only one.
    only_file: Option<String>,
}

impl<D> FilePerLevel<D> {
    pub fn new(folder: Subfolder, extension: &'static str, drawing: D) -> Self {
        Self {
            folder,
            extension,
            drawing,
            losses: Losses::default(),
            next_number: 1,
            has_shared_file: false,
            only_file: None,
        }
    }

    /// If a `file` is given, it takes just one level, and writes it there.
    pub fn alone_in(self, file: Option<PathBuf>) -> Self {
        Self { only_file: file.map(|file| file.to_string_lossy().into_owned()), ..self }
    }

    pub fn drawing(&self) -> &D {
        &self.drawing
    }

    /// The name of the file that `level` gets if it comes next.
    pub fn next_file(&self, level: &Level) -> String {
        self.file_name(self.next_number, level)
    }

    fn file_name(&self, number: u64, level: &Level) -> String {
        if let Some(name) = &self.only_file {
            return name.clone();
        }
        let name = file_name::LEVEL.clean(level.name().unwrap_or_default());
        let name = match level.labels().index {
            _ if !name.is_empty() => name.to_lowercase(),
            Some(index) => format!("index-{index}"),
            None => "level".to_owned(),
        };
        format!("{number:03}-{name}.{}", self.extension)
    }
}

/// Begins writing each level to a file of its own, straight into `destination`.
#[cfg(feature = "pages")]
pub(crate) fn file_per_level(
    destination: impl super::Destination + 'static,
    extension: &'static str,
    drawing: impl Draw + 'static,
) -> Box<dyn Exporter> {
    Box::new(FilePerLevel::new(Subfolder::new(destination), extension, drawing))
}

/// Whether the file `name` is named as one level of many is: `001-crypt.tmx`, `crypt-001.asset`.
pub(crate) fn is_numbered(name: &str) -> bool {
    let last = name.rsplit('/').next().unwrap_or(name);
    last.split(['-', '.']).any(|part| part.len() >= 3 && part.bytes().all(|b| b.is_ascii_digit()))
}

impl<D: Draw> Exporter for FilePerLevel<D> {
    fn write(&mut self, level: &Level, _: u64, rating: Option<Rating>) -> Result<(), ExportError> {
        let bytes = self.drawing.draw(level, rating, &mut self.losses)?;
        self.folder.write(&self.next_file(level), bytes)?;
        self.skip(level)
    }

    fn skip(&mut self, level: &Level) -> Result<(), ExportError> {
        if self.only_file.is_some() && self.next_number > 1 {
            return Err(ExportError::HoldsOneLevel(D::HOLDER));
        }
        if let Some((name, bytes)) =
            self.drawing.shared_file(level).filter(|_| !self.has_shared_file)
        {
            self.folder.write(name, bytes)?;
            self.has_shared_file = true;
        }
        self.next_number = self.next_number.saturating_add(1);
        Ok(())
    }

    fn files_of(&self, number: u64, level: &Level) -> Vec<String> {
        vec![self.folder.name_of(&self.file_name(number, level))]
    }

    fn number_next(&mut self, number: u64) {
        self.next_number = number;
    }

    fn finish(self: Box<Self>) -> Result<Vec<String>, ExportError> {
        Ok(self.losses.notes(D::HOLDER))
    }
}

pub(crate) struct Stream<'a, D> {
    out: &'a mut dyn Write,
    drawing: D,
    losses: Losses,
    /// The level of a format that holds only one, kept back in case a second comes.
    only: Vec<u8>,
    begun: bool,
}

impl<'a, D> Stream<'a, D> {
    pub fn new(out: &'a mut dyn Write, drawing: D) -> Self {
        Self { out, drawing, losses: Losses::default(), only: Vec::new(), begun: false }
    }
}

impl<D: Draw> Exporter for Stream<'_, D> {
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

    fn finish(self: Box<Self>) -> Result<Vec<String>, ExportError> {
        self.out.write_all(&self.only)?;
        self.out.flush()?;
        Ok(self.losses.notes(D::HOLDER))
    }
}

/// Each thing that was lost, and from how many levels.
#[derive(Default)]
pub(crate) struct Losses(Vec<(&'static str, u64)>);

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

/// Why levels could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[error("{}", self.message_with(Hint::to_string))]
pub enum ExportError {
    /// The output failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A level cannot be written in this format, for this reason.
    Unfit(String),
    /// The format writes several files, and was given a place for one.
    NeedsFolder(Export),
    /// A second level came, and this kind of file holds only one.
    HoldsOneLevel(&'static str),
    /// There are more levels than fit.
    TooManyLevels {
        /// What they were to go in, such as `a page`.
        holder: &'static str,
        /// How many fit.
        limit: usize,
    },
    /// The levels of one array differ in size.
    MixedSizes {
        /// The index of the first that differs.
        index: u64,
        /// Its size.
        found: Size,
        /// The size of those before it.
        expected: Size,
    },
    /// A Unity class cannot hold all that a level's answer depends on.
    ChangesAnswer {
        /// The level's name.
        level: Option<String>,
        /// What would be lost.
        lost: Vec<&'static str>,
    },
    /// A Unity class numbers its kinds of cell, and no number is known for this one.
    NoNumberFor(Tile),
    /// A field of a Unity class holds one position, and a level has more or none.
    NotOnePosition {
        /// The field's name.
        field: String,
        /// How many the level has.
        found: usize,
    },
}

impl ExportError {
    /// The option that the message names as a fix.
    pub fn hint(&self) -> Option<Hint> {
        Some(match self {
            Self::Io(_) | Self::Unfit(_) => return None,
            Self::NeedsFolder(_) | Self::HoldsOneLevel(_) => Hint::Folder,
            Self::TooManyLevels { .. } => Hint::FewerLevels,
            Self::MixedSizes { expected, .. } => Hint::OneSize(*expected),
            Self::ChangesAnswer { .. } => Hint::AcceptLosses,
            Self::NoNumberFor(tile) => Hint::legend(format!("NUMBER={}", Square::of(*tile).word())),
            Self::NotOnePosition { field, .. } => Hint::fields(format!("ignore={field}")),
        })
    }

    /// The error as it shows, with its hint as `word` puts it.
    pub fn message_with(&self, word: impl Fn(&Hint) -> String) -> String {
        let fix = self.hint().as_ref().map(word).unwrap_or_default();
        match self {
            Self::Io(error) => error.to_string(),
            Self::Unfit(why) => why.clone(),
            Self::NeedsFolder(format) => {
                format!("the format `{format}` writes several files; {fix}")
            }
            Self::HoldsOneLevel(holder) => {
                format!("{holder} holds one level and there are more; {fix}")
            }
            Self::TooManyLevels { holder, limit } => {
                format!("{holder} has a limit of {} levels; {fix}", grouped(*limit as u64))
            }
            Self::MixedSizes { index, found, expected } => format!(
                "one array holds levels of one size, and level {index} is {found} after levels of \
                 {expected}; {fix}"
            ),
            Self::ChangesAnswer { level, lost } => format!(
                "{} would not be the same puzzle, since the class cannot hold {}; add fields to \
                 the class, or pass {fix}",
                level.as_deref().unwrap_or("a level"),
                lost.join("; ")
            ),
            Self::NoNumberFor(tile) => {
                format!("the class has a number for a {tile}; say which with {fix}")
            }
            Self::NotOnePosition { field, found } => format!(
                "the class's `{field}` holds exactly one position, and a level has {found}; make \
                 it a list, or pass {fix}"
            ),
        }
    }
}
