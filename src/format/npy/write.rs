//! Levels as a stack of grids, with what else is known of them in arrays beside it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use engine::grid::Size;
use engine::level::Level;
use engine::level::text::Rating;

use super::array::{Array, write_text};
use super::files;
use super::labels::SetLabels;
use super::rules::Rules;
use crate::format::destination::Subfolder;
use crate::format::export::{ExportError, Exporter, Losses};

const ID_LENGTH: usize = 17;

pub(in crate::format) struct Writer {
    grids: Array,
    indices: Array,
    ids: Array,
    labels: SetLabels,
    rules: Rules,
    /// Begun by the first level that has a cost.
    costs: Option<Array>,
    folder: Subfolder,
    grids_file: Option<PathBuf>,
    size: Option<Size>,
    count: u64,
    losses: Losses,
}

impl Writer {
    /// Writes `grids.npy`, `indices.npy` and so on, or `X.npy` and `X.indices.npy` if the grids' file
    /// is given.
    pub fn new(folder: Subfolder, grids_file: Option<&Path>) -> io::Result<Self> {
        let grids = grids_file.unwrap_or(Path::new(files::GRIDS)).to_string_lossy();
        let ids_file = files::companion(grids_file, files::IDS);
        Ok(Self {
            grids: Array::create(&folder, &grids, "|u1")?,
            indices: Array::create(&folder, &files::indices_file(grids_file), "<u8")?,
            ids: Array::create(&folder, &ids_file, &format!("<U{ID_LENGTH}"))?,
            labels: SetLabels::default(),
            rules: Rules::default(),
            costs: None,
            folder,
            grids_file: grids_file.map(Path::to_owned),
            size: None,
            count: 0,
            losses: Losses::default(),
        })
    }

    fn write_costs(&mut self, level: &Level) -> io::Result<()> {
        let ones = || 1_u16.to_le_bytes().repeat(level.size().squares());
        if self.costs.is_none() && !level.costs().is_empty() {
            let name = files::costs_file(self.grids_file.as_deref());
            let (mut costs, ones) = (Array::create(&self.folder, &name, "<u2")?, ones());
            for _ in 0..self.count {
                costs.write_all(&ones)?;
            }
            self.costs = Some(costs);
        }
        let Some(array) = &mut self.costs else { return Ok(()) };
        let bytes = match level.costs() {
            [] => ones(),
            costs => costs.iter().flat_map(|cost| cost.get().to_le_bytes()).collect(),
        };
        array.write_all(&bytes)
    }
}

impl Exporter for Writer {
    fn write(&mut self, level: &Level, index: u64, _: Option<Rating>) -> Result<(), ExportError> {
        let size = *self.size.get_or_insert(level.size());
        if size != level.size() {
            return Err(ExportError::MixedSizes { index, found: level.size(), expected: size });
        }
        self.grids.write_all(level.codes())?;
        self.indices.write_all(&index.to_le_bytes())?;
        write_text(&mut self.ids, &level.id().to_string(), ID_LENGTH)?;
        self.labels.add(level);
        self.rules.add(level);
        self.write_costs(level)?;
        self.count += 1;
        self.losses.name(level);
        self.losses.fields_but(&SetLabels::FIELDS, level);
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<Vec<String>, ExportError> {
        let (width, height) = self.size.map_or((0, 0), |size| (size.width(), size.height()));
        let shape = format!("({}, {height}, {width})", self.count);
        self.grids.finish(&shape)?;
        if let Some(costs) = self.costs {
            costs.finish(&shape)?;
        }
        for list in [self.indices, self.ids] {
            list.finish(&format!("({},)", self.count))?;
        }
        self.labels.write(&self.folder, self.grids_file.as_deref())?;
        self.rules.write(&self.folder, self.grids_file.as_deref())?;
        Ok(self.losses.notes("a NumPy array"))
    }
}
