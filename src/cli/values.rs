//! Numbers as people type them in flags.

use std::hash::{BuildHasher, RandomState};

/// The most that TOML can hold.
const MOST: u64 = i64::MAX as u64;

/// `1000000`, `1_000_000`, `1,000,000` or `1e6`.
pub fn whole(text: &str) -> Result<u64, String> {
    let in_thousands = text.split(',').skip(1).all(|group| group.len() == 3);
    let digits = text.replace(['_', ','], "");
    let power = |(digits, power): (&str, &str)| {
        digits.parse::<u64>().ok()?.checked_mul(10_u64.checked_pow(power.parse().ok()?)?)
    };
    let number = digits.parse().ok().or_else(|| digits.split_once(['e', 'E']).and_then(power));
    number
        .filter(|&number| in_thousands && number <= MOST)
        .ok_or(format!("write a whole number from 0 to {MOST}"))
}

/// Like [`whole`], from 1.
pub fn count(text: &str) -> Result<u64, String> {
    whole(text)
        .ok()
        .filter(|&count| count > 0)
        .ok_or("write a whole number from 1 up, such as 1000".into())
}

/// A seed short enough to type again. The standard library seeds its hashers from the system.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large_numbers_may_be_written_readably() {
        for text in ["2000000", "2_000_000", "2,000,000", "2e6"] {
            assert_eq!(whole(text), Ok(2_000_000));
        }
        for text in ["1,5", "-1", "1e30", "9223372036854775808", ""] {
            assert!(whole(text).is_err(), "{text}");
        }
    }
}
