//! One array, streamed: a header of fixed length is filled in once the count is known.

use std::io::{self, Seek, Write};

use super::files::MAGIC;
use crate::format::destination::{OutputFile, Subfolder};

const HEADER_BYTES: usize = 128;

/// One `.npy` file, in version 1.0 of the format.
pub(super) struct Array {
    file: Box<dyn OutputFile>,
    dtype: String,
}

impl Array {
    pub fn create(folder: &Subfolder, name: &str, dtype: &str) -> io::Result<Self> {
        let mut file = folder.create(name)?;
        file.write_all(&[0; HEADER_BYTES])?;
        Ok(Self { file, dtype: dtype.to_owned() })
    }

    pub fn finish(mut self, shape: &str) -> io::Result<()> {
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

impl Write for Array {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Appends an item to an array of text that is `width` characters wide.
pub(super) fn write_text(array: &mut Array, text: &str, width: usize) -> io::Result<()> {
    let characters = text.chars().map(u32::from).chain(std::iter::repeat(0)).take(width);
    array.write_all(bytemuck::cast_slice(&Vec::from_iter(characters.map(u32::to_le))))
}
