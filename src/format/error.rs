//! A fault in a file.

use std::fmt;
use std::sync::Arc;

use super::ParseError;

/// Why a file, or one level of it, could not be read. It shows as
/// `file:line:column: what is wrong; how to mend it`.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    file: Arc<str>,
    fault: ParseError,
}

impl ReadError {
    pub(crate) fn new(file: &Arc<str>, fault: ParseError) -> Self {
        Self { file: Arc::clone(file), fault }
    }

    /// The file's path.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// What is wrong, and where in the file.
    pub fn fault(&self) -> &ParseError {
        &self.fault
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.file)?;
        if let Some(line) = self.fault.line() {
            write!(f, ":{line}")?;
            self.fault.column().map_or(Ok(()), |column| write!(f, ":{column}"))?;
        }
        write!(f, ": {}", self.fault.message())
    }
}
