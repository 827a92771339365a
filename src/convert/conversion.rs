//! Levels on their way from an input to a format.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use engine::measure::{Rated, rate};
use serde::Serialize;

use super::options::{ConvertOptions, Target};
use crate::batch::{Entries, Input};
use crate::format::text::decode;
use crate::format::{Export, ExportError, Exporter, Format, Legend, ReadError, Style, UnityClass};
use crate::job::{Context, Error, InputError, OutputError};
use crate::store::Source;

/// What came of a conversion.
#[derive(Debug, Clone, Default, Serialize)]
#[non_exhaustive]
pub struct ConvertReport {
    /// The levels written.
    pub levels: u64,
    /// A sentence for each thing that the format could not hold.
    pub losses: Vec<String>,
    /// Files of an earlier, longer export into the same folder, which would be read along with the
    /// new ones.
    pub leftovers: Vec<String>,
}

pub struct Conversion<'a> {
    pub options: &'a ConvertOptions,
    pub style: Style,
    pub title: String,
    /// The files that are read, and must not be overwritten.
    pub inputs: Vec<PathBuf>,
    entries: Entries,
    pub context: &'a Context,
}

impl<'a> Conversion<'a> {
    pub fn begin(
        input: &Input,
        options: &'a ConvertOptions,
        context: &'a Context,
    ) -> Result<Self, Error> {
        options.check()?;
        let entries = input.open(context)?;
        let legend = match &options.write_legend {
            Some(legend) => legend.clone(),
            None if entries.files().iter().any(|file| Format::has_numbered_tiles(file)) => {
                Legend::default()
            }
            None => input.options.legend.clone(),
        };
        let mut style = Style { legend, ..Style::default() };
        let mut inputs = [entries.files(), &options.also_read].concat();
        if let Some(asset) = &options.like {
            let class = style.class.insert(class_like(asset, input)?);
            if options.accept_losses {
                class.accept_losses();
            }
            inputs.extend(asset.on_disk());
        }
        let title = options.name.clone().unwrap_or_else(|| input.title());
        Ok(Self { options, style, title, inputs, entries, context })
    }

    /// Writes to `out`, which is the file at `path` if there is one.
    pub fn write_stream(
        self,
        out: &mut dyn Write,
        path: Option<&Path>,
    ) -> Result<ConvertReport, Error> {
        match self.options.to {
            Target::Levels(format) => {
                let exporter = format.begin_stream(out, self.style.clone());
                let exporter = exporter.ok_or(Error::Export(ExportError::NeedsFolder(format)))?;
                self.copy(format, exporter, path)
            }
            #[cfg(feature = "pages")]
            Target::Page => {
                let (levels, page) =
                    crate::view::playable(self.entries, &self.title, self.context)?;
                let written = out.write_all(page.as_bytes()).and_then(|()| out.flush());
                written.map_err(|error| failure(error.into(), path))?;
                Ok(ConvertReport { levels, ..ConvertReport::default() })
            }
        }
    }

    /// Hands every level to `exporter`, which writes to `path` if there is one.
    pub fn copy(
        self,
        format: Export,
        mut exporter: Box<dyn Exporter + '_>,
        path: Option<&Path>,
    ) -> Result<ConvertReport, Error> {
        let mut levels = 0;
        for entry in self.entries {
            self.context.stop_if_cancelled()?;
            let entry = entry?;
            let rated = if format.holds_rating() {
                rate(&entry.level, self.context.solver())
            } else {
                None
            };
            let index = entry.level.labels().index.unwrap_or(entry.position);
            let written = exporter.write(&entry.level, index, rated.as_ref().map(Rated::rating));
            written.map_err(|error| failure(error, path))?;
            levels += 1;
        }
        let losses = exporter.finish().map_err(|error| failure(error, path))?;
        Ok(ConvertReport { levels, losses, leftovers: Vec::new() })
    }
}

fn failure(error: ExportError, path: Option<&Path>) -> Error {
    match (error, path) {
        (ExportError::Io(error), Some(path)) => OutputError::Io(path.to_owned(), error).into(),
        (ExportError::Io(error), None) => Error::Write(error),
        (unfit, _) => Error::Export(unfit),
    }
}

fn class_like(asset: &Source, input: &Input) -> Result<UnityClass, Error> {
    let mut bytes = Vec::new();
    let read = asset.open().and_then(|mut file| file.read_to_end(&mut bytes));
    read.map_err(InputError::reading(asset.name()))?;
    let class = UnityClass::like(&decode(&bytes), &input.options.fields, &input.options.legend);
    Ok(class.map_err(|fault| ReadError::new(&asset.name().to_string_lossy().into(), fault))?)
}
