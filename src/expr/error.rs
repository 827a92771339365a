//! A mistake in an expression, with a caret under it.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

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
        let from = source.ceil_char_boundary(span.start.saturating_sub(CONTEXT));
        let end = source.floor_char_boundary(span.end.min(span.start + CONTEXT));
        let to = source.floor_char_boundary(end + CONTEXT);
        let shown = |range: Range<usize>| source[range].replace(char::is_control, " ");
        let (before, under) = (shown(from..span.start).width(), shown(span.start..end).width());
        let carets = " ".repeat(before) + &"^".repeat(under.max(1));
        Self { message: message.into(), excerpt: shown(from..to), carets }
    }
}
