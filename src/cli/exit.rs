//! How a command ends: the one place that maps outcomes to exit codes.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::console;
use crate::run::OutputError;

pub const INTERRUPTED: u8 = 130;

/// What a command that did its work has to say.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    Yes,
    /// A level was unsolvable, nothing matched, a batch fell short or a claim failed.
    No,
}

impl Answer {
    pub fn yes_if(holds: bool) -> Self {
        if holds { Self::Yes } else { Self::No }
    }
}

/// Why a command could not do its work.
#[derive(Debug)]
pub enum Failure {
    /// Bad usage or input.
    Input(String),
    /// Output could not be written.
    Output(String),
    /// Whoever read stdout has seen enough.
    ClosedPipe,
    Interrupted,
}

pub type Outcome = Result<Answer, Failure>;

impl Failure {
    pub fn input(message: impl Display) -> Self {
        Self::Input(message.to_string())
    }

    pub fn reading(path: &Path, error: impl Display) -> Self {
        Self::Input(format!("cannot read {}: {error}", path.display()))
    }

    /// A fault in the config file, which is the first of a recipe's `inputs`.
    pub fn in_config(inputs: &[PathBuf], error: impl Display) -> Self {
        let file = inputs.first().map(|path| path.display().to_string());
        Self::input(error).context(&file.unwrap_or_default())
    }

    /// The same failure, with where it came about put before its message.
    pub fn context(self, place: &str) -> Self {
        match self {
            Self::Input(message) => Self::Input(format!("{place}: {message}")),
            other => other,
        }
    }

    pub fn writing(path: &Path, error: io::Error) -> Self {
        OutputError::io(path)(error).into()
    }
}

/// A bare I/O error is a failed write to stdout. Files name themselves through
/// [`Failure::reading`] and [`Failure::writing`].
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Output(format!("cannot write the output: {error}")),
        }
    }
}

impl From<OutputError> for Failure {
    fn from(error: OutputError) -> Self {
        match error {
            OutputError::Io { ref source, .. } if source.kind() == io::ErrorKind::BrokenPipe => {
                Self::ClosedPipe
            }
            OutputError::Io { .. } | OutputError::Busy(_) => Self::Output(error.to_string()),
            OutputError::Unfit(why) => {
                Self::Input(format!("--export: {}", super::hints::export_error(&why)))
            }
            _ => Self::input(error),
        }
    }
}

pub fn exit_code(outcome: Outcome) -> ExitCode {
    if let Err(Failure::Input(message) | Failure::Output(message)) = &outcome {
        console::error(message);
    }
    ExitCode::from(match outcome {
        Ok(Answer::Yes) | Err(Failure::ClosedPipe) => 0,
        Ok(Answer::No) => 1,
        Err(Failure::Input(_)) => 2,
        Err(Failure::Output(_)) => 3,
        Err(Failure::Interrupted) => INTERRUPTED,
    })
}
