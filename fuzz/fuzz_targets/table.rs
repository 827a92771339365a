//! JSON and CSV with a record for each maze.

#![no_main]

mod reading;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| reading::read(
    bytes,
    Some(keymaze::format::Format::Table)
));
