//! Solving a pack or run again, to find each claim in its folder that no longer holds.

mod audit;
mod claims;
mod exports;
mod folder;
mod pack;
mod run;

pub use audit::{Difference, VerifyReport};
pub use folder::verify;
