//! What the test suites share. Each uses only part of it.
#![allow(dead_code)]

#[cfg(feature = "cli")]
pub mod agreement;
pub mod levels;
pub mod pinned;
#[cfg(feature = "cli")]
pub mod sandbox;
