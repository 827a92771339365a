//! Levels with mechanics, against the oracle's literal model of the rules.

pub mod figures;
mod limits;
mod mixes;
mod play;
mod repair;
mod routes;
