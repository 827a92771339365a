//! Mazes with a hex digit for each cell.

#![no_main]

mod reading;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| reading::read(
    bytes,
    Some(keymaze::format::Format::Hex)
));
