//! The files of a run or a pack, written into a staged folder.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use serde::Serialize;

use super::{OutputError, StagedFolder};
use crate::batch::{Kept, Rows, Sieve};
use crate::format::{Export, Exporter};
use crate::measure::Rated;

pub const LEVELS: &str = "levels.txt";
pub const STATS: &str = "stats.csv";
pub const SUMMARY: &str = "summary.json";
pub const PACK: &str = "pack.json";

pub struct RunWriter {
    stats: Option<Stream>,
    levels: Option<Stream>,
    exporters: Vec<Box<dyn Exporter + Send>>,
    /// Last, so that the files are closed before it clears up.
    folder: StagedFolder,
}

struct Stream {
    writer: BufWriter<File>,
    /// Where it is bound for.
    path: PathBuf,
}

impl Stream {
    fn create(folder: &StagedFolder, name: &str) -> Result<Self, OutputError> {
        folder.reserve(&[name])?;
        let path = folder.path().join(name);
        let file = File::create(folder.staging().join(name)).map_err(OutputError::io(&path))?;
        Ok(Self { writer: BufWriter::with_capacity(1 << 18, file), path })
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) -> Result<(), OutputError> {
        self.writer.write_all(bytes).map_err(OutputError::io(&self.path))
    }
}

impl RunWriter {
    /// Begins the files that `sieve` will fill. `title` names the levels in `exports`.
    pub fn new(
        folder: StagedFolder,
        sieve: &Sieve,
        exports: &[Export],
        title: &str,
    ) -> Result<Self, OutputError> {
        let stats =
            (sieve.rows != Rows::None).then(|| Stream::create(&folder, STATS)).transpose()?;
        let levels = sieve.dump.then(|| Stream::create(&folder, LEVELS)).transpose()?;
        let begin = |export: &Export| {
            export.begin_in(&folder.staging(), title).map_err(OutputError::io(folder.path()))
        };
        let exporters = exports.iter().map(begin).collect::<Result<_, _>>()?;
        let mut writer = Self { stats, levels, exporters, folder };
        writer.row(sieve.header().as_bytes())?;
        Ok(writer)
    }

    #[inline]
    pub fn row(&mut self, csv: &[u8]) -> Result<(), OutputError> {
        self.stats.as_mut().map_or(Ok(()), |stats| stats.write(csv))
    }

    #[inline]
    pub fn level(&mut self, kept: Kept) -> Result<(), OutputError> {
        self.levels.as_mut().map_or(Ok(()), |levels| levels.write(kept.text))?;
        let Some((level, rated)) = kept.whole else { return Ok(()) };
        for exporter in &mut self.exporters {
            let written = exporter.write(
                level,
                level.labels().index.unwrap_or(0),
                rated.as_ref().map(Rated::rating),
            );
            written.map_err(OutputError::export(self.folder.path()))?;
        }
        Ok(())
    }

    /// Adds `config.toml` and the manifest, which gets a list of the folder's files, and moves it
    /// all into place. Returns those files, and notes on what the exports could not hold.
    pub fn commit(
        self,
        config: &str,
        manifest_name: &str,
        manifest: &impl Serialize,
    ) -> Result<(Vec<String>, Vec<String>), OutputError> {
        #[derive(Serialize)]
        struct Listed<'a, T> {
            #[serde(flatten)]
            manifest: T,
            files: &'a [String],
        }
        for Stream { mut writer, path } in self.stats.into_iter().chain(self.levels) {
            writer.flush().map_err(OutputError::io(&path))?;
        }
        let notes: Result<Vec<_>, _> =
            self.exporters.into_iter().map(|exporter| exporter.finish()).collect();
        let notes = notes.map_err(OutputError::export(self.folder.path()))?.concat();
        self.folder.write(super::config::CONFIG, config)?;
        let mut files = self.folder.files()?;
        let json = serde_json::to_string_pretty(&Listed { manifest, files: &files })
            .expect("manifests are plain data");
        self.folder.write(manifest_name, json + "\n")?;
        files.push(manifest_name.to_owned());
        self.folder.commit(files.clone())?;
        Ok((files, notes))
    }
}
