//! Levels with mechanics, against the oracle's literal model of the rules.

mod figures;
mod limits;
mod mixes;
mod play;
mod repair;
mod routes;
