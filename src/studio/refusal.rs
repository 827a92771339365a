//! Why a request was not carried out, as the page shows it.

use std::fmt::Display;

use axum::http::StatusCode;
use serde::Serialize;

use crate::job::{Error, InputError, OptionError, OutputError};

#[derive(Serialize)]
pub struct Refusal {
    pub kind: Kind,
    pub message: String,
    /// The field of a form that is wrong.
    field: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Kind {
    Malformed,
    NoToken,
    Forbidden,
    Missing,
    WrongMethod,
    TooLarge,
    Invalid,
    /// The pack is no longer as the page shows it.
    Stale,
    /// A file is in the way, and would give way if the user said so.
    Exists,
    /// The same, of an export that the user has edited.
    Edited,
    Failed,
}

impl Refusal {
    pub fn new(kind: Kind, message: impl Display) -> Self {
        Self { kind, message: message.to_string(), field: None }
    }

    pub fn invalid(message: impl Display) -> Self {
        Self::new(Kind::Invalid, message)
    }

    pub fn about(self, field: &str) -> Self {
        Self { field: Some(field.to_owned()), ..self }
    }

    pub fn status(&self) -> StatusCode {
        match self.kind {
            Kind::Malformed => StatusCode::BAD_REQUEST,
            Kind::NoToken => StatusCode::UNAUTHORIZED,
            Kind::Forbidden => StatusCode::FORBIDDEN,
            Kind::Missing => StatusCode::NOT_FOUND,
            Kind::WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
            Kind::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Kind::Invalid => StatusCode::UNPROCESSABLE_ENTITY,
            Kind::Stale | Kind::Exists | Kind::Edited => StatusCode::CONFLICT,
            Kind::Failed => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let of = |kind| Self::new(kind, &error);
        match &error {
            Error::OutOfBounds(_) | Error::Output(OutputError::OutOfBounds(_)) => {
                of(Kind::Forbidden)
            }
            Error::Input(InputError::Unreadable(_, cause))
                if cause.kind() == std::io::ErrorKind::NotFound =>
            {
                of(Kind::Missing)
            }
            Error::Output(OutputError::Exists(_)) => of(Kind::Exists),
            Error::Output(OutputError::Edited(_)) => of(Kind::Edited),
            Error::Output(OutputError::Occupied(_) | OutputError::PartOfRun(_)) => {
                Self::invalid(format!("{error}; choose another name")).about("path")
            }
            Error::Output(OutputError::Io(..) | OutputError::Busy(_) | OutputError::Claimed(_)) => {
                of(Kind::Failed)
            }
            Error::Read(cause) => Self::invalid(cause),
            Error::Recipe(cause) => {
                Self { field: cause.setting().map(String::from), ..of(Kind::Invalid) }
            }
            Error::Options(OptionError::Expression(field, cause)) => {
                Self::invalid(cause).about(field)
            }
            Error::Options(OptionError::OutOfRange(field, _)) => of(Kind::Invalid).about(field),
            _ => of(Kind::Invalid),
        }
    }
}
