//! A fault in a file.

use std::fmt;
use std::sync::Arc;

use crate::format::text::{Hint, ParseError};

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

    /// The error as it shows, with each hint as `word` puts it.
    pub fn message_with(&self, word: impl Fn(&Hint) -> String) -> String {
        let (file, message) = (&self.file, self.fault.message_with(word));
        match (self.fault.line(), self.fault.column()) {
            (Some(line), Some(column)) => format!("{file}:{line}:{column}: {message}"),
            (Some(line), None) => format!("{file}:{line}: {message}"),
            (None, _) => format!("{file}: {message}"),
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message_with(Hint::to_string))
    }
}
