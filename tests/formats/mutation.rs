//! Damaged files never make a reader panic, and what is read from them is a sound level.

use std::fs;
use std::path::Path;

use keymaze::Level;
use keymaze::format::read_file;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::levels::for_all;

const SCRAPS: [&str; 24] = [
    "\n",
    "\n\n",
    "\r",
    " ",
    "\t",
    ":",
    ";",
    ",",
    "\"",
    "-",
    "0",
    "-1",
    "4096",
    "4294967295",
    "99999999999999999999",
    "1e9",
    "é",
    "\0",
    "[",
    "{",
    "}",
    "<",
    "/>",
    "S",
];

#[test]
fn damaged_files_are_read_or_refused() {
    let folder = tempfile::tempdir().unwrap();
    let seeds = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/samples"));
    for seed in seeds.unwrap().map(|entry| entry.unwrap().path()) {
        if seed.extension().is_some_and(|e| e == "tmx" || e == "tmj") && !cfg!(feature = "tiled") {
            continue;
        }
        let (sound, path) =
            (fs::read(&seed).unwrap(), folder.path().join(seed.file_name().unwrap()));
        let scrap = prop_oneof![
            4 => select(&SCRAPS[..]).prop_map(|scrap| scrap.as_bytes().to_vec()),
            1 => prop::collection::vec(any::<u8>(), 0..3),
        ];
        let edits =
            prop::collection::vec((any::<Index>(), select(&[0, 1, 1, 2, 40][..]), scrap), 1..4);
        let survivors = std::cell::Cell::new(0);
        for_all(1_200, edits, |edits| {
            let mut bytes = sound.clone();
            for (at, length, scrap) in edits {
                let start = at.index(bytes.len() + 1);
                bytes.splice(start..bytes.len().min(start + length), scrap);
            }
            fs::write(&path, bytes).unwrap();
            for entry in read_file(&path).unwrap().flatten() {
                assert_eq!(entry.level.to_string().parse::<Level>().unwrap(), entry.level);
                survivors.set(survivors.get() + 1);
            }
        });
        // A Moving AI map has no start, so it is a level only with flags.
        let is_map = seed.extension().is_some_and(|e| e == "map");
        assert!(survivors.get() > 0 || is_map, "{} is never read", seed.display());
    }
}
