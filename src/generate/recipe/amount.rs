//! Amounts: counts, shares and ranges of either. All are whole numbers, so no float decides a level.

use std::fmt;
use std::str::FromStr;

use crate::rng::Rng;

/// A share of everything, in the millionths that shares are counted in.
pub(in crate::generate) const WHOLE: usize = 1_000_000;

/// `millionths` of `total`, to the nearest whole number.
pub(in crate::generate) fn share_of(total: usize, millionths: usize) -> usize {
    ((total as u64 * millionths as u64 + WHOLE as u64 / 2) / WHOLE as u64) as usize
}

/// An inclusive range that is never empty.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(in crate::generate) struct Span {
    pub low: usize,
    pub high: usize,
}

impl Span {
    pub const fn exactly(number: usize) -> Self {
        Self { low: number, high: number }
    }

    #[inline]
    pub fn draw(self, rng: &mut Rng) -> usize {
        if self.low == self.high { self.low } else { rng.between(self.low, self.high) }
    }

    /// Both ends through `change`, which must keep their order.
    pub fn map(self, change: impl Fn(usize) -> usize) -> Self {
        Self { low: change(self.low), high: change(self.high) }
    }

    fn write(self, f: &mut fmt::Formatter, end: impl Fn(usize) -> String) -> fmt::Result {
        match self.low == self.high {
            true => f.write_str(&end(self.low)),
            false => write!(f, "{}..{}", end(self.low), end(self.high)),
        }
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write(f, |count| count.to_string())
    }
}

/// How many of something a level has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::generate) enum Amount {
    Count(Span),
    /// Millionths of the grid's squares.
    Share(Span),
}

impl Amount {
    pub const NONE: Self = Self::Count(Span::exactly(0));

    /// The counts that this allows on a grid of so many `squares`.
    pub fn on(self, squares: usize) -> Span {
        match self {
            Self::Count(counts) => counts,
            Self::Share(shares) => shares.map(|share| share_of(squares, share)),
        }
    }

    /// Reads millionths of a setting that can only be a share, so that a bare `1` is all of it.
    pub fn parse_share(text: &str) -> Result<Span, String> {
        let share = |end: &str| match Number::parse(end)? {
            Number::Percent(share) | Number::Bare(share, _) => within_whole(share),
        };
        let (low, high) = ends(text);
        let shares = share(low).zip(share(high)).ok_or_else(|| {
            format!("{text:?} is not a share; write 0% to 100%, or a range such as 20%..60%")
        })?;
        ordered(shares, text)
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let percent = |share: usize| {
            let digits = format!("{}.{:04}", share / 10_000, share % 10_000);
            format!("{}%", digits.trim_end_matches('0').trim_end_matches('.'))
        };
        match self {
            Self::Count(counts) => counts.fmt(f),
            Self::Share(shares) => shares.write(f, percent),
        }
    }
}

impl FromStr for Amount {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        use Amount::{Count, Share};
        let (low, high) = ends(text);
        match (one_amount(low, text)?, one_amount(high, text)?) {
            (Count(low), Count(high)) => ordered((low.low, high.low), text).map(Count),
            (Share(low) | Count(low @ Span { low: 0, .. }), Share(high)) => {
                ordered((low.low, high.low), text).map(Share)
            }
            _ => Err(format!("{text:?} mixes a count and a share; write 8..16 or 3%..6%")),
        }
    }
}

/// One `end` of the range in `text`.
fn one_amount(end: &str, text: &str) -> Result<Amount, String> {
    const ONE: u64 = WHOLE as u64;
    let share = |share| within_whole(share).map(Span::exactly).map(Amount::Share);
    let amount = match Number::parse(end) {
        Some(Number::Percent(millionths)) => {
            return share(millionths).ok_or(format!("{text:?} is more than the whole grid"));
        }
        Some(Number::Bare(ONE, Point::Written)) => {
            return Err(format!("{text:?} could be a count or a share; write 1 or 100%"));
        }
        Some(Number::Bare(millionths, _)) if millionths % ONE == 0 => {
            u32::try_from(millionths / ONE).ok().map(|n| Amount::Count(Span::exactly(n as usize)))
        }
        Some(Number::Bare(millionths, _)) => share(millionths),
        None => None,
    };
    amount.ok_or_else(|| {
        format!("{text:?} is not an amount; write a count (12), a share (5%) or a range (8..16)")
    })
}

fn within_whole(millionths: u64) -> Option<usize> {
    (millionths <= WHOLE as u64).then_some(millionths as usize)
}

/// The two ends of a range, or a lone value twice.
fn ends(text: &str) -> (&str, &str) {
    let marks = ["..=", "...", "..", "…", " to ", "–", "-"];
    marks.into_iter().find_map(|mark| text.split_once(mark)).unwrap_or((text, text))
}

fn ordered((low, high): (usize, usize), text: &str) -> Result<Span, String> {
    match low <= high {
        true => Ok(Span { low, high }),
        false => Err(format!("{text:?} runs backwards; put the lesser end first")),
    }
}

/// A decimal number, in millionths.
enum Number {
    Percent(u64),
    Bare(u64, Point),
}

enum Point {
    Written,
    Absent,
}

impl Number {
    fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        Some(match text.strip_suffix('%') {
            Some(percent) => Self::Percent(scaled(percent.trim_end(), 4)?),
            None if text.contains('.') => Self::Bare(scaled(text, 6)?, Point::Written),
            None => Self::Bare(scaled(text, 6)?, Point::Absent),
        })
    }
}

/// The decimal in `text` times ten to the `places`, rounded.
fn scaled(text: &str, places: usize) -> Option<u64> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let digits = [whole, fraction].concat();
    if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    let kept = places + 1;
    let tenfold: u64 = format!("{whole}{fraction:0<kept$.kept$}").parse().ok()?;
    Some(tenfold.checked_add(5)? / 10)
}
