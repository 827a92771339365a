//! What `--to` can name.

use std::sync::LazyLock;

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::format::Export;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Data(Export),
    /// A page to play the levels in.
    Html,
}

impl ValueEnum for Target {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<Target>> = LazyLock::new(|| {
            Export::ALL.map(Target::Data).into_iter().chain([Target::Html]).collect()
        });
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        match self {
            Self::Data(export) => export.to_possible_value(),
            Self::Html => Some(PossibleValue::new("html")),
        }
    }
}
