//! The lines of level text: what each looks like on its own, and those that wait for their grid.

use std::borrow::Cow;
use std::ops::Range;

use engine::grid::Size;
use engine::level::text::split_field;

use super::lattice::WallStyle;
use crate::format::declaring::declared_by;
use crate::format::legend::FULL;
use crate::format::raw_level::is_known_field;
use crate::format::source::is_fence;
use crate::format::spacing::Spacing;
use crate::format::{Legend, Pad, ParseError, Place};

/// How a text is to be read.
#[derive(Clone, Default)]
pub(crate) struct Syntax {
    pub legend: Legend,
    pub spacing: Spacing,
    pub pad: Option<Pad>,
    /// How the walls are drawn, if they are thin.
    pub thin_walls: Option<&'static WallStyle>,
    /// Whether the user has said where both the start and the door are.
    pub has_ends: bool,
    /// Whether to note the squares drawn as `?`.
    pub template: bool,
}

impl Syntax {
    /// Makes tiles of the letters of any mechanics that the line of a `field` declares.
    pub fn declare(&mut self, field: &str) {
        let declared = split_field(field).map(|(name, value)| declared_by(name, value));
        if let Cow::Owned(legend) = self.legend.declaring(declared.unwrap_or_default()) {
            self.legend = legend;
        }
    }
}

/// What a line looks like. Its neighbours may yet show it to be something else.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// White space or a Markdown fence.
    Gap,
    /// ASCII tiles and nothing else, as keymaze writes them.
    PlainRow,
    /// Tiles among white space, or beyond ASCII.
    Row,
    Field,
    Comment,
    /// A title, or a row with a mistake in it.
    Other,
}

impl Kind {
    pub fn of(text: &str, legend: &Legend) -> Self {
        let is_tile = |byte| byte != b' ' && legend.byte(byte).is_some();
        if !text.is_empty() && text.bytes().all(is_tile) {
            return Self::PlainRow;
        }
        let text = text.trim();
        if text.chars().all(|c| c.is_whitespace() || legend.char(c).is_some()) {
            return if text.is_empty() { Self::Gap } else { Self::Row };
        }
        let is_field = |(name, value): (&str, &str)| !value.is_empty() || is_known_field(name);
        match text.as_bytes() {
            _ if is_fence(text) && !may_be_ice(text, legend) => Self::Gap,
            [b';', ..] => Self::Comment,
            // `Crypt:` with no value is a title.
            _ if split_field(text).is_some_and(is_field) => Self::Field,
            _ if !text.contains(char::is_whitespace) => Self::Other,
            _ if text.split_whitespace().all(|cell| legend.cell(cell).is_some()) => Self::Row,
            _ => Self::Other,
        }
    }

    pub fn is_row(self) -> bool {
        matches!(self, Self::PlainRow | Self::Row)
    }
}

/// Whether a line that begins as a Markdown fence does is more likely a row that begins with ice.
fn may_be_ice(text: &str, legend: &Legend) -> bool {
    let rest = text.trim_start_matches('~');
    let is_language = rest.len() > 2 && rest.trim().bytes().all(|byte| byte.is_ascii_lowercase());
    let is_tiles = !rest.is_empty() && rest.chars().all(|c| FULL.char(c).is_some());
    text.starts_with('~') && !is_language && (is_tiles || legend.char('~').is_some())
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: u64,
    pub text: &'a str,
    pub kind: Kind,
}

impl Line<'_> {
    /// Where `part`, a slice of this line, begins.
    pub fn place_of(&self, part: &str) -> Place {
        Place::new(self.number, 1).within(self.text, part)
    }

    /// Where the line's text begins.
    pub fn place(&self) -> Place {
        self.place_of(self.text.trim_start())
    }

    /// How many characters it has, without white space at the ends.
    pub fn width(&self) -> usize {
        self.text.trim().chars().count()
    }
}

const MAX_SIDE: usize = Size::MAX_SIDE as usize;

/// The lines since the last level.
#[derive(Default)]
pub(super) struct Pending {
    text: String,
    pub spans: Vec<(u64, Range<usize>, Kind)>,
    /// How many of them stood before the last blank line.
    pub detached: usize,
    /// How many since then may be rows.
    pub rows: usize,
    /// A limit was passed, and the rest of that level is still to be skipped.
    pub broken: bool,
}

impl Pending {
    pub fn push(&mut self, number: u64, text: &str, kind: Kind) -> Result<(), ParseError> {
        self.rows += usize::from(!matches!(kind, Kind::Field | Kind::Comment));
        let too_wide = kind == Kind::PlainRow && text.len() > MAX_SIDE;
        // A few lines more than the limit may be a title.
        if too_wide || self.rows > MAX_SIDE + 16 {
            let (side, column) = if too_wide { ("wide", MAX_SIDE + 1) } else { ("high", 1) };
            return Err(Place::new(number, column).error(format!(
                "the grid is past the limit of 4,096 squares {side}; make it smaller"
            )));
        }
        let start = self.text.len();
        self.text.push_str(text);
        self.spans.push((number, start..self.text.len(), kind));
        Ok(())
    }

    /// The pending lines, without the first `skipped`.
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
