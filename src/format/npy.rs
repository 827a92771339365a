//! NumPy arrays, streamed: a header of fixed length is filled in once the count is known.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use super::export::Losses;
use super::{ExportError, Exporter};
use crate::grid::Size;
use crate::level::Level;
use crate::level::text::Rating;

const HEADER_BYTES: usize = 128;

/// One `.npy` file, in version 1.0 of the format.
struct Array {
    file: BufWriter<File>,
    dtype: &'static str,
}

impl Array {
    fn create(path: &Path, dtype: &'static str) -> io::Result<Self> {
        let mut file = BufWriter::with_capacity(1 << 16, File::create(path)?);
        file.write_all(&[0; HEADER_BYTES])?;
        Ok(Self { file, dtype })
    }

    fn finish(mut self, shape: &str) -> io::Result<()> {
        const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
        const LENGTH: usize = HEADER_BYTES - MAGIC.len() - size_of::<u16>();
        let dict =
            format!("{{'descr': '{}', 'fortran_order': False, 'shape': {shape}}}", self.dtype);
        self.file.rewind()?;
        self.file.write_all(MAGIC)?;
        self.file.write_all(&(LENGTH as u16).to_le_bytes())?;
        writeln!(self.file, "{dict:width$}", width = LENGTH - 1)?;
        self.file.flush()
    }
}

pub(super) struct Writer {
    grids: Array,
    indices: Array,
    /// Begun by the first level that has a cost.
    costs: Option<Array>,
    costs_path: PathBuf,
    size: Option<Size>,
    count: u64,
    losses: Losses,
}

impl Writer {
    /// Writes `grids.npy`, `indices.npy` and `costs.npy`, or `X.npy`, `X.indices.npy` and
    /// `X.costs.npy` if the grids' file is given.
    pub fn new(folder: &Path, grids_file: Option<PathBuf>) -> io::Result<Self> {
        let beside = |name: &str| match &grids_file {
            Some(file) => folder.join(file).with_extension(name),
            None => folder.join(name),
        };
        let grids = folder.join(grids_file.as_deref().unwrap_or(Path::new("grids.npy")));
        Ok(Self {
            grids: Array::create(&grids, "|u1")?,
            indices: Array::create(&beside("indices.npy"), "<u8")?,
            costs: None,
            costs_path: beside("costs.npy"),
            size: None,
            count: 0,
            losses: Losses::default(),
        })
    }

    fn write_costs(&mut self, level: &Level) -> io::Result<()> {
        let ones = || 1_u16.to_le_bytes().repeat(level.size().squares());
        if self.costs.is_none() && !level.costs().is_empty() {
            let (costs, ones) =
                (self.costs.insert(Array::create(&self.costs_path, "<u2")?), ones());
            (0..self.count).try_for_each(|_| costs.file.write_all(&ones))?;
        }
        match (&mut self.costs, level.costs()) {
            (None, _) => Ok(()),
            (Some(array), []) => array.file.write_all(&ones()),
            (Some(array), costs) => {
                costs.iter().try_for_each(|cost| array.file.write_all(&cost.get().to_le_bytes()))
            }
        }
    }
}

impl Exporter for Writer {
    fn write(&mut self, level: &Level, index: u64, _: Option<Rating>) -> Result<(), ExportError> {
        let size = *self.size.get_or_insert(level.size());
        if size != level.size() {
            return Err(ExportError::Unfit(format!(
                "one array holds levels of one size, and level {index} is {} after levels of \
                 {size}; pick one size first, with `filter --where 'width == {} and height == {}'`",
                level.size(),
                size.width(),
                size.height()
            )));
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
        self.costs.map_or(Ok(()), |costs| costs.finish(&shape))?;
        self.indices.finish(&format!("({},)", self.count))?;
        Ok(self.losses.notes("a NumPy array"))
    }
}
