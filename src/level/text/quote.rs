//! A user's text inside a message.

use std::fmt;

use crate::words::is_unprintable;

/// A user's text in backticks, cut short and with nothing hidden or harmful in it.
pub(crate) fn quoted(text: impl fmt::Display) -> String {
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
