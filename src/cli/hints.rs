//! The library's errors, with their hints worded as flags.

use crate::format::{ExportError, Hint, ParseError, ReadError};

/// A fault in a file, with its place and the flags that mend it.
pub fn read_error(error: &ReadError) -> String {
    error.message_with(flag)
}

/// A fault without its place, and the flags that mend it.
pub fn fault(fault: &ParseError) -> String {
    fault.message_with(flag)
}

/// Why levels do not fit a format, and the flags that mend it.
pub fn export_error(error: &ExportError) -> String {
    match error {
        ExportError::NeedsFolder(format) => {
            format!("--to {format} writes several files; {}", flag(&Hint::Folder))
        }
        _ => error.message_with(flag),
    }
}

/// The flag that a hint stands for.
pub fn flag(hint: &Hint) -> String {
    match hint {
        Hint::Format(name) => format!("--input-format {name}"),
        Hint::Legend(Some(entries)) => format!("--legend '{}'", entries.replace('\'', r"'\''")),
        Hint::Legend(None) => "--legend".into(),
        Hint::Spaces(Some(spaces)) => format!("--spaces {spaces}"),
        Hint::Spaces(None) => "--spaces floor|separator".into(),
        Hint::Place(tile, Some(pos)) => format!("--{tile}-at {pos}"),
        Hint::Place(tile, None) => format!("--{tile}-at X,Y"),
        Hint::Pad => "--pad floor|wall".into(),
        Hint::EndsAtGaps => "--ends-at-gaps".into(),
        Hint::Origin => "--origin".into(),
        Hint::Fields(Some(entries)) => format!("--fields {entries}"),
        Hint::Fields(None) => "--fields".into(),
        Hint::Unpack => "unpack it, or pipe it in with `zcat FILE |`".into(),
        Hint::Folder => "name a folder with --output".into(),
        Hint::OneSize(size) => format!(
            "pick one size first, with `filter --where 'width == {} and height == {}'`",
            size.width(),
            size.height()
        ),
        Hint::AcceptLosses => "--accept-losses".into(),
        Hint::FewerLevels => "choose some first, with `pack --from` or `filter --top`".into(),
    }
}
