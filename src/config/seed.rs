//! Fresh seeds.

use std::hash::{BuildHasher, RandomState};

use crate::job::OptionError;

/// The seed that was `given`, or else a fresh one that is short enough to type again.
pub fn settle_seed(given: Option<u64>) -> Result<u64, OptionError> {
    match given {
        // The most that TOML can hold.
        Some(seed) if seed > i64::MAX as u64 => Err(OptionError::Seed),
        Some(seed) => Ok(seed),
        // The standard library seeds its hashers from the system.
        None => Ok(RandomState::new().hash_one(()) % 1_000_000_000),
    }
}
