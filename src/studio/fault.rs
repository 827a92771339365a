//! A fault in a file, with its hints as buttons that read the file another way.

use serde::Serialize;

use crate::format::{Hint, Pad, ReadError, Spaces};

#[derive(Debug, Serialize)]
pub struct Fault {
    pub message: String,
    pub fixes: Vec<Fix>,
}

/// A button, and the value that it gives one of the options of reading.
#[derive(Debug, Serialize)]
pub struct Fix {
    label: String,
    option: &'static str,
    value: String,
}

impl Fault {
    pub fn new(error: &ReadError) -> Self {
        Self { message: error.to_string(), fixes: error.fault().hints().flat_map(fixes).collect() }
    }
}

fn fixes(hint: &Hint) -> Vec<Fix> {
    let fix = |label: String, option, value: &str| Fix { label, option, value: value.to_owned() };
    let spaces = |spaces: Spaces| fix(format!("Read a space as {spaces}"), "spaces", spaces.name());
    let pad = |pad: Pad| fix(format!("Fill short rows with {}", pad.name()), "pad", pad.name());
    match hint {
        Hint::Format(name) => vec![fix(format!("Read it as {name}"), "format", name)],
        Hint::Legend(Some(entries)) => vec![fix(format!("Read {entries}"), "legend", entries)],
        Hint::Fields(Some(entries)) if !entries.contains("FIELD") => {
            vec![fix(format!("Read {entries}"), "fields", entries)]
        }
        Hint::Spaces(Some(meaning)) => vec![spaces(*meaning)],
        Hint::Spaces(None) => Spaces::ALL.map(spaces).into(),
        Hint::Pad => Pad::ALL.map(pad).into(),
        Hint::EndsAtGaps => vec![fix("Start and end at the gaps".into(), "endsAtGaps", "true")],
        // The user draws a missing piece, and types a legend or the names of fields.
        _ => Vec::new(),
    }
}
