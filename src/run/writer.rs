//! The files of a run, written as its levels come.

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use engine::measure::Rated;

use super::summary::RunSummary;
use crate::batch::{Filter, Kept, Rows, Sink};
use crate::format::{Destination, Export, Exporter, OutputFile};
use crate::job::{Error, OutputError};
use crate::store::{CONFIG, Folder, LEVELS, STATS, SUMMARY};

pub struct RunWriter {
    stats: Option<LongFile>,
    levels: Option<LongFile>,
    exporters: Vec<Box<dyn Exporter + Send>>,
    new: Folder,
    /// Where the files are bound for.
    home: Folder,
}

struct LongFile {
    writer: BufWriter<Box<dyn OutputFile>>,
    /// Where it is bound for.
    path: PathBuf,
}

impl LongFile {
    fn create((new, home): (&Folder, &Folder), name: &str) -> Result<Self, OutputError> {
        let path = home.path_of(name);
        let file = new.destination().create(name).map_err(OutputError::writing(&path))?;
        Ok(Self { writer: BufWriter::with_capacity(1 << 18, file), path })
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) -> Result<(), OutputError> {
        self.writer.write_all(bytes).map_err(OutputError::writing(&self.path))
    }
}

impl RunWriter {
    /// Begins the files that `filter` will fill. `title` names the levels in `exports`.
    pub fn new(
        folders @ (new, home): (&Folder, &Folder),
        filter: &Filter,
        exports: &[Export],
        title: &str,
    ) -> Result<Self, Error> {
        let file_if =
            |wanted: bool, name| wanted.then(|| LongFile::create(folders, name)).transpose();
        let stats = file_if(filter.rows != Rows::None, STATS)?;
        let levels = file_if(filter.dump, LEVELS)?;
        let (destination, path) = (new.destination(), home.path());
        let begin = |export: &Export| {
            export.begin_in(&destination, title).map_err(OutputError::writing(&path))
        };
        let exporters = exports.iter().map(begin).collect::<Result<_, _>>()?;
        let mut writer = Self { stats, levels, exporters, new: new.clone(), home: home.clone() };
        writer.row(filter.header().as_bytes())?;
        Ok(writer)
    }

    /// Adds the config and the summary, and returns all the files and what the exports lost.
    pub fn finish(
        self,
        config: &str,
        mut summary: RunSummary,
    ) -> Result<(Vec<String>, Vec<String>), OutputError> {
        let Self { stats, levels, exporters, new, home } = self;
        for LongFile { mut writer, path } in stats.into_iter().chain(levels) {
            writer.flush().map_err(OutputError::writing(&path))?;
        }
        let mut losses = Vec::new();
        for exporter in exporters {
            losses.extend(exporter.finish().map_err(OutputError::exporting(&home.path()))?);
        }
        let write = |name, text: &str| {
            new.destination()
                .write(name, text.as_bytes())
                .map_err(OutputError::writing(&home.path_of(name)))
        };
        write(CONFIG, config)?;
        summary.files = new.all_files().map_err(OutputError::writing(&home.path()))?;
        write(
            SUMMARY,
            &(serde_json::to_string_pretty(&summary).expect("it is plain data") + "\n"),
        )?;
        summary.files.push(SUMMARY.to_owned());
        Ok((summary.files, losses))
    }
}

impl Sink for RunWriter {
    #[inline]
    fn row(&mut self, csv: &[u8]) -> Result<(), Error> {
        if let Some(stats) = &mut self.stats {
            stats.write(csv)?;
        }
        Ok(())
    }

    #[inline]
    fn level(&mut self, kept: Kept) -> Result<(), Error> {
        if let Some(levels) = &mut self.levels {
            levels.write(kept.text)?;
        }
        let Some((level, rated)) = kept.whole else { return Ok(()) };
        let (index, rating) =
            (level.labels().index.unwrap_or(0), rated.as_ref().map(Rated::rating));
        for exporter in &mut self.exporters {
            if let Err(error) = exporter.write(level, index, rating) {
                return Err(OutputError::exporting(&self.home.path())(error).into());
            }
        }
        Ok(())
    }
}
