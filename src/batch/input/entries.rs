//! An input that has been opened.

use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::files::Role;
use super::portion::Portion;
use super::reading::{Invalid, Reading};
use super::remarks::{Remark, Teller};
use crate::format::{Entry, ReadError, ReadOptions};
use crate::job::{Context, Error};
use crate::store::Source;

/// Every level of an [`Input`](super::Input). An invalid one is an error, or a notice if the input
/// skips them.
pub struct Entries {
    reading: Reading,
    teller: Teller,
    files: Vec<PathBuf>,
    skip_invalid: bool,
}

impl Entries {
    pub(super) fn new(
        sources: Vec<(Source, Role)>,
        options: ReadOptions,
        skip_invalid: bool,
        context: &Context,
    ) -> Self {
        Self {
            files: sources.iter().filter_map(|(source, _)| source.on_disk()).collect(),
            reading: Reading::new(sources, options),
            teller: Teller::new(context),
            skip_invalid,
        }
    }

    /// The files on disk that will be read.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Yields every invalid level as an error, and goes on.
    pub fn with_invalid(mut self) -> impl Iterator<Item = Result<Entry, ReadError>> + Send {
        std::iter::from_fn(move || {
            // Nothing is skipped, so nothing that is told can fail.
            let read = self.reading.next(&mut |remark| drop(self.teller.tell(remark)))?;
            Some(read.map_err(|invalid| invalid.error))
        })
    }

    /// The same levels with none skipped, whatever the input says.
    pub(crate) fn skipping_none(self) -> Self {
        Self { skip_invalid: false, ..self }
    }

    /// A pipeline source of these levels. Without `claims`, theirs may be left out.
    pub(crate) fn in_portions(self, claims: bool) -> impl FnMut(usize) -> Option<Portion> + Send {
        let Self { mut reading, teller, skip_invalid, .. } = self;
        let teller = Arc::new(Mutex::new(teller));
        move |most| Portion::new(Arc::clone(&teller), skip_invalid).fill(&mut reading, most, claims)
    }
}

impl Iterator for Entries {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut told = Ok(());
        loop {
            match self.reading.next(&mut |remark| told = self.teller.tell(remark)) {
                Some(Err(Invalid { error, .. })) if self.skip_invalid => {
                    told = self.teller.tell(Remark::Skipped(error));
                }
                Some(read) => return Some(read.map_err(Error::from)),
                None => return told.err().map(|error| Err(error.into())),
            }
        }
    }
}

impl fmt::Debug for Entries {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Entries").field("files", &self.files).finish_non_exhaustive()
    }
}
