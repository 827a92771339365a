//! Any text is read or refused, and what is read survives being written as level text.

#![no_main]

use keymaze::Level;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for entry in keymaze::format::read_str(&String::from_utf8_lossy(bytes)).flatten() {
        // A few bytes of Tiled can declare the largest grid, which would only slow the search.
        if entry.level.size().squares() <= 10_000 {
            assert_eq!(entry.level.to_string().parse::<Level>(), Ok(entry.level));
        }
    }
});
