//! The library's errors, with their hints worded as flags.

use crate::format::{ExportError, ParseError, ReadError};

/// A fault in a file, with its place and the flags that mend it.
pub fn read_error(error: &ReadError) -> String {
    error.to_string()
}

/// A fault without its place, and the flags that mend it.
pub fn fault(fault: &ParseError) -> String {
    fault.message().to_owned()
}

/// Why levels do not fit a format, and the flags that mend it.
pub fn export_error(error: &ExportError) -> String {
    error.to_string()
}
