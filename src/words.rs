//! Wording that messages share, with the engine's.

pub(crate) use engine::words::*;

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
