//! What `1,234` and `1.234` are in a column that keymaze does not know.

use std::borrow::Cow;

use super::cell::is_padding;

/// Which mark stands before a fraction, as far as a table's own cells show.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DecimalMark {
    Point,
    Comma,
    Unknown,
}

impl DecimalMark {
    /// A file whose `delimiter` is the comma is from a land of decimal points.
    pub fn usual_with(delimiter: u8) -> Self {
        if delimiter == b',' { Self::Point } else { Self::Unknown }
    }

    /// By the first of the `cells` that can be read in one way only.
    pub fn shown_by<'a>(cells: impl Iterator<Item = &'a str>) -> Option<Self> {
        for cell in cells.map(|cell| cell.trim_matches(is_padding)) {
            let Some((whole, fraction)) = cell.trim_start_matches('-').rsplit_once(['.', ','])
            else {
                continue;
            };
            let is_number = is_digits(fraction) && whole.split(['.', ',']).all(is_digits);
            if is_number && !is_grouped(cell, ',') && !is_grouped(cell, '.') {
                let is_comma = cell[..cell.len() - fraction.len()].ends_with(',');
                return Some(if is_comma { Self::Comma } else { Self::Point });
            }
        }
        None
    }

    /// `cell` without the marks between its thousands, unless there is no telling what they are.
    pub fn ungrouped(self, cell: &str) -> Option<Cow<'_, str>> {
        let number = cell.trim_matches(is_padding);
        for (mark, groups_with) in [(',', Self::Point), ('.', Self::Comma)] {
            if !is_grouped(number, mark) {
                continue;
            }
            if self == groups_with || number.matches(mark).count() > 1 {
                return Some(number.replace(mark, "").into());
            }
            if self == Self::Unknown && mark == ',' {
                return None;
            }
        }
        Some(cell.into())
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `number` could be a whole one with `mark` between its thousands.
fn is_grouped(number: &str, mark: char) -> bool {
    let Some((first, rest)) = number.trim_start_matches('-').split_once(mark) else { return false };
    is_digits(first)
        && first.len() <= 3
        && !first.starts_with('0')
        && rest.split(mark).all(|group| group.len() == 3 && is_digits(group))
}
