//! Options that take one of a few names.

use super::quote::quoted;
use crate::words::suggest;

/// Text that names none of the choices.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{} is not {what}; {}", quoted(.text), suggest(.text, .names.iter().copied()))]
pub struct UnknownName {
    text: String,
    what: &'static str,
    names: Vec<&'static str>,
}

impl UnknownName {
    /// `what` the `text` should have named, such as `a format`.
    pub(crate) fn new(text: &str, what: &'static str, names: &[&'static str]) -> Self {
        Self { text: text.to_owned(), what, names: names.to_vec() }
    }
}

/// Gives an enum that has `ALL` and `name()` its `Display`, and a `FromStr` that takes any case.
macro_rules! named_choice {
    ($choice:ty, $what:literal $(, $aliases:ident)?) => {
        impl std::fmt::Display for $choice {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str(self.name())
            }
        }

        impl std::str::FromStr for $choice {
            type Err = $crate::level::text::UnknownName;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let name = text.trim().to_lowercase();
                let is_it = |choice: &&Self| {
                    choice.name() == name $(|| choice.$aliases().contains(&name.as_str()))?
                };
                Self::ALL.iter().find(is_it).copied().ok_or_else(|| {
                    let names: Vec<_> = Self::ALL.iter().map(|choice| choice.name()).collect();
                    Self::Err::new(text, $what, &names)
                })
            }
        }
    };
}

pub(crate) use named_choice;
