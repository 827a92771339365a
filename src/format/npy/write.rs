//! NumPy arrays, streamed: a header of fixed length is filled in once the count is known.

use std::io::{self, Seek, Write};
use std::path::Path;

use super::files::{self, MAGIC};
use crate::format::destination::{OutputFile, Subfolder};
use crate::format::export::{ExportError, Exporter, Losses};
use crate::grid::Size;
use crate::level::Level;
use crate::level::text::Rating;

const HEADER_BYTES: usize = 128;

/// One `.npy` file, in version 1.0 of the format.
struct Array {
    file: Box<dyn OutputFile>,
    dtype: &'static str,
}

impl Array {
    fn create(folder: &Subfolder, name: &str, dtype: &'static str) -> io::Result<Self> {
        let mut file = folder.create(name)?;
        file.write_all(&[0; HEADER_BYTES])?;
        Ok(Self { file, dtype })
    }

    fn finish(mut self, shape: &str) -> io::Result<()> {
        const VERSION: [u8; 2] = [1, 0];
        const LENGTH: usize = HEADER_BYTES - MAGIC.len() - VERSION.len() - size_of::<u16>();
        let dict =
            format!("{{'descr': '{}', 'fortran_order': False, 'shape': {shape}}}", self.dtype);
        self.file.rewind()?;
        self.file.write_all(MAGIC)?;
        self.file.write_all(&VERSION)?;
        self.file.write_all(&(LENGTH as u16).to_le_bytes())?;
        writeln!(self.file, "{dict:width$}", width = LENGTH - 1)?;
        self.file.flush()
    }
}

pub(in crate::format) struct Writer {
    grids: Array,
    indices: Array,
    /// Begun by the first level that has a cost.
    costs: Option<Array>,
    folder: Subfolder,
    costs_file: String,
    size: Option<Size>,
    count: u64,
    losses: Losses,
}

impl Writer {
    /// Writes `grids.npy`, `indices.npy` and `costs.npy`, or `X.npy`, `X.indices.npy` and
    /// `X.costs.npy` if the grids' file is given.
    pub fn new(folder: Subfolder, grids_file: Option<&Path>) -> io::Result<Self> {
        let grids = grids_file.unwrap_or(Path::new(files::GRIDS)).to_string_lossy();
        Ok(Self {
            grids: Array::create(&folder, &grids, "|u1")?,
            indices: Array::create(&folder, &files::indices_file(grids_file), "<u8")?,
            costs: None,
            folder,
            costs_file: files::costs_file(grids_file),
            size: None,
            count: 0,
            losses: Losses::default(),
        })
    }

    fn write_costs(&mut self, level: &Level) -> io::Result<()> {
        let ones = || 1_u16.to_le_bytes().repeat(level.size().squares());
        if self.costs.is_none() && !level.costs().is_empty() {
            let (mut costs, ones) = (Array::create(&self.folder, &self.costs_file, "<u2")?, ones());
            for _ in 0..self.count {
                costs.file.write_all(&ones)?;
            }
            self.costs = Some(costs);
        }
        let Some(array) = &mut self.costs else { return Ok(()) };
        let bytes = match level.costs() {
            [] => ones(),
            costs => costs.iter().flat_map(|cost| cost.get().to_le_bytes()).collect(),
        };
        array.file.write_all(&bytes)
    }
}

impl Exporter for Writer {
    fn write(&mut self, level: &Level, index: u64, _: Option<Rating>) -> Result<(), ExportError> {
        let size = *self.size.get_or_insert(level.size());
        if size != level.size() {
            return Err(ExportError::MixedSizes { index, found: level.size(), expected: size });
        }
        self.grids.file.write_all(level.codes())?;
        self.indices.file.write_all(&index.to_le_bytes())?;
        self.write_costs(level)?;
        self.count += 1;
        self.losses.door_rule(level);
        self.losses.name(level);
        self.losses.fields(level);
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<Vec<String>, ExportError> {
        let (width, height) = self.size.map_or((0, 0), |size| (size.width(), size.height()));
        let shape = format!("({}, {height}, {width})", self.count);
        self.grids.finish(&shape)?;
        if let Some(costs) = self.costs {
            costs.finish(&shape)?;
        }
        self.indices.finish(&format!("({},)", self.count))?;
        Ok(self.losses.notes("a NumPy array"))
    }
}
