//! How a command ends: the one place that maps outcomes to exit codes.

use std::io;
use std::process::ExitCode;

use super::{advice, console};
use crate::batch::Totals;
use crate::job::{Error, Notice, OutputError};

pub const INTERRUPTED: u8 = 130;

/// What a command that did its work has to say.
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
pub enum Failure {
    /// Bad usage or input, or input past a limit.
    Input(String),
    /// Output could not be written.
    Output(String),
    /// Whoever read stdout has seen enough.
    ClosedPipe,
    Interrupted,
}

pub type Outcome = Result<Answer, Failure>;

impl Failure {
    pub fn usage(message: impl Into<String>) -> Self {
        Self::Input(message.into())
    }
}

/// The outcome of a command that went through every level. To be undecided is no answer.
pub fn outcome_of(totals: Totals) -> Outcome {
    match totals.undecided {
        0 => Ok(Answer::yes_if(totals.failed == 0)),
        levels => Err(Failure::usage(Notice::Undecided(levels).to_string())),
    }
}

/// A bare I/O error is a failed write to stdout.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Error::Write(error).into()
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match &error {
            Error::Cancelled => Self::Interrupted,
            Error::Write(cause) | Error::Output(OutputError::Io(_, cause))
                if cause.kind() == io::ErrorKind::BrokenPipe =>
            {
                Self::ClosedPipe
            }
            Error::Write(_)
            | Error::Output(OutputError::Io(..) | OutputError::Busy(_) | OutputError::Claimed(_)) => {
                Self::Output(advice::error(&error))
            }
            _ => Self::Input(advice::error(&error)),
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
