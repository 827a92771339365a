//! Wording that messages share.

use std::fmt::Display;

/// The candidate that `typed` most likely misspells, if any is close.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let likeness = |name: &str| strsim::jaro_winkler(&typed, &name.to_lowercase());
    let scored = candidates.into_iter().map(|name| (likeness(name), name));
    scored.filter(|&(score, _)| score > 0.8).min_by(|a, b| b.0.total_cmp(&a.0)).map(|best| best.1)
}

/// Ends a message about an unknown name: with the nearest candidate, or else with all of them.
pub fn suggest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let candidates: Vec<_> = candidates.into_iter().collect();
    match nearest(typed, candidates.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("choose from {}", list(candidates)),
    }
}

/// `a`, `a and b`, `a, b and c`.
pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The first `most` items as a [`list`], and how many more there are.
pub fn short_list(items: impl IntoIterator<Item = impl Display>, most: usize) -> String {
    let mut items = items.into_iter();
    let mut shown: Vec<_> = items.by_ref().take(most).map(|item| item.to_string()).collect();
    let more = items.count() as u64;
    if more > 0 {
        shown.push(format!("{} more", grouped(more)));
    }
    list(shown)
}

/// `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number {
        ..1_000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1_000), number % 1_000),
    }
}

/// `1 key`, `1,200 keys`.
pub fn counted(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// Whether a terminal would act on `c` instead of showing it.
pub(crate) fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with escape codes and the like spelt out. Line feeds stay.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if c != '\n' && is_unprintable(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// A user's text in backticks, cut short and with nothing hidden or harmful in it.
pub fn quoted(text: impl Display) -> String {
    const LONGEST: usize = 40;
    let mut shown = String::from('`');
    for (count, c) in text.to_string().chars().enumerate().take(LONGEST + 1) {
        match c {
            _ if count == LONGEST => shown.push('…'),
            '\u{200b}'..='\u{200f}' | '\u{feff}' => shown.extend(c.escape_default()),
            _ if is_unprintable(c) => shown.extend(c.escape_default()),
            _ => shown.push(c),
        }
    }
    shown + "`"
}

/// Text that is not a valid value of its type. The message says what to write instead.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ValueError(String);

impl ValueError {
    /// The error that shows `message`.
    pub fn new(message: impl Display) -> Self {
        Self(message.to_string())
    }
}

/// Gives each type a `Display` that writes its `name()`.
#[doc(hidden)]
#[macro_export]
macro_rules! display_name {
    ($($choice:ty),+) => {$(
        impl std::fmt::Display for $choice {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.pad(self.name())
            }
        }
    )+};
}

/// Gives a type that has `name()` its `Display`, and a `FromStr` that takes a name in any case.
///
/// The choices are its `ALL`, and the error suggests the nearest, unless both are given.
#[doc(hidden)]
#[macro_export]
macro_rules! named_choice {
    ($choice:ty, $what:literal $(, $aliases:ident)?) => {
        $crate::named_choice!(
            $choice, among Self::ALL.iter().copied(),
            else |text: &str| {
                let fix = $crate::words::suggest(text, Self::ALL.iter().map(|choice| choice.name()));
                format!("{} is not {}; {fix}", $crate::words::quoted(text), $what)
            }
            $(, $aliases)?
        );
    };
    ($choice:ty, among $all:expr, else $message:expr $(, $aliases:ident)?) => {
        $crate::display_name!($choice);

        impl std::str::FromStr for $choice {
            type Err = $crate::words::ValueError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let is_typed = |name: &str| name.eq_ignore_ascii_case(text.trim());
                let is_named = |choice: &Self| {
                    is_typed(choice.name()) $(|| choice.$aliases().iter().copied().any(is_typed))?
                };
                $all.into_iter().find(is_named).ok_or_else(|| Self::Err::new($message(text)))
            }
        }
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggestions_name_the_nearest_or_all() {
        assert_eq!(suggest("Stpes", ["keys", "steps"]), "did you mean `steps`?");
        assert_eq!(suggest("zzz", ["keys", "steps"]), "choose from keys and steps");
    }

    #[test]
    fn numbers_and_lists_read_as_prose() {
        assert_eq!(counted(1_002_003, "level"), "1,002,003 levels");
        assert_eq!(counted(1, "key"), "1 key");
        assert_eq!(short_list(1..=5, 2), "1, 2 and 3 more");
    }

    #[test]
    fn escape_codes_are_spelt_out() {
        assert_eq!(printable("é\u{1b}[2J\n"), "é\\u{1b}[2J\n");
    }
}
