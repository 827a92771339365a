//! The solver against the oracle.

#[path = "../support/mod.rs"]
mod support;

mod drawn;
mod repair;
mod routes;
