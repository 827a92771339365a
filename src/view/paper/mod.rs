//! Levels for paper: a picture of each, or a whole puzzle book. Colour is never the only sign of
//! anything, so both read in black and white.

mod book;
mod figure;
mod glyphs;
mod pages;
mod picture;
mod rules;
mod trail;

pub(crate) use book::book;
pub(crate) use picture::Pictures;
