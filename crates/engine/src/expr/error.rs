//! A mistake in an expression, with a caret under it.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

/// A mistake in an expression. The message quotes the expression, with carets under the mistake.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}\n  {excerpt}\n  {carets}")]
pub struct ExprError {
    message: String,
    excerpt: String,
    carets: String,
}

impl ExprError {
    /// `span` is a range of bytes in `source`.
    pub(super) fn new(source: &str, span: Range<usize>, message: impl Into<String>) -> Self {
        const CONTEXT: usize = 60;
        let boundary = |at: usize| (0..=at).rfind(|&at| source.is_char_boundary(at)).unwrap_or(0);
        let earliest = span.start.saturating_sub(CONTEXT);
        let from = (earliest..span.start).find(|&at| source.is_char_boundary(at));
        let from = from.unwrap_or(span.start);
        let end = boundary(span.end.min(span.start + CONTEXT));
        let to = boundary(end + CONTEXT);
        let shown = |range: Range<usize>| source[range].replace(char::is_control, " ");
        let (before, under) = (shown(from..span.start).width(), shown(span.start..end).width());
        let carets = " ".repeat(before) + &"^".repeat(under.max(1));
        Self { message: message.into(), excerpt: shown(from..to), carets }
    }
}
