//! What the test suites share. Each uses only part of it.
#![allow(dead_code)]

pub mod levels;
pub mod oracle;
#[cfg(feature = "cli")]
pub mod sandbox;
