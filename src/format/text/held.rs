//! The lines that are kept until their level is whole.

use std::ops::Range;

use engine::grid::Size;

use super::error::{ParseError, Place};
use super::line::{Kind, Line};

const MAX_SIDE: usize = Size::MAX_SIDE as usize;

/// The lines since the last level.
#[derive(Default)]
pub(super) struct Held {
    text: String,
    pub spans: Vec<(u64, Range<usize>, Kind)>,
    /// How many of them stood before the last blank line.
    pub detached: usize,
    /// How many since then may be rows.
    pub rows: usize,
    /// A limit was passed, and the rest of that level is still to be passed over.
    pub broken: bool,
}

impl Held {
    pub fn push(&mut self, number: u64, text: &str, kind: Kind) -> Result<(), ParseError> {
        self.rows += usize::from(!matches!(kind, Kind::Field | Kind::Comment));
        let too_wide = kind == Kind::PlainRow && text.len() > MAX_SIDE;
        // A few lines more than the limit may be a title.
        if too_wide || self.rows > MAX_SIDE + 16 {
            let (way, column) = if too_wide { ("wide", MAX_SIDE + 1) } else { ("high", 1) };
            return Err(Place::new(number, column).error(format!(
                "the grid is past the limit of 4,096 squares {way}; make it smaller"
            )));
        }
        let start = self.text.len();
        self.text.push_str(text);
        self.spans.push((number, start..self.text.len(), kind));
        Ok(())
    }

    /// The held lines, without the first `skipped`.
    pub fn lines(&self, skipped: usize) -> Vec<Line<'_>> {
        let line = |(number, span, kind): &(u64, Range<usize>, Kind)| Line {
            number: *number,
            text: &self.text[span.clone()],
            kind: *kind,
        };
        self.spans[skipped..].iter().map(line).collect()
    }

    /// The last line, unless a gap has come since.
    pub fn last(&self) -> Option<Line<'_>> {
        self.lines(self.spans.len().checked_sub(1).filter(|&last| last >= self.detached)?).pop()
    }

    /// Lets go of the last line.
    pub fn pop(&mut self) {
        self.spans.pop();
        self.rows -= 1;
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.spans.clear();
        (self.detached, self.rows) = (0, 0);
    }
}
