//! A level drawn in part, with the rest left to the generator.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::level::text;

/// Room for the largest grid, in UTF-16 and with a gap after every tile.
const MOST_BYTES: u64 = 80 << 20;

#[derive(Debug)]
pub(in crate::generate) struct Template {
    /// Its text ends in a line feed, which is what tells it from a path.
    pub drawing: text::Template,
    pub path: Option<PathBuf>,
}

impl Template {
    /// Reads `value`: the drawing itself if it holds a line break, or else its path from `folder`.
    pub fn load(value: &str, folder: &Path) -> Result<Self, String> {
        let Some(path) = Self::path_in(value, folder) else { return Self::parse(value, None) };
        let shown = path.display().to_string();
        let text = read_text(&path).map_err(|error| format!("cannot read {shown}: {error}"))?;
        Self::parse(&text, Some(path)).map_err(|problem| format!("{shown}: {problem}"))
    }

    /// The file that `value` names, unless it is the drawing itself.
    pub fn path_in(value: &str, folder: &Path) -> Option<PathBuf> {
        (!value.contains('\n')).then(|| folder.join(value))
    }

    fn parse(text: &str, path: Option<PathBuf>) -> Result<Self, String> {
        let drawing = text::read_template(text).map_err(|error| error.to_string())?;
        if !drawing.open.contains(&true) {
            return Err("nothing is left to the generator; mark its squares with `?`".into());
        }
        Ok(Self { drawing, path })
    }
}

/// The text of a recipe or a template, in whatever encoding it was saved.
pub(super) fn read_text(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(io::Error::other("the file is past the limit of 80 MiB"));
    }
    Ok(text::decode(&bytes))
}
