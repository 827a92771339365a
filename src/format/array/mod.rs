//! Grids as array literals in Python, C and the languages like them.

mod read;
mod scan;

pub(super) use read::{open, recognises};
