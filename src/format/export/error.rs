//! Why levels were not written.

use std::io;

use engine::grid::Size;
use engine::level::Tile;

use crate::format::names::Export;
use crate::format::text::Hint;
use crate::words::grouped;

/// Why levels could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[error("{}", self.message_with(Hint::to_string))]
pub enum ExportError {
    /// The output failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A level cannot be written in this format, for this reason.
    Unfit(String),
    /// The format writes several files, and was given a place for one.
    NeedsFolder(Export),
    /// A second level came, and this kind of file holds only one.
    HoldsOneLevel(&'static str),
    /// There are more levels than fit.
    TooManyLevels {
        /// What they were to go in, such as `a page`.
        holder: &'static str,
        /// How many fit.
        limit: usize,
    },
    /// The levels of one array differ in size.
    MixedSizes {
        /// The index of the first that differs.
        index: u64,
        /// Its size.
        found: Size,
        /// The size of those before it.
        expected: Size,
    },
    /// A Unity class cannot hold all that a level's answer depends on.
    ChangesAnswer {
        /// The level's name.
        level: Option<String>,
        /// What would be lost.
        lost: Vec<&'static str>,
    },
    /// A Unity class numbers its kinds of cell, and no number is known for this one.
    NoNumberFor(Tile),
    /// A field of a Unity class holds one position, and a level has more or none.
    NotOnePosition {
        /// The field's name.
        field: String,
        /// How many the level has.
        found: usize,
    },
}

impl ExportError {
    /// The option that the message names as a fix.
    pub fn hint(&self) -> Option<Hint> {
        Some(match self {
            Self::Io(_) | Self::Unfit(_) => return None,
            Self::NeedsFolder(_) | Self::HoldsOneLevel(_) => Hint::Folder,
            Self::TooManyLevels { .. } => Hint::FewerLevels,
            Self::MixedSizes { expected, .. } => Hint::OneSize(*expected),
            Self::ChangesAnswer { .. } => Hint::AcceptLosses,
            Self::NoNumberFor(_) => Hint::legend("0=floor,1=wall"),
            Self::NotOnePosition { field, .. } => Hint::fields(format!("ignore={field}")),
        })
    }

    /// The error as it shows, with its hint as `word` puts it.
    pub fn message_with(&self, word: impl Fn(&Hint) -> String) -> String {
        let fix = self.hint().as_ref().map(word).unwrap_or_default();
        match self {
            Self::Io(error) => error.to_string(),
            Self::Unfit(why) => why.clone(),
            Self::NeedsFolder(format) => {
                format!("the format `{format}` writes several files; {fix}")
            }
            Self::HoldsOneLevel(holder) => {
                format!("{holder} holds one level and there are more; {fix}")
            }
            Self::TooManyLevels { holder, limit } => {
                format!("{holder} has a limit of {} levels; {fix}", grouped(*limit as u64))
            }
            Self::MixedSizes { index, found, expected } => format!(
                "one array holds levels of one size, and level {index} is {found} after levels of \
                 {expected}; {fix}"
            ),
            Self::ChangesAnswer { level, lost } => format!(
                "{} would not be the same puzzle, since the class cannot hold {}; add fields to \
                 the class, or pass {fix}",
                level.as_deref().unwrap_or("a level"),
                lost.join("; ")
            ),
            Self::NoNumberFor(tile) => {
                format!("the class has a number for a {tile}; say which with {fix}")
            }
            Self::NotOnePosition { field, found } => format!(
                "the class's `{field}` holds exactly one position, and a level has {found}; make \
                 it a list, or pass {fix}"
            ),
        }
    }
}
