//! Wording that messages share.

use std::fmt::Display;

/// The candidate that `typed` most likely misspells, if any is close.
pub(crate) fn nearest<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let likeness = |name: &str| strsim::jaro_winkler(&typed, &name.to_lowercase());
    let scored = candidates.into_iter().map(|name| (likeness(name), name));
    scored.filter(|&(score, _)| score > 0.8).min_by(|a, b| b.0.total_cmp(&a.0)).map(|best| best.1)
}

/// Ends a message about an unknown name: with the nearest candidate, or else with all of them.
pub(crate) fn suggest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let candidates: Vec<_> = candidates.into_iter().collect();
    match nearest(typed, candidates.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("choose from {}", list(candidates)),
    }
}

/// `a`, `a and b`, `a, b and c`.
pub(crate) fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The first `most` items as a [`list`], and how many more there are.
pub(crate) fn short_list(items: impl IntoIterator<Item = impl Display>, most: usize) -> String {
    let mut items = items.into_iter();
    let mut shown: Vec<_> = items.by_ref().take(most).map(|item| item.to_string()).collect();
    let more = items.count() as u64;
    if more > 0 {
        shown.push(format!("{} more", grouped(more)));
    }
    list(shown)
}

/// `1,234,567`.
pub(crate) fn grouped(number: u64) -> String {
    match number {
        ..1_000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1_000), number % 1_000),
    }
}

/// `1 key`, `1,200 keys`.
pub(crate) fn counted(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// A figure with no more digits than it needs, and at most three after the point.
pub(crate) fn number(figure: f64) -> String {
    ((figure * 1e3).round() / 1e3 + 0.0).to_string()
}

/// Like [`number`], with a dash for none.
#[cfg(feature = "cli")]
pub(crate) fn optional(figure: Option<f64>) -> String {
    figure.map_or("-".into(), number)
}

/// `text` as it must be typed in a shell.
#[cfg(feature = "pages")]
pub(crate) fn shell_word(text: &str) -> String {
    let is_plain = |c: char| {
        c.is_alphanumeric() || "/._-:%".contains(c) || c == if cfg!(windows) { '\\' } else { ',' }
    };
    if text.chars().all(is_plain) {
        text.to_owned()
    } else if cfg!(windows) {
        format!("\"{text}\"")
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

pub(crate) fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}

/// Whether a terminal would act on `c` instead of showing it.
pub(crate) fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with escape codes and the like spelt out. Line feeds stay.
pub(crate) fn printable(text: &str) -> String {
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
    #[cfg(feature = "cli")]
    fn escape_codes_are_spelt_out() {
        assert_eq!(printable("é\u{1b}[2J\n"), "é\\u{1b}[2J\n");
    }
}
