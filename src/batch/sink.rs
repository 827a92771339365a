//! What a batch hands on.

use std::io::{BufWriter, Write};

use engine::level::Level;
use engine::measure::{Datum, Rated};

use crate::job::Error;

/// Where a batch's rows and levels go. Each call brings a whole one, by default to drop it.
pub trait Sink: Send + 'static {
    fn row(&mut self, _csv: &[u8]) -> Result<(), Error> {
        Ok(())
    }

    fn level(&mut self, _kept: Kept) -> Result<(), Error> {
        Ok(())
    }
}

/// A kept level, in the forms that the filter was asked for.
pub struct Kept<'a> {
    pub text: &'a [u8],
    pub sort_key: Option<f64>,
    pub whole: Option<&'a (Level, Option<Rated>)>,
    /// One for each column.
    pub data: &'a [Datum],
}

/// A sink for a batch of which only the counts are wanted.
pub struct Discard;

impl Sink for Discard {}

/// A sink that writes whatever it is given to the caller's stream.
pub struct Stream(BufWriter<Box<dyn Write + Send>>);

impl Stream {
    pub fn new(out: impl Write + Send + 'static) -> Self {
        Self(BufWriter::with_capacity(1 << 16, Box::new(out)))
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.0.write_all(bytes).map_err(Error::Write)
    }

    pub fn finish(mut self) -> Result<(), Error> {
        self.0.flush().map_err(Error::Write)
    }
}

impl Sink for Stream {
    fn row(&mut self, csv: &[u8]) -> Result<(), Error> {
        self.write(csv)
    }

    fn level(&mut self, kept: Kept) -> Result<(), Error> {
        self.write(kept.text)
    }
}
