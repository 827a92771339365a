//! Amounts: counts, shares and ranges of either. All are whole numbers, so no float decides a
//! level.

use std::fmt;
use std::str::FromStr;

use crate::expr::number::{Number, ends};
use crate::rng::Rng;

/// A share of everything, in the millionths that shares are counted in.
pub(crate) const WHOLE: usize = 1_000_000;

/// `millionths` of `total`, to the nearest whole number.
pub(crate) fn share_of(total: usize, millionths: usize) -> usize {
    ((total as u64 * millionths as u64 + WHOLE as u64 / 2) / WHOLE as u64) as usize
}

/// An inclusive range that is never empty.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Bounds {
    pub low: usize,
    pub high: usize,
}

impl Bounds {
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
        f.write_str(&end(self.low))?;
        if self.low != self.high {
            write!(f, "..{}", end(self.high))?;
        }
        Ok(())
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write(f, |count| count.to_string())
    }
}

/// How many of something a level has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Amount {
    Count(Bounds),
    /// Millionths of the grid's squares.
    Share(Bounds),
}

impl Amount {
    pub const NONE: Self = Self::Count(Bounds::exactly(0));

    /// The counts that this allows on a grid of so many `squares`.
    pub fn on(self, squares: usize) -> Bounds {
        match self {
            Self::Count(counts) => counts,
            Self::Share(shares) => shares.map(|share| share_of(squares, share)),
        }
    }

    /// Takes about a quarter off its counts on so many `squares`, down to `least`. Returns whether that
    /// changed it.
    pub fn lower(&mut self, squares: usize, least: usize) -> bool {
        let counts = self.on(squares);
        let lowered = counts.map(|count| (count - count.div_ceil(4)).max(least.min(count)));
        if lowered != counts {
            *self = Self::Count(lowered);
        }
        lowered != counts
    }

    /// Reads millionths of a setting that can only be a share, so that a bare `1` is all of it.
    pub fn parse_share(text: &str) -> Result<Bounds, String> {
        let share = |end: &str| within_whole(Number::parse(end)?.millionths()?);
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
            (Share(low) | Count(low @ Bounds { low: 0, .. }), Share(high)) => {
                ordered((low.low, high.low), text).map(Share)
            }
            _ => Err(format!("{text:?} mixes a count and a share; write 8..16 or 3%..6%")),
        }
    }
}

/// One `end` of the range in `text`.
fn one_amount(end: &str, text: &str) -> Result<Amount, String> {
    const ONE: u64 = WHOLE as u64;
    let malformed = || {
        format!("{text:?} is not an amount; write a count (12), a share (5%) or a range (8..16)")
    };
    let number = Number::parse(end).ok_or_else(malformed)?;
    let millionths = number.millionths().ok_or_else(malformed)?;
    let share = within_whole(millionths).map(Bounds::exactly).map(Amount::Share);
    if number.is_percent {
        share.ok_or(format!("{text:?} is more than the whole grid"))
    } else if millionths == ONE && number.has_point() {
        Err(format!("{text:?} could be a count or a share; write 1 or 100%"))
    } else if millionths % ONE == 0 {
        let count = u32::try_from(millionths / ONE).map_err(|_| malformed())?;
        Ok(Amount::Count(Bounds::exactly(count as usize)))
    } else {
        share.ok_or_else(malformed)
    }
}

fn within_whole(millionths: u64) -> Option<usize> {
    (millionths <= WHOLE as u64).then_some(millionths as usize)
}

fn ordered((low, high): (usize, usize), text: &str) -> Result<Bounds, String> {
    if low > high {
        return Err(format!("{text:?} runs backwards; put the lesser end first"));
    }
    Ok(Bounds { low, high })
}
