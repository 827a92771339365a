//! Array literals.

#![no_main]

mod common;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| common::read(
    bytes,
    Some(keymaze::format::Format::Array)
));
