//! The engine of keymaze for C, and so for any language that can call C.
//!
//! `include/keymaze.h` is generated from this crate, doc comments and all: after a change, run
//! `.ci/c.sh --write`. Its opening, in `cbindgen.toml`, is the contract that every function keeps.
//!
//! A pointer to one of our own types is an `Option<&T>`, an `Option<&mut T>` or an `Option<Box<T>>`,
//! which C passes just the same. So only text needs `unsafe` blocks, and they are in `boundary`.

// Every exported name begins with `keymaze_`, so `no_mangle` makes none that clashes.
#![allow(unsafe_code)]

#[cfg(panic = "abort")]
compile_error!("a panic must unwind, so that it can be returned as an error");

mod boundary;
mod game;
mod level;
mod solution;
mod turn;
