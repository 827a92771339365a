//! What a user can say of the white space in a grid.

use super::choice::named_choice;

/// What a space between tiles means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Spaces {
    Floor,
    Separator,
}

impl Spaces {
    /// Both meanings.
    pub const ALL: [Self; 2] = [Self::Floor, Self::Separator];

    /// `floor` or `separator`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Separator => "separator",
        }
    }
}

named_choice!(Spaces, "a meaning of a space");
