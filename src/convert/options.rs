//! What a caller can ask of a conversion.

use std::path::PathBuf;

use crate::format::{Export, Legend};
use crate::job::OptionError;
use crate::store::Source;

/// What levels can be converted to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// A format of levels.
    Levels(Export),
    /// A page to play the levels in.
    #[cfg(feature = "pages")]
    Page,
}

impl From<Export> for Target {
    fn from(format: Export) -> Self {
        Self::Levels(format)
    }
}

impl Target {
    /// Every target.
    pub fn all() -> Vec<Self> {
        let all = Export::ALL.iter().copied().map(Self::Levels);
        #[cfg(feature = "pages")]
        let all = all.chain([Self::Page]);
        all.collect()
    }

    /// The format's name, or `html`.
    pub fn name(self) -> &'static str {
        self.format().map_or("html", Export::name)
    }

    pub(super) fn format(self) -> Option<Export> {
        match self {
            Self::Levels(format) => Some(format),
            #[cfg(feature = "pages")]
            Self::Page => None,
        }
    }
}

/// What to write, and how.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ConvertOptions {
    /// The format.
    pub to: Target,
    /// The symbols to write text or CSV in: those that the input was read with.
    pub write_legend: Option<Legend>,
    /// A Unity asset that shows the user's own class.
    pub like: Option<Source>,
    /// Whether levels are written for that class even if it changes their answers.
    pub accept_losses: bool,
    /// The pack's name in Unity, which decides its GUIDs, or on a page: the input's.
    pub name: Option<String>,
    /// Whether files that are there already give way.
    pub force: bool,
    /// Other files that went into the options, such as a legend's. Like inputs, they never give way.
    pub also_read: Vec<PathBuf>,
}

impl ConvertOptions {
    /// The defaults for this format.
    pub fn new(to: impl Into<Target>) -> Self {
        Self {
            to: to.into(),
            write_legend: None,
            like: None,
            accept_losses: false,
            name: None,
            force: false,
            also_read: Vec::new(),
        }
    }

    /// Refuses an option that the format has no use for.
    pub(super) fn check(&self) -> Result<(), OptionError> {
        type Takes = fn(Target) -> bool;
        let options: [(_, _, Takes); 3] = [
            ("like", self.like.is_some(), |to| to.format().is_some_and(Export::takes_class)),
            ("name", self.name.is_some(), |to| to.format().is_none_or(Export::takes_title)),
            ("write-legend", self.write_legend.is_some(), |to| {
                to.format().is_some_and(Export::takes_legend)
            }),
        ];
        for (option, is_given, takes) in options {
            if is_given && !takes(self.to) {
                let takers = Target::all().into_iter().filter(|&to| takes(to)).map(Target::name);
                return Err(OptionError::NotForFormat(option, Vec::from_iter(takers).join(" or ")));
            }
        }
        Ok(())
    }
}
