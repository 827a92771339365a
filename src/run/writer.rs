//! The files of a run or a pack, written into a staged folder.

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use serde::Serialize;

use crate::batch::{Filter, Kept, Rows, Sink};
use crate::format::{Destination, Export, Exporter, OutputFile};
use crate::job::{Error, OutputError};
use crate::measure::Rated;
use crate::store::{CONFIG, LEVELS, STATS, Staged, Written};

/// The formats that were `asked` for, or else the `stored` ones, each once.
pub fn chosen_exports(asked: &[Export], stored: &[Export]) -> Vec<Export> {
    let chosen = if asked.is_empty() { stored } else { asked };
    Export::ALL.iter().copied().filter(|format| chosen.contains(format)).collect()
}

pub struct RunWriter {
    stats: Option<LongFile>,
    levels: Option<LongFile>,
    exporters: Vec<Box<dyn Exporter + Send>>,
    /// Last, so that the files are closed before it clears up.
    staged: Staged,
}

struct LongFile {
    writer: BufWriter<Box<dyn OutputFile>>,
    /// Where it is bound for.
    path: PathBuf,
}

impl LongFile {
    fn create(staged: &Staged, name: &str) -> Result<Self, OutputError> {
        staged.reserve(&[name])?;
        let path = staged.folder.path_of(name);
        let file = staged.destination().create(name).map_err(OutputError::writing(&path))?;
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
        staged: Staged,
        filter: &Filter,
        exports: &[Export],
        title: &str,
    ) -> Result<Self, Error> {
        let file_if =
            |wanted: bool, name| wanted.then(|| LongFile::create(&staged, name)).transpose();
        let stats = file_if(filter.rows != Rows::None, STATS)?;
        let levels = file_if(filter.dump, LEVELS)?;
        let (destination, path) = (staged.destination(), staged.folder.path());
        let begin = |export: &Export| {
            export.begin_in(&destination, title).map_err(OutputError::writing(&path))
        };
        let exporters = exports.iter().map(begin).collect::<Result<_, _>>()?;
        let mut writer = Self { stats, levels, exporters, staged };
        writer.row(filter.header().as_bytes())?;
        Ok(writer)
    }

    /// Adds `config.toml` and the manifest, which gets a list of the folder's files, and moves it
    /// all into place.
    pub fn commit(
        self,
        config: &str,
        manifest_name: &str,
        manifest: &impl Serialize,
    ) -> Result<Written, OutputError> {
        #[derive(Serialize)]
        struct Listed<'a, T> {
            #[serde(flatten)]
            manifest: T,
            files: &'a [String],
        }
        let Self { stats, levels, exporters, staged } = self;
        for LongFile { mut writer, path } in stats.into_iter().chain(levels) {
            writer.flush().map_err(OutputError::writing(&path))?;
        }
        let mut losses = Vec::new();
        for exporter in exporters {
            losses
                .extend(exporter.finish().map_err(OutputError::exporting(&staged.folder.path()))?);
        }
        staged.write(CONFIG, config)?;
        let mut files = staged.files()?;
        let json = serde_json::to_string_pretty(&Listed { manifest, files: &files });
        staged.write(manifest_name, json.expect("manifests are plain data") + "\n")?;
        files.push(manifest_name.to_owned());
        let folder = staged.folder.on_disk().map(PathBuf::from);
        staged.commit(files.clone())?;
        Ok(Written { folder, files, losses })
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
                return Err(OutputError::exporting(&self.staged.folder.path())(error).into());
            }
        }
        Ok(())
    }
}
