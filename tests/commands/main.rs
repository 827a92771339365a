//! The commands, through the real binary.
#![cfg(feature = "cli")]

#[path = "../support/mod.rs"]
mod support;

mod adventure;
mod chapters;
mod check;
mod columns;
mod compare;
mod data_sets;
#[cfg(unix)]
mod docs;
#[cfg(feature = "tiled")]
mod exports;
#[cfg(unix)]
mod faults;
mod filter;
mod generate;
mod golden;
mod labels;
mod layout;
mod limit;
mod mangled;
mod mechanics;
mod own_work;
mod pack;
mod playtests;
mod puzzles;
mod report;
mod reproduce;
mod revise;
mod safety;
mod selection;
mod sizes;
mod solve;
mod splits;
mod stats;
#[cfg(feature = "studio")]
mod studio;
mod tasks;
mod versions;

/// The levels of a dump, each with its fields.
fn paragraphs(dump: &str) -> Vec<&str> {
    dump.split_terminator("\n\n").collect()
}

/// The value of a level's field.
#[track_caller]
fn field<T: std::str::FromStr<Err: std::fmt::Debug>>(level: &str, name: &str) -> T {
    let value = level.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
    value.unwrap_or_else(|| panic!("no {name} in:\n{level}")).parse().unwrap()
}
