//! The solver against the oracle.

#[path = "../support/mod.rs"]
mod support;

#[cfg(feature = "cli")]
mod challenge;
mod drawn;
mod editing;
mod examples;
mod guide;
mod kernels;
mod mechanics;
mod repair;
mod routes;
