//! The library's errors and notices, with the arguments that fix them.

use std::fmt::Display;
use std::io;

use keymaze::format::Hint;
use keymaze::job::{Error, InputError, Notice, OptionError, OutputError};
use pyo3::PyErr;
use pyo3::exceptions::{PyFileExistsError, PyMemoryError, PyValueError};

pub fn value_error(message: impl Display) -> PyErr {
    PyValueError::new_err(message.to_string())
}

/// The exception that Python's own functions raise for such an error.
pub fn exception(error: Error) -> PyErr {
    let message = message_of(&error);
    match error {
        Error::Input(InputError::Unreadable(_, cause))
        | Error::Output(OutputError::Io(_, cause))
        | Error::Write(cause)
        | Error::Threads(cause) => io::Error::new(cause.kind(), message).into(),
        Error::Output(OutputError::Unfit(_) | OutputError::OwnInput(_)) => value_error(message),
        Error::Output(_) => PyFileExistsError::new_err(message),
        Error::Options(OptionError::TooLargeToHold(_)) => PyMemoryError::new_err(message),
        _ => value_error(message),
    }
}

fn message_of(error: &Error) -> String {
    match error {
        Error::Read(error) => error.message_with(argument),
        Error::Export(error) | Error::Output(OutputError::Unfit(error)) => {
            error.message_with(argument)
        }
        Error::Recipe(error) if error.run_option() == Some("count") => {
            "count is not a setting; give the number of levels as n".into()
        }
        Error::Options(OptionError::Needs(option, other)) => {
            format!("{} needs {other}; add that, or drop it", option.replace('-', "_"))
        }
        Error::Options(OptionError::TooLargeToHold(_)) => format!("{error} with keymaze.stream"),
        Error::Options(OptionError::RecipeBesideLevels) => {
            format!("{error}; drop its settings, or use where=")
        }
        Error::Output(OutputError::Occupied(_) | OutputError::Exists(_)) => {
            format!("{error}; choose another path, or pass force=True to replace keymaze's own")
        }
        Error::Output(OutputError::Revised(_)) => format!("{error}; choose another path"),
        Error::Output(
            OutputError::Edited(_) | OutputError::PerhapsEdited(_) | OutputError::Foreign(_),
        ) => {
            format!("{error}; move it away, or choose another path")
        }
        _ => error.to_string(),
    }
}

pub fn notice(notice: &Notice) -> String {
    match notice {
        Notice::ReadWarning(error) | Notice::Skipped(error) => error.message_with(argument),
        Notice::WantsUnsolvable => format!("{notice}; pass include_unsolvable=True"),
        Notice::LabelsOverShares => format!("{notice}; drop splits="),
        Notice::HeldOut { .. } => {
            format!(
                "{notice}; pass split=\"all\" to play them all, or split=\"train\" if you mean it"
            )
        }
        Notice::SplitOfFew { by_layout: true, .. } => {
            format!("{notice}; let the walls vary more, or pass split_by=\"level\"")
        }
        _ => notice.to_string(),
    }
}

/// The argument of `keymaze.read` that a hint stands for.
pub fn argument(hint: &Hint) -> String {
    match hint {
        Hint::Format(name) => format!("format={name:?}"),
        Hint::Legend(Some(entries)) => format!("legend={entries:?}"),
        Hint::Legend(None) => "legend=".into(),
        Hint::Mechanics(names) => format!("mechanics=\"{names}\""),
        Hint::Spaces(Some(spaces)) => format!("spaces=\"{spaces}\""),
        Hint::Spaces(None) => "spaces=\"floor\" or \"separator\"".into(),
        Hint::Place(tile, Some(pos)) => format!("{tile}_at=({}, {})", pos.x, pos.y),
        Hint::Place(tile, None) => format!("{tile}_at=(x, y)"),
        Hint::TileWidth(width) => format!("tile_width={width}"),
        Hint::GridField(Some(name)) => format!("grid_field={name:?}"),
        Hint::GridField(None) => "grid_field=".into(),
        Hint::Pad => "pad=\"floor\" or \"wall\"".into(),
        Hint::EndsAtGaps => "ends_at_gaps=True".into(),
        Hint::Origin => "origin=".into(),
        Hint::Fields(Some(entries)) => format!("fields={entries:?}"),
        Hint::Fields(None) => "fields=".into(),
        _ => hint.to_string(),
    }
}
