//! Seeds.

use std::str::FromStr;

use xxhash_rust::xxh3::xxh3_64;

use crate::expr::number;
use crate::words::ValueError;

/// A seed as a user may write it: a whole number, a date or some words.
///
/// A date is the number that its digits make. Words give the same seed on every platform and in
/// every release, whatever their case and spacing.
///
/// ```
/// use keymaze_engine::generate::Seed;
///
/// assert_eq!("2026-12-25".parse(), Ok(Seed(20261225)));
/// assert_eq!("Dark  Crypt".parse::<Seed>(), "dark crypt".parse());
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Seed(pub u64);

impl FromStr for Seed {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        /// Short enough for a spreadsheet or a script to hold exactly.
        const WORD_SEEDS: u64 = 1_000_000_000_000_000;
        // What looks like a number or a date and is none is more likely a typo than a word.
        let is_numeric = !text.chars().any(char::is_alphabetic) || number::real(text).is_some();
        let seed = if is_numeric {
            number::whole(text).filter(|&seed| seed <= i64::MAX as u64).or_else(|| date(text))
        } else {
            let words = Vec::from_iter(text.split_whitespace()).join(" ").to_lowercase();
            Some(xxh3_64(words.as_bytes()) % WORD_SEEDS)
        };
        let most = i64::MAX;
        seed.map(Self).ok_or_else(|| {
            ValueError::new(format!(
                "write a whole number from 0 to {most}, a date such as 2026-12-25, or a word"
            ))
        })
    }
}

/// `2026-12-25` is 20261225.
fn date(text: &str) -> Option<u64> {
    let parts: Option<Vec<u64>> =
        text.trim().split(['-', '/', '.']).map(|part| part.parse().ok()).collect();
    let [year, month, day] = parts?[..] else { return None };
    let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    let days = match month {
        2 => 28 + u64::from(is_leap),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    };
    let is_date =
        (1_000..10_000).contains(&year) && (1..=12).contains(&month) && (1..=days).contains(&day);
    is_date.then(|| year * 10_000 + month * 100 + day)
}
