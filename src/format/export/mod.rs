//! Writing a stream of levels in any format.

mod files;
mod losses;

use std::fmt;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;

pub(super) use files::{Folder, slug};
pub(super) use losses::Losses;

use super::{Class, json, npy, sheet, text, tiled, unity};
use crate::level::Level;
use crate::level::text::{Legend, Rating, quoted};
use crate::words::suggest;

/// A format that levels can be written in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Export {
    Text,
    Json,
    Jsonl,
    Csv,
    Npy,
    Unity,
    Tiled,
}

/// Takes levels one at a time, and holds none of them.
pub(crate) trait Exporter {
    /// Writes the level at `index` of its sequence. An unsolvable level has no `rating`.
    fn write(
        &mut self,
        level: &Level,
        index: u64,
        rating: Option<Rating>,
    ) -> Result<(), ExportError>;

    /// Completes the output, and returns notes on what the format could not hold.
    fn finish(self: Box<Self>) -> Result<Vec<String>, ExportError>;
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ExportError {
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The level cannot be written in this format.
    #[error("{0}")]
    Unfit(String),
}

/// The choices that `convert` adds to a format.
#[derive(Debug, Clone, Default)]
pub(crate) struct Style {
    /// The alphabet of text and CSV.
    pub legend: Legend,
    /// The user's own Unity class.
    pub class: Option<Class>,
    /// The file of NumPy grids, if not `grids.npy`.
    pub grids_file: Option<PathBuf>,
}

impl Export {
    pub const ALL: [Self; 7] =
        [Self::Text, Self::Json, Self::Jsonl, Self::Csv, Self::Npy, Self::Unity, Self::Tiled];

    pub const fn name(self) -> &'static str {
        ["text", "json", "jsonl", "csv", "npy", "unity", "tiled"][self as usize]
    }

    /// Begins writing among the other files of a run or pack called `title`.
    pub fn begin_in(self, folder: &Path, title: &str) -> io::Result<Box<dyn Exporter + Send>> {
        let own = folder.join(self.name());
        let shares = matches!(self, Self::Json | Self::Jsonl | Self::Npy);
        self.begin_folder(if shares { folder } else { &own }, title, Style::default())
    }

    /// Begins writing files straight into `folder`.
    pub fn begin_folder(
        self,
        folder: &Path,
        title: &str,
        style: Style,
    ) -> io::Result<Box<dyn Exporter + Send>> {
        let file = || File::create(folder.join(format!("levels.{self}"))).map(BufWriter::new);
        let files = Folder::create(folder)?;
        Ok(match self {
            Self::Json => Box::new(json::Writer::document(file()?)),
            Self::Jsonl => Box::new(json::Writer::lines(file()?)),
            Self::Text => Box::new(files.of_each("txt", text::Drawing(style.legend))),
            Self::Csv => Box::new(files.of_each("csv", sheet::Drawing(style.legend))),
            Self::Tiled => Box::new(tiled::begin(files)?),
            Self::Npy => Box::new(npy::Writer::new(folder, style.grids_file)?),
            Self::Unity => Box::new(unity::Writer::new(files, title, style.class)?),
        })
    }

    /// Begins writing to one stream, unless the format needs a folder.
    pub fn begin_stream<'a>(
        self,
        out: &'a mut dyn Write,
        style: Style,
    ) -> Option<Box<dyn Exporter + 'a>> {
        Some(match self {
            Self::Json => Box::new(json::Writer::document(out)),
            Self::Jsonl => Box::new(json::Writer::lines(out)),
            Self::Text => Box::new(files::Stream::new(out, text::Drawing(style.legend))),
            Self::Csv => Box::new(files::Stream::new(out, sheet::Drawing(style.legend))),
            Self::Npy | Self::Unity | Self::Tiled => return None,
        })
    }
}

/// A format that turns each level into bytes of its own.
pub(super) trait Draw {
    /// Who drops what is lost: `a CSV grid`.
    const HOLDER: &str;
    /// What stands between two levels in one file, if a file can hold more than one.
    const BETWEEN: Option<&str> = None;

    fn draw(
        &self,
        level: &Level,
        rating: Option<Rating>,
        losses: &mut Losses,
    ) -> Result<Vec<u8>, ExportError>;
}

impl fmt::Display for Export {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Text that names no format.
#[derive(Debug, thiserror::Error)]
#[error("{} is not a format; {}", quoted(.0), suggest(.0, Export::ALL.map(Export::name)))]
pub(crate) struct UnknownFormat(String);

/// A format's name or its extension, in any case.
impl FromStr for Export {
    type Err = UnknownFormat;

    fn from_str(text: &str) -> Result<Self, UnknownFormat> {
        let lower = text.trim().to_lowercase();
        let name = match lower.as_str() {
            "txt" => "text",
            "ndjson" => "jsonl",
            "numpy" => "npy",
            "asset" => "unity",
            "tmx" => "tiled",
            name => name,
        };
        let named = Self::ALL.into_iter().find(|format| format.name() == name);
        named.ok_or_else(|| UnknownFormat(text.to_owned()))
    }
}
